"""Jupyter notebooks: pictures in Markdown cells, and the pictures that code cells put out."""

import base64
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import unquote

from altsmith.formats.format import Format, FormatError
from altsmith.formats.html.tree import Element
from altsmith.formats.jsontext import JsonText, Value
from altsmith.formats.markdown.document import Document, one_line
from altsmith.formats.placement import Edit, Embedded, Linked, Placement, Source, Unavailable
from altsmith.formats.splices import Splice, with_unix_line_ends
from altsmith.formats.textfile import TextFile, edited, refuse_larger

MAX_MEBIBYTES = 256

_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/svg+xml": "svg", "image/gif": "gif", "image/webp": "webp"}
_QUARTO_CAPTION = re.compile(r"^#\| *fig-cap: *(.*)", re.MULTILINE)
_NO_MARK = "a notebook has no decorative mark for an output"


class _MarkdownCell:
    def __init__(self, cell: Value, number: int, heading: str) -> None:
        self.source = cell.at("source")
        self._cell, self._number = cell, number
        text, self._origins = with_unix_line_ends(self.source.text)
        self._document = Document(text, heading=heading)
        self.page = self._document.page

    def placement(self, picture: Element, picture_id: str) -> Placement:
        found = self._document.placement(picture, picture_id, f"cell {self._number}, ")
        if isinstance(found.source, Linked) and found.source.address.startswith("attachment:"):
            return replace(found, source=self._attachment(found.source.address.removeprefix("attachment:")))
        return found

    def splices(self, picture: Element, edit: Edit) -> list[Splice]:
        return self._origins.splices(self._document.splices(picture, edit))

    def _attachment(self, name: str) -> Source:
        attachments = self._cell.at("attachments")
        name = name if name in attachments.members else unquote(name)
        bundle = attachments.at(name)
        if media_type := _picture_type(bundle):
            return Embedded(name, f"{self._number}/attachment:{name}", partial(_unpack, bundle.at(media_type)))
        return Unavailable(f"the cell has no attached picture named {name}")


@dataclass(frozen=True)
class _Output:
    cell: Value
    output: Value
    media_type: str
    where: str
    heading: str
    caption: str

    @property
    def _inherited_alt(self) -> str:
        return self.output.at("metadata", "alt").text or self.cell.at("metadata", "alt").text

    def placement(self, picture_id: str) -> Placement:
        unpack = partial(_unpack, self.output.at("data", self.media_type))
        return Placement(
            id=picture_id,
            where=self.where,
            source=Embedded(f"output.{_SUFFIXES[self.media_type]}", self.where, unpack),
            alt=self.output.at("metadata", self.media_type, "alt").text or self._inherited_alt,
            caption=self.caption,
            heading=self.heading,
            unmarkable=_NO_MARK,
        )

    def splice(self, notebook: JsonText, edit: Edit) -> Splice:
        if edit.decorative:
            raise FormatError(_NO_MARK)
        if not edit.alt and self._inherited_alt:
            raise FormatError(f"the text of {self.where} comes from the cell's metadata, and can only be replaced")
        return notebook.put(self.output, ("metadata", self.media_type, "alt"), one_line(edit.alt))


def _picture_type(bundle: Value) -> str | None:
    return next((media_type for media_type in _SUFFIXES if media_type in bundle.members), None)


def _unpack(data: Value) -> bytes:
    """Base64, except that SVG may be plain text."""
    try:
        return data.text.encode() if "<" in data.text else base64.b64decode(data.text)
    except ValueError as error:
        raise FormatError("it is damaged: a picture's data is not valid base64") from error


def _load(data: bytes) -> tuple[TextFile, JsonText, list[_Output | tuple[_MarkdownCell, Element]]]:
    refuse_larger(data, MAX_MEBIBYTES)
    file = TextFile(data, "utf-8")
    notebook = JsonText(file.text)
    if "worksheets" in notebook.root.members:
        raise FormatError("it is in a notebook format older than version 4; save it again in Jupyter")
    if "cells" not in notebook.root.members:
        raise FormatError("it is not a notebook: it has no cells")
    pictures: list[_Output | tuple[_MarkdownCell, Element]] = []
    heading = ""
    for number, cell in enumerate(notebook.root.at("cells").items, 1):
        if cell.at("cell_type").text == "markdown":
            markdown = _MarkdownCell(cell, number, heading)
            pictures += ((markdown, picture) for picture in markdown.page.pictures)
            heading = markdown.page.last_heading
            continue
        option = _QUARTO_CAPTION.search(cell.at("source").text)
        caption = option[1].strip("\"' \r") if option else cell.at("metadata", "caption").text
        for index, output in enumerate(cell.at("outputs").items, 1):
            if media_type := _picture_type(output.at("data")):
                pictures.append(_Output(cell, output, media_type, f"cell {number}, output {index}", heading, caption))
    return file, notebook, pictures


def _read(data: bytes) -> list[Placement]:
    _, _, pictures = _load(data)
    return [
        found.placement(str(number)) if isinstance(found, _Output) else found[0].placement(found[1], str(number))
        for number, found in enumerate(pictures, 1)
    ]


def _write(data: bytes, edits: Mapping[str, Edit]) -> bytes:
    file, notebook, pictures = _load(data)
    splices: list[Splice] = []
    in_cells: dict[_MarkdownCell, list[Splice]] = defaultdict(list)
    for picture, edit in edited(pictures, edits):
        if isinstance(picture, _Output):
            splices.append(picture.splice(notebook, edit))
        else:
            cell, element = picture
            in_cells[cell] += cell.splices(element, edit)
    for cell, changes in in_cells.items():
        splices += notebook.within(cell.source, changes)
    return file.changed(splices)


NOTEBOOK = Format(
    name="Jupyter notebook",
    suffixes=(".ipynb",),
    read=_read,
    write=_write,
    keeps_line_breaks=False,
    holds_decorative=False,
)
