"""audit, set and undo."""

import os
import re
from html.parser import HTMLParser

import pytest

from altsmith.cli import main
from commands import altsmith, records
from documents import AWKWARD, DOCUMENTS, alts, circle, files_in, first_id, make, put
from formats import packages
from formats.makers import docx


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for colour in "red", "blue":
        put(tmp_path / "site" / f"{colour}.png", circle(colour))
    return lambda *arguments: (main([str(argument) for argument in arguments]), *capsys.readouterr())


def rules(output):
    return [[found["rule"] for found in picture["findings"]] for picture in records(output)[0]["pictures"]]


def test_a_site_with_good_text_passes_and_an_error_fails_it(run, tmp_path):
    page = put(tmp_path / "site/index.html", '<img src=red.png alt="Image of a red disc"><img src=blue.png alt="">')
    code, output, _ = run("audit", "site")
    assert code == 0
    assert re.search(r"line 1 +described +red\.png +Image of a red disc\n +Warning, redundant-opening: ", output)
    assert output.endswith(
        "2 pictures in 1 file: 1 described, 1 decorative, 0 missing. 0 errors, 1 warning, 0 notes.\n"
    )
    put(page, '<img src=red.png alt="red.png">')
    assert run("audit", "site")[0] == 1


def test_json_has_a_line_for_each_input_in_order(run, tmp_path):
    page = put(tmp_path / "page.html", '<img src="https://example.invalid/a.png" alt="A pier">')
    put(tmp_path / "broken.docx", b"PK\3\4")
    put(tmp_path / "words.md", "Words")
    code, output, messages = run("audit", "./page.html", "broken.docx", "words.md", "site/red.png", "--json")
    first, broken, words, picture = records(output)
    assert first == {
        "file": "./page.html",
        "pictures": [
            {
                "id": first_id(page),
                "state": "described",
                "alt": "A pier",
                "findings": [],
                "where": "line 1",
                "source": "https://example.invalid/a.png",
                "unopened": "the picture is remote, and is never fetched",
                "unwritable": None,
            }
        ],
    }
    assert (code, list(broken), words["pictures"]) == (1, ["file", "error"], [])
    assert messages == f"altsmith: {broken['error']}\n"
    assert [(found["rule"], found["severity"]) for found in picture["pictures"][0]["findings"]] == [
        ("missing", "error")
    ]


def test_the_checker_is_told_all_that_is_around_a_picture(run, tmp_path):
    put(tmp_path / "site/copy.png", circle("red"))
    put(tmp_path / "site/my_red_disc.png", circle("red"))
    cases = {
        '<img src=red.png alt="A red disc">': [],
        '<img src=copy.png alt="A red disc">': [],
        '<img src=red.png alt="A disc">': ["duplicate"],
        '<img src=blue.png alt="a disc.">': ["duplicate"],
        '<img src="my%5Fred_disc.png?v=2" alt="my_red_disc">': ["file-name"],
        '<a href=/><img src=red.png alt=""></a>': ["link-unnamed"],
        '<a href=/><img src=red.png alt="Home"> Home</a>': ["repeats-context"],
        '<figure><img src=red.png alt="Dawn"><figcaption>Dawn</figcaption></figure>': ["repeats-context"],
        '<img src=red.png alt="Ein Kreis mit der Farbe und dem Rand">': ["language"],
        '<img src=red.png alt=" ">': ["unspeakable"],
    }
    put(tmp_path / "site/index.html", "<html lang=en>" + "".join(f"<div>{case}</div>" for case in cases))
    assert rules(run("audit", "site", "--json")[1]) == list(cases.values())
    put(tmp_path / "README.md", '<img src=a.png alt="">')
    assert rules(run("audit", "README.md", "--json")[1]) == [["decorative-doubt"]]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text


def test_the_report_stands_alone_keeps_text_as_text_and_passes_its_own_audit(run, tmp_path):
    put(tmp_path / "site/bad.png", "Words")
    put(tmp_path / "site/broken.docx", b"PK\3\4")
    put(
        tmp_path / "site/a&b.html",
        """<html lang='"><script>'><img src=red.png alt="&lt;script&gt;1&lt;/script&gt; &amp;amp;">
        <img src=blue.png><img src=bad.png><img src='https://example.invalid/"><script>'>""",
    )
    for _ in range(2):  # the second run meets the first one's report
        assert run("audit", "site", "--html", "site/report.html")[0] == 1
    page = Page((tmp_path / "site/report.html").read_text(encoding="utf-8"))
    for words in (
        "<script>1</script> &amp;",
        "a&b.html",
        "4 pictures in 1 file",
        "a&b.html1 described, 0 decorative, 3 missing. 3 errors",
        "never fetched",
        "No preview",
        "broken",
    ):
        assert words in page.text
    assert not {tag for tag, _ in page.tags} & {"script", "link", "a"}
    assert [given["src"][:23] for tag, given in page.tags if tag == "img"] == ["data:image/jpeg;base64,"] * 2
    assert {given["scope"] for tag, given in page.tags if tag == "th"} == {"col", "row"}
    assert rules(run("audit", "site/report.html", "--json")[1]) == [[], []]


def test_the_report_never_takes_the_place_of_a_page(run, tmp_path):
    page = put(tmp_path / "index.html", "<p>Mine")
    code, _, messages = run("audit", "--html", "index.html", "site")
    assert (code, page.read_text()) == (1, "<p>Mine")
    assert "not an earlier report" in messages


def test_text_and_names_cannot_drive_the_terminal(run, tmp_path):
    put(tmp_path / "site" / os.fsdecode(b"\x1b[2J.html"), '<img src="\x1b[2J" alt="\x1b[2J [bold]A disc">')
    output = run("audit", "site")[1]
    assert "\x1b" not in output
    assert "[bold]A disc" in output


def test_audit_of_every_format_imports_no_model_and_no_window(tmp_path, monkeypatch, home):
    for kind, suffix in DOCUMENTS.items():
        put(tmp_path / "all" / f"a{suffix}", make(kind))
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = altsmith("audit", tmp_path / "all", "--json", "--html", tmp_path / "report.html")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert [len(line["pictures"]) for line in records(result.stdout)] == [3] * len(DOCUMENTS)
    assert "argparse" in imported
    assert not imported & {"onnxruntime", "PySide6", "torch"}
    assert not list(home.iterdir())


def test_set_and_undo(run, tmp_path):
    original = '<meta charset="iso-8859-1"><p>Caf\xe9<img src="https://example.invalid/a.png">'.encode("latin-1")
    page = put(tmp_path / "page.html", original)
    assert run("set", page, "--text", AWKWARD, "--out", "copy.html") == (0, "", "")
    assert (alts("copy.html"), page.read_bytes()) == ([AWKWARD], original)
    assert run("set", page, "--id", first_id(page), "--decorative", "--in-place")[0] == 0
    assert records(run("audit", page, "--json")[1])[0]["pictures"][0]["state"] == "decorative"
    assert (run("undo", page)[0], page.read_bytes()) == (0, original)
    assert run("undo", page) == (1, "", f"altsmith: {page}: there is no write to undo\n")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["two.html", "--text", "A", "--in-place"], 2, "it has 2 pictures; give --id"),
        (["two.html", "--id", "none", "--text", "A", "--in-place"], 1, "no picture with the id none"),
        (["words.md", "--text", "A", "--in-place"], 1, "it has no pictures"),
        (["site", "--text", "A", "--in-place"], 1, "this is a folder"),
        (["site/red.png", "--text", "A", "--out", "site"], 1, "site: this is a folder"),
        (["site/red.png", "--text", "\udce9", "--in-place"], 1, "not valid Unicode"),
        (["site/red.png", "--decorative", "--in-place"], 1, "decorative"),
    ],
)
def test_set_says_what_is_wrong_and_writes_nothing(run, tmp_path, arguments, code, cause):
    put(tmp_path / "two.html", "<img src=a.png><img src=b.png>")
    put(tmp_path / "words.md", "Words")
    before, (exit_code, _, messages) = files_in(tmp_path), run("set", *arguments)
    assert (exit_code, files_in(tmp_path)) == (code, before)
    assert cause in messages


@pytest.mark.parametrize(
    "command",
    ["audit", "undo", "set a --text b", "set a --in-place", "set a --text= --in-place", "fill a --out b --in-place"],
)
def test_wrong_usage_exits_2(command):
    with pytest.raises(SystemExit, match="2"):
        main(command.split())


def test_text_over_iptcs_limit_is_written_whole_with_a_warning(run):
    assert run("set", "site/red.png", "--text", "a" * 250, "--in-place") == (0, "", "")
    code, _, messages = run("set", "site/red.png", "--text", "a" * 251, "--in-place")
    assert (code, alts("site/red.png")) == (0, ["a" * 251])
    assert "251 characters, and IPTC allows 250" in messages


def test_a_word_picture_is_placed_by_its_heading_and_its_hidden_text_is_shown(run, tmp_path):
    heading = '<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr><w:r><w:t>Ports</w:t></w:r></w:p>'
    picture = docx.inline(graphic=packages.picture("pic", 0, ' descr="A pier"'))
    output = run("audit", put(tmp_path / "a.docx", docx.document(f"{heading}<w:p>{picture}</w:p>")))[1]
    assert "body, under “Ports”  missing" in output
    assert "Text where screen readers do not look: A pier" in output


def test_a_copy_over_another_file_says_so_and_undo_names_a_folder(run):
    assert "is replaced; `altsmith undo`" in run("set", "site/red.png", "--text", "A", "--out", "site/blue.png")[2]
    assert "this is a folder" in run("undo", "site")[2]
