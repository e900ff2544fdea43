import io
import sys
import zipfile
from types import SimpleNamespace

import pytest
from PIL import Image

import drawings
from altsmith import Style
from altsmith.cli import describe, main
from altsmith.engine.drafts import Rules
from altsmith.engine.results import Candidate, Description
from altsmith.engine.sentences import is_whole
from commands import altsmith, records

EXAMPLE = "A red bus is parked on a quiet street."
QUICK = ["--words", "5", "--effort", "fast"]


@pytest.fixture
def house(tmp_path):
    drawings.house().save(tmp_path / "house.png")
    return tmp_path / "house.png"


@pytest.fixture
def run(captioner, monkeypatch, capsys):
    """In this process, on the model that is already loaded."""
    monkeypatch.setattr(describe, "load_captioner", lambda *_: captioner)
    return lambda *arguments: (main([str(argument) for argument in arguments]), *capsys.readouterr())


def test_a_batch_names_each_bad_file_and_does_the_rest(installed_home, house, tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "cut.png").write_bytes(house.read_bytes()[:400])
    (tmp_path / "bare").mkdir()
    names = ["gone.jpg", "empty.jpg", "./house.png", "cut.png", "bare"]
    result = altsmith("describe", *names[:2], "--json", *names[2:], "--words", 8, cwd=tmp_path)
    gone, empty, good, cut, bare = lines = records(result.stdout)
    assert result.returncode == 1
    assert [line["file"] for line in lines] == names
    for line, cause in (gone, "no such file"), (empty, "empty"), (cut, "damaged"), (bare, "no pictures"):
        assert set(line) == {"file", "error"}
        assert cause in line["error"].removeprefix(line["file"])
        assert line["error"] in result.stderr
    assert set(good) == {
        "file",
        "width",
        "height",
        "text",
        "style",
        "candidates",
        "doubts",
        "seen_text",
        "notice",
        "seconds",
    }
    assert good["notice"] is None
    assert (good["width"], good["height"], good["style"]["words"]) == (480, 360, 8)
    assert set(good["candidates"][0]) == {"text", "direction", "scan", "score"}
    assert good["text"] == good["candidates"][0]["text"]
    assert result.stderr.count("Running on the ") == 1
    assert "Describing: 100%" in result.stderr


def test_a_batch_skips_a_zip_and_a_damaged_png_and_finishes(house, tmp_path, monkeypatch, capsys):
    with zipfile.ZipFile(archive := tmp_path / "photos.zip", "w") as opened:
        opened.write(house, house.name)
    (damaged := tmp_path / "cut.png").write_bytes(house.read_bytes()[:400])
    description = Description(480, 360, Style(), (Candidate("A house.", "forward", 0.5, 0.5),), 0)
    stand_in = SimpleNamespace(describe_all=lambda pictures, *_, **__: (description for _ in pictures))
    monkeypatch.setattr(describe, "load_captioner", lambda *_: stand_in)
    assert main(["describe", str(archive), str(damaged), str(house), "--json"]) == 1
    first, second, third = records(capsys.readouterr().out)
    assert "ZIP archive" in first["error"]
    assert "damaged" in second["error"].removeprefix(str(damaged))
    assert third["text"] == "A house."


def test_one_picture_prints_its_text_alone(run, house):
    status, out, _ = run("describe", house, *QUICK)
    assert status == 0
    assert is_whole(out.removesuffix("\n"))


def test_people_and_doubts_reach_the_output(run, house, monkeypatch):
    monkeypatch.setattr(Rules, "_words", lambda *_: ["A", "man", "at", "42", "today."])
    status, out, err = run("describe", house, *QUICK)
    assert (status, out) == (0, "A person at 42 today.\n")
    unsure = err.removeprefix(f"{house}: unsure: ")
    assert err.startswith(f"{house}: unsure: person; 42")  # there is nobody in the picture
    assert unsure.count("42") == 1
    [line] = records(run("describe", house, *QUICK, "--people", "as-seen", "--context", "Our house", "--json")[1])
    assert line["text"] == "A man at 42 today."
    assert {"text": "42", "reason": "this number could not be confirmed in the picture"} in line["doubts"]


def test_an_all_black_picture_is_reported_as_blank_with_a_hint(run, tmp_path):
    Image.new("RGB", (640, 480)).save(black := tmp_path / "black.jpg")
    status, out, err = run("describe", black, "--mention", "Ann")
    assert (status, out) == (0, "The picture is blank.\n")
    assert "uncover the lens" in err
    status, out, err = run("describe", black, "--json", "--max-chars", 10)
    [line] = records(out)
    assert (status, line["text"], line["notice"], line["candidates"]) == (0, "Blank.", "blank", [])
    assert "uncover the lens" in err


def test_doctors_trial_picture_goes_through_the_model(run, installed_home, captioner, monkeypatch):
    trials = []

    def keep_trial(*arguments, **options):
        trials.append(type(captioner).describe(captioner, *arguments, **options))
        return trials[-1]

    monkeypatch.setattr(captioner, "describe", keep_trial)
    monkeypatch.setattr("altsmith.engine.captioner.Captioner", lambda **_: captioner)
    monkeypatch.setattr("altsmith.engine.install.damaged_files", list)
    assert run("doctor", "--device", "cpu")[0] == 0
    assert [bool(trial.candidates) for trial in trials] == [True]


def test_a_folder_gives_a_named_line_a_picture_and_names_stay_text(run, house, tmp_path):
    house.rename(tmp_path / "東京 [red]\x1b[2J.PNG")
    (tmp_path / "notes.txt").write_text("not a picture")
    status, out, _ = run("describe", tmp_path, *QUICK)
    assert status == 0
    assert [line.partition(": ")[0] for line in out.splitlines()] == [f"{tmp_path}/東京 [red]\\x1b[2J.PNG"]


def test_a_flag_overrides_that_part_of_the_example(run, house):
    _, out, _ = run(
        "describe", house, "--like", EXAMPLE, "--detail", 0.9, "--max-chars", 70, "--effort", "fast", "--json"
    )
    assert records(out)[0]["style"] == vars(Style.like(EXAMPLE)) | {"detail": 0.9, "max_chars": 70}


@pytest.mark.parametrize(
    "arguments",
    [
        ["describe"],
        ["describe", "a.jpg", "--words", "0"],
        ["describe", "a.jpg", "--detail", "nan"],
        ["describe", "a.jpg", "--like", "..."],
        ["describe", "a.jpg", "--effort", "huge"],
        ["describe", "a.jpg", "--mention", "x" * 300],
        ["describe", "a.jpg", "--context", "x " * 10_001],
        ["describe", "a.jpg", "--people", "all"],
        ["descibe", "a.jpg"],
    ],
)
def test_wrong_usage_exits_2(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert "error:" in capsys.readouterr().err


def test_a_mistyped_name_costs_no_download(home):
    assert main(["describe", "gone.jpg"]) == 1
    assert not any(home.iterdir())


def test_style_reads_arguments_and_lines_as_windows_saves_them(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"\ufeff{EXAMPLE}\r\n\r\n???\r\nA café.".encode())))
    assert main(["style", "--json", EXAMPLE, "-"]) == 1
    given, first, bad, last = records(capsys.readouterr().out)
    assert given == first
    assert set(given) == {"words", "detail", "vocabulary", "nouns", "tense"}
    assert (given["words"], given["nouns"], given["tense"], bad["file"], last["words"]) == (9, 2, "be", "line 3", 2)


@pytest.mark.parametrize("arguments", [["--help"], ["describe", "--help"], ["style", EXAMPLE]])
def test_commands_that_need_no_model_import_nothing_heavy(arguments, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = altsmith(*arguments)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "argparse" in imported
    assert not imported & {"onnxruntime", "PySide6", "torch"}
