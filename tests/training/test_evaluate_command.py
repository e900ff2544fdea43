"""`altsmith evaluate` as a user runs it: once with the real engine, and otherwise with a stand-in for it."""

import json
from html.parser import HTMLParser

import pytest
from PIL import Image, ImageDraw

pytest.importorskip("pycocoevalcap")

from altsmith.cli import main
from altsmith.engine.proposals import Proposal
from altsmith.engine.results import Candidate
from altsmith.paths import SHIPPED_MODEL
from altsmith.training.data import read_dataset
from altsmith.training.evaluation import evaluator, judge, runner, stock
from altsmith.training.evaluation.settings import SECTION_NAMES
from altsmith.training.record import Record, describe_data

MARKUP = "<b>bold</b>"
CAPTIONS = {"red": "A red circle on white.", "blue": "A blue circle on white.", "green": f"A {MARKUP} green circle."}


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))  # no Java, which takes many seconds to start METEOR
    for colour in CAPTIONS:
        image = Image.new("RGB", (96, 96), "white")
        ImageDraw.Draw(image).ellipse((16, 16, 80, 80), colour)
        image.save(f"{colour}.png")
    rows = [f"{colour}.png,{caption}\n" for colour, caption in CAPTIONS.items()]
    (tmp_path / "house.csv").write_text("".join(["file,caption\n", *rows]))
    return tmp_path / "house.csv"


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the engine, and lists the pictures that it was asked about."""
    names = set()

    class Runner:
        model_key, engine = "0", "a stand-in"

        def trial(self, path, style, effort):
            names.add(path.stem)
            text = f"A {path.stem} {MARKUP} circle."
            return runner.Trial(style, [Proposal(text, "forward", "greedy", 0, 0)], [Candidate(text, "forward", 0, 0)])

        def stock_caption(self, path, words):
            return "A circle."

    def offline(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(evaluator, "load_runner", lambda *_: Runner())
    monkeypatch.setattr(judge, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(judge, "snapshot_download", offline)
    return names


def evaluate(capsys, *words):
    code = main(["evaluate", *map(str, words), "--json"])
    out, err = capsys.readouterr()
    return code, json.loads(out) if out else None, err


def model_trained_on(folder, described):
    """The shipped weights, as if a run on `described` had come before their last one."""
    folder.mkdir()
    for file in SHIPPED_MODEL.iterdir():
        if file.name != "settings.json":
            (folder / file.name).symlink_to(file)
    earlier = json.loads(Record(described, None, {"stages": ["captioners"], "bins": 5}).as_json())
    settings = {"stages": ["self-critical"], "bins": 0}
    last = Record({"name": "other.csv", "sha256": "0", "pictures": 9}, {"record": earlier}, settings)
    (folder / "settings.json").write_text(last.as_json())
    return folder


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def of(self, name):
        return [attributes for tag, attributes in self.found if tag == name]


def test_the_real_engine_and_a_stopped_run_going_on(data, installed_home, capsys, monkeypatch):
    written, gather, networks, load = [], runner.gather, [], evaluator.load_runner

    def stop_once(*arguments, **options):
        written.append(arguments[2].words)
        if len(written) == 2:
            raise KeyboardInterrupt
        return gather(*arguments, **options)

    def load_once(*arguments):
        networks[:] = networks or [load(*arguments).writer.network]
        return runner.Runner(networks[0], arguments[1].out / evaluator.TRIALS_FOLDER)

    monkeypatch.setattr(runner, "gather", stop_once)
    monkeypatch.setattr(evaluator, "load_runner", load_once)
    words = data, "--pictures", 2, "--section", "ranking", "--device", "cpu"
    code, _, err = evaluate(capsys, *words)
    assert code == 130
    assert "the same command goes on" in err
    code, figures, _ = evaluate(capsys, *words)
    assert (code, written) == (0, [5, 5, 5])  # the first picture, the stop, and then only the second
    assert figures["engine"] == "cpu, int8"
    assert figures["sections"]["ranking"]["tables"]["CIDEr"]["Mean forward candidate"]["CIDEr"]["mean"] > 0

    monkeypatch.setattr(stock, "_SPARE_TOKENS", 8)
    kept = runner.Runner(networks[0], data.parent / "stock")
    caption = kept.stock_caption(data.parent / "red.png", 5)
    assert "red" in caption.lower()
    monkeypatch.delattr(stock, "caption")
    assert kept.stock_caption(data.parent / "red.png", 5) == caption


def test_a_house_style_gets_a_whole_page_that_says_what_it_lacks(data, asked, capsys):
    code, figures, err = evaluate(capsys, data)
    assert code == 1  # the judge could not be fetched
    assert f"Downloading {judge.NAME}" in err
    assert set(figures["left_out"]) == {"retrieval", "names", "compare"}
    assert {*figures["sections"], *figures["left_out"]} == set(SECTION_NAMES)
    notes = " ".join(figures["sections"]["captions"]["notes"])
    assert all(part in notes for part in ("Long captions are left out", "METEOR was not run", "SPICE was not run"))
    out = data.parent / "evaluation"
    assert {"report": figures["report"], **json.loads((out / "figures.json").read_bytes())} == figures

    page = (out / "report.html").read_text(encoding="utf-8")
    tags = Tags(page)
    assert all(reason in page for reason in figures["left_out"].values())
    assert "&lt;b&gt;bold" in page
    assert not tags.of("b") + tags.of("script") + tags.of("link")
    assert len(tags.of("caption")) == len(tags.of("table")) > 0
    assert all(heading["scope"] for heading in tags.of("th"))
    assert all(image["src"].startswith("data:") for image in tags.of("img"))
    assert "As the app shows: 4.0 at 6, 4.0 at 15" in tags.of("img")[0]["alt"]
    assert {link["href"][1:] for link in tags.of("a")} == {part["id"] for part in tags.of("section") if "id" in part}
    assert str(data.parent) not in page


def test_a_limited_run_takes_the_first_pictures_and_prints_its_tables(data, asked, capsys):
    assert main(["evaluate", str(data), "--pictures", "2", "--section", "ranking", "--out", "a/b"]) == 0
    out, err = capsys.readouterr()
    assert asked == {"red", "blue"}
    assert "| Choice | CIDEr | Difference | Poor |" in out
    assert "## Length" not in out
    assert "100%" in err
    assert (data.parent / "a/b/report.html").exists()


def test_bad_pictures_are_named_and_the_rest_are_done(data, asked, capsys):
    (data.parent / "red.png").write_text("not a picture")
    data.write_text(data.read_text() + "gone.png,Nothing is here.\n")
    code, figures, err = evaluate(capsys, data, "--section", "ranking")
    assert (code, figures["sections"]["ranking"]["pictures"], len(figures["skipped"])) == (1, 2, 2)
    assert "red.png" in err
    assert "gone.png" in err


@pytest.mark.parametrize(
    ("change", "expected"),
    [({}, "This is the data that"), ({"sha256": "1"}, "This may be the data"), ({"sha256": "1", "pictures": 4}, None)],
)
def test_training_data_is_never_evaluated_quietly(data, asked, capsys, change, expected):
    model = model_trained_on(data.parent / "mine", describe_data(data, read_dataset(data, print)) | change)
    _, figures, err = evaluate(capsys, data, "--model", model, "--pictures", 2, "--section", "ranking")
    page = (data.parent / "evaluation/report.html").read_text(encoding="utf-8")
    for text in err, page, " ".join(figures["warnings"]):
        assert expected in text if expected else "trained" not in text


def test_compare_with_no_folder_takes_the_shipped_model(data, asked, capsys):
    own = model_trained_on(data.parent / "own", describe_data(data, []))
    _, figures, _ = evaluate(capsys, data, "--model", own, "--compare", "--section", "ranking")
    assert list(figures["sections"]["compare"]["tables"]["The models"]) == ["own", "the shipped model"]


def test_a_compared_model_is_described_and_checked_too(data, asked, capsys):
    other = model_trained_on(data.parent / "bins", describe_data(data, read_dataset(data, print)))
    _, figures, err = evaluate(capsys, data, "--section", "ranking", "--compare", other)
    models = figures["sections"]["compare"]["tables"]["The models"]
    assert models["bins"] == {"Training": "captioners, self-critical; 5 bins; decorrelated"}
    assert "This is the data that bins was trained on" in err


@pytest.mark.parametrize("words", [["--model", "nowhere"], ["--compare", "nowhere"], ["--out", "house.csv/nowhere"]])
def test_a_folder_that_cannot_be_used_fails_before_any_work(data, asked, capsys, words):
    code, figures, err = evaluate(capsys, data, "--section", "ranking", *words)
    assert (code, figures, asked) == (1, None, set())
    assert "nowhere" in err.splitlines()[-1]


@pytest.mark.parametrize("words", [["--pictures", "0"], ["--section", "all"], ["--out", "house.csv"]])
def test_wrong_usage(data, words):
    with pytest.raises(SystemExit, match="2"):
        main(["evaluate", str(data), *words])
