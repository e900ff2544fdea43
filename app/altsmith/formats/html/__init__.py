"""Web pages: `alt` on `img` and image buttons, and the `title` of inline SVG."""

from collections.abc import Mapping

from altsmith.formats.format import Format
from altsmith.formats.html.page import Page
from altsmith.formats.html.parsing import load_html
from altsmith.formats.html.writing import splices_for
from altsmith.formats.placement import Edit, Placement
from altsmith.formats.splices import Lines
from altsmith.formats.textfile import edited


def _read(data: bytes) -> list[Placement]:
    file, tree = load_html(data)
    page, lines = Page(tree), Lines(file.text)
    return [
        page.placement(picture, str(number), f"line {lines.number(picture.start or 0)}")
        for number, picture in enumerate(page.pictures, 1)
    ]


def _write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
    file, tree = load_html(data)
    changes = edited(Page(tree).pictures, edits)
    return file.changed(splice for picture, edit in changes for splice in splices_for(tree, picture, edit))


HTML = Format(name="HTML", suffixes=(".html", ".htm", ".xhtml"), read=_read, write=_write)
