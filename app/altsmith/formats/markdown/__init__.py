"""Markdown: `![text](address)`, reference images and raw HTML."""

from collections.abc import Mapping

from altsmith.formats.format import Format
from altsmith.formats.markdown.document import Document
from altsmith.formats.markdown.parsing import without_front_matter
from altsmith.formats.placement import Edit, Placement
from altsmith.formats.textfile import TextFile, edited, refuse_larger

MAX_MEBIBYTES = 16


def _load(data: bytes) -> tuple[TextFile, Document]:
    refuse_larger(data, MAX_MEBIBYTES)
    is_utf8 = data.decode(errors="ignore").encode() == data
    file = TextFile(data, "utf-8" if is_utf8 else "windows-1252", declared=is_utf8)
    text, language = without_front_matter(file.text)
    return file, Document(text, language=language)


def _read(data: bytes) -> list[Placement]:
    _, document = _load(data)
    return [document.placement(picture, str(number)) for number, picture in enumerate(document.page.pictures, 1)]


def _write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
    file, document = _load(data)
    changes = edited(document.page.pictures, edits)
    return file.changed(splice for picture, edit in changes for splice in document.splices(picture, edit))


MARKDOWN = Format(
    name="Markdown",
    suffixes=(".md", ".markdown", ".mdown", ".mkd"),
    read=_read,
    write=_write,
    keeps_line_breaks=False,
    holds_decorative=False,
)
