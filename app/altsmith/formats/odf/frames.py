"""A picture is a frame that shows an image, however many fallbacks it has. Its text is in the frame's children."""

import base64
import hashlib
import posixpath
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from altsmith.formats.archive import Archive
from altsmith.formats.format import FormatError
from altsmith.formats.placement import Embedded, Linked, Source, Unavailable
from altsmith.formats.xml_edits import XmlEdits, escape_text
from altsmith.formats.xml_tree import Element

_CONTENTS = ("draw:image", "draw:object", "draw:object-ole", "draw:plugin", "draw:text-box", "table:table")
_VECTOR_SUFFIXES = (".emf", ".eps", ".pdf", ".svg", ".svm", ".wmf")


def pictures(inside: Element) -> Iterator[Element]:
    """An image after other content only previews a chart, formula or table."""
    for frame in inside.descendants("draw:frame"):
        contents = frame.all(*_CONTENTS)
        if contents and contents[0].tag == "draw:image" and frame.get("presentation:placeholder") != "true":
            yield frame


def source(archive: Archive, frame: Element) -> Source:
    """Of a frame's versions of its picture, the one that is surest to open."""
    return min((_source(archive, image) for image in frame.all("draw:image")), key=_difficulty)


def text(frame: Element) -> str:
    """Applications disagree on which child is the alt text."""
    description, title = _child_text(frame, "svg:desc"), _child_text(frame, "svg:title")
    return title if title.strip() and not description.strip() else description


def write_text(edits: XmlEdits, frame: Element, alt: str) -> None:
    """A title that served as the alt text changes with it. Any other stays, unless it would become the alt text."""
    if alt == text(frame):
        return
    title, description = frame.find("svg:title"), frame.find("svg:desc")
    if title and title.text.strip():
        if not alt.strip():
            edits.remove(title)
        elif title.text == text(frame):
            edits.set_text(title, alt)
    if description and alt:
        edits.set_text(description, alt)
    elif description:
        edits.remove(description)
    elif alt:
        markup = edits.markup("svg:desc", frame, escape_text(alt))
        if contours := frame.all("draw:contour-polygon", "draw:contour-path"):
            edits.insert_before(contours[0], markup)
        else:
            edits.append(frame, markup)


def _child_text(frame: Element, tag: str) -> str:
    child = frame.find(tag)
    return child.text if child else ""


def _source(archive: Archive, image: Element) -> Source:
    if data := image.find("office:binary-data"):
        return Embedded(
            "picture", f"inline-{hashlib.sha256(data.text.encode()).hexdigest()}", partial(_decode, data.text)
        )
    address = image.get("xlink:href")
    if not address:
        return Unavailable("the file holds no data for this picture")
    # An address counts the file itself as a folder, so its neighbours are one level up.
    if address.startswith(("../", "/")) or ":" in address:
        return Linked(address.removeprefix("../"))
    name = posixpath.normpath(address.removeprefix("#"))
    return archive.picture(name if name in archive else unquote(name))


def _difficulty(source: Source) -> tuple[bool, bool, bool]:
    is_vector = isinstance(source, Embedded) and source.name.lower().endswith(_VECTOR_SUFFIXES)
    return isinstance(source, Unavailable), isinstance(source, Linked), is_vector


def _decode(data: str) -> bytes:
    try:
        return base64.b64decode(data)
    except ValueError as error:
        raise FormatError("it is damaged: a picture's data is not Base64") from error
