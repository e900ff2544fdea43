"""What is copied and exported is read back by independent parsers."""

import csv
import json
import os
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from altsmith.workspace.entry import Entry
from altsmith.workspace.export import write_csv, write_json
from altsmith.workspace.snippets import as_html, as_markdown, as_text

texts = st.text(st.sampled_from("\\`*_[]()<>&;#!|\"'~$=+-@.,1 \t\nab") | st.characters(exclude_categories=["C"]))
names = st.text("ab ()<>\"'&#%?:é", min_size=1).map(lambda stem: f"{stem}.png")


class Tags(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("export") / "list"


@given(name=names, alt=texts, long=texts)
@example(name="a.png", alt='Sign reading "Tea & cake"', long="<script>")
def test_html_holds_the_text_as_text(name, alt, long):
    read = Tags(as_html(Entry(1, Path(name), alt, long_description=long)))
    (tag, attributes), *others = read.tags
    assert (tag, attributes["alt"], unquote(attributes["src"])) == ("img", " ".join(alt.split()), name)
    assert all(other == ("p", {}) for other in others)
    assert read.text.split() == long.split()


@given(name=names, alt=texts, long=texts)
@example(name="a (1).png", alt="Shelf ] 4", long="# One\n1. Two\n- three\n---\n    four\n<b>")
def test_markdown_holds_the_text_as_text(name, alt, long):
    blocks = MarkdownIt("commonmark").parse(as_markdown(Entry(1, Path(name), alt, long_description=long)))
    assert {block.type for block in blocks} == {"paragraph_open", "inline", "paragraph_close"}
    [image], *paragraphs = [block.children for block in blocks if block.type == "inline"]
    assert (image.type, unquote(image.attrs["src"])) == ("image", name)
    assert "".join(part.content for part in image.children or []) == " ".join(alt.split())
    assert all(part.type == "text" for paragraph in paragraphs for part in paragraph)
    assert " ".join(paragraph[0].content for paragraph in paragraphs).split() == long.split()


def test_a_decorative_picture_has_empty_alt_text():
    entry = Entry(1, Path("rule.png"), "An old draft", long_description="Old", mark="decorative")
    assert (as_text(entry), as_html(entry), as_markdown(entry)) == ("", '<img src="rule.png" alt="">', "![](rule.png)")


@given(alt=texts, long=texts)
@example(alt="=1+1", long="\t@SUM(A1)")
def test_csv_cells_are_the_text_and_never_a_formula(file, alt, long):
    write_csv(file, [Entry(1, Path("a.png"), alt, long_description=long)])
    with file.open(encoding="utf-8-sig", newline="") as opened:
        [row] = csv.DictReader(opened)
    for cell, text in (row["alt_text"], alt.strip()), (row["long_description"], long.strip()):
        assert cell in (text, f"'{text}")
        assert not cell.startswith(tuple("=+-@\t\r"))


@given(alt=texts.filter(str.strip))
def test_json_is_exact(file, alt):
    write_json(file, [Entry(1, Path("a.png"), alt, mark="approved")])
    assert json.loads(file.read_bytes()) == {
        "format": "altsmith-list",
        "version": 1,
        "pictures": [
            {"file": "a.png", "state": "approved", "alt_text": alt.strip(), "long_description": "", "where": ""}
        ],
    }


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are Unicode")
def test_a_name_that_is_not_unicode_keeps_its_bytes(file):
    entries = [Entry(1, Path(os.fsdecode(b"caf\xe9.png")), "A café")]
    write_json(file, entries)
    assert os.fsencode(json.loads(file.read_text(encoding="utf-8"))["pictures"][0]["file"]) == b"caf\xe9.png"
    write_csv(file, entries)
    assert r"caf\xe9.png" in file.read_text(encoding="utf-8")
