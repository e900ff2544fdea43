"""fill, with the real model."""

import pytest
from PIL import Image

import drawings
from altsmith.cli import describe, main
from altsmith.engine import looks
from altsmith.engine.writer import Writer
from commands import records
from documents import alts, encoded, files_in, put


@pytest.fixture
def run(captioner, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(describe, "load_captioner", lambda *_: captioner)
    monkeypatch.chdir(tmp_path)
    put(tmp_path / "a.png", encoded(drawings.house((481, 363))))
    return lambda *arguments: (main(["fill", *arguments, "--effort=fast", "--words=6"]), *capsys.readouterr())


def test_a_site_is_filled_with_each_picture_encoded_once(run, tmp_path, monkeypatch):
    put(tmp_path / "b.png", encoded(drawings.circle("darkred")))
    put(tmp_path / "1.html", '<img src=a.png alt=a.png><img src=b.png><img src=b.png alt="Our logo">')
    put(tmp_path / "2.md", "# Where we live\n\n![](a.png)")
    encodings, encode = [], Writer.encode
    monkeypatch.setattr(looks, "_PICTURES_KEPT", 1)
    monkeypatch.setattr(Writer, "encode", lambda *arguments: encodings.append(1) or encode(*arguments))
    code, output, messages = run(".", "--in-place", "--json")
    first, second = records(output)
    assert (code, len(encodings)) == (0, 2)
    assert [(p["outcome"], p["was"]) for p in first["pictures"]] == [
        ("drafted", "a.png"),
        ("drafted", ""),
        ("kept", "Our logo"),
    ]
    assert [p["alt"] for p in first["pictures"] + second["pictures"]] == alts("1.html") + alts("2.md")
    assert "house" in alts("1.html")[0].lower()
    assert "house" in alts("2.md")[0].lower()
    assert "3 drafted" in messages


def test_a_dry_run_shows_each_change_and_what_to_review(run, tmp_path):
    put(tmp_path / "page.html", "<a href=/about><img src=a.png alt=todo></a>")
    before = files_in(tmp_path)
    code, output, messages = run("page.html", "--dry-run")
    draft, was, *review = output.splitlines()
    assert (code, was, files_in(tmp_path)) == (0, "    Was: todo", before)
    assert "house" in draft.lower()
    assert any(line.startswith("    Review: The picture is a link") for line in review)
    assert "1 drafted (1 to review)" in messages


def test_the_captioner_is_given_the_surroundings_and_the_flags(run, tmp_path, captioner, monkeypatch):
    put(tmp_path / "blank.png", encoded(Image.new("RGB", (64, 64))))
    put(tmp_path / "page.md", "# Our cottage\n\n![](blank.png)")
    asked, real = [], captioner.describe
    monkeypatch.setattr(captioner, "describe", lambda *given, **flags: asked.append(flags) or real(*given, **flags))
    run("page.md", "--dry-run", "--context=A village", "--people=as-seen", "--mention=Elm", "--seed=3")
    context = "Our cottage. A village"
    assert asked == [{"context": context, "people": "as-seen", "mention": "Elm", "seed": 3, "effort": "fast"}]


def test_a_notice_is_listed_and_never_written(run, tmp_path):
    put(tmp_path / "blank.png", encoded(Image.new("RGB", (64, 64))))
    put(tmp_path / "page.md", "![](blank.png)")
    code, output, _ = run("page.md", "--in-place")
    assert (code, alts("page.md")) == (0, [""])
    assert output.endswith("is left for you: The picture is blank.\n")


def test_with_nothing_to_describe_no_model_is_loaded(tmp_path, home, capsys):
    page = put(tmp_path / "page.html", '<img src=a.png alt="A pier"><img src=b.png alt=""><img src=none.png>')
    assert main(["fill", str(page), str(tmp_path / "none.md"), "--in-place"]) == 1
    assert "0 drafted (0 to review), 2 kept, 0 left for you, 2 failed." in capsys.readouterr().err
    assert not list(home.iterdir())
    assert main(["fill", str(page)]) == 2
