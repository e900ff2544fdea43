"""The pictures of one Markdown text: a file, or a notebook's cell."""

import re
from dataclasses import replace

from altsmith.formats.format import FormatError
from altsmith.formats.html.page import Page
from altsmith.formats.html.parsing import parse_html
from altsmith.formats.html.tags import StartTag, reference
from altsmith.formats.html.tree import Element
from altsmith.formats.html.writing import splices_for
from altsmith.formats.markdown.rendering import Image, Rendering
from altsmith.formats.placement import Edit, Placement
from altsmith.formats.splices import Splice

_BROKEN = "its tag is not closed before the Markdown goes on"
_NO_MARK = 'Markdown has no decorative mark; write the picture as <img src="…" alt="">'
_MEANINGFUL_AROUND_HTML = "\\`*_[]|$~@"
_BACKSLASHED = r"[\[\]*]|(?<![^\W_])_|_(?![^\W_])"
# A backslash does not protect these everywhere: not from an earlier backtick, from maths or from a template engine.
_REFERENCED = r"[\\`<>|$~{^]|&(?=#?\w+;)|@(?=@)"


class Document:
    def __init__(self, text: str, *, language: str = "", heading: str = "") -> None:
        """`text` has Unix line ends."""
        self._text = text
        self._rendering = Rendering(self._text)
        self.page = Page(parse_html(self._rendering.html), language=language, heading=heading)

    def placement(self, picture: Element, picture_id: str, within: str = "") -> Placement:
        line = self._rendering.lines.number(self._rendering.origins.offset(picture.start or 0))
        found = self.page.placement(picture, picture_id, f"{within}line {line}")
        if picture.start in self._rendering.images:
            return replace(found, unwritable=None, unmarkable=_NO_MARK)
        return replace(found, unwritable=_BROKEN) if self._is_broken(picture) else found

    def splices(self, picture: Element, edit: Edit) -> list[Splice]:
        if self._is_broken(picture):
            raise FormatError(f"a picture cannot be changed: {_BROKEN}")
        text = one_line(edit.alt)
        image = self._rendering.images.get(picture.start)
        if image is None:
            raw = splices_for(self.page.tree, picture, Edit(text, edit.decorative), markdown=_MEANINGFUL_AROUND_HTML)
            return self._rendering.origins.splices(raw)
        if edit.decorative:
            raise FormatError(_NO_MARK)
        return self._image_splices(image, _escaped(text))

    def _is_broken(self, picture: Element) -> bool:
        if picture.start in self._rendering.images:
            return False
        return not self._rendering.is_unbroken(picture.start or 0, StartTag(self._rendering.html, picture).end)

    def _image_splices(self, image: Image, alt: str) -> list[Splice]:
        if self._text[image.alt_end : image.end] not in ("]", "][]"):
            return [Splice(image.alt_start, image.alt_end, alt)]
        # The old text is also the label of the picture's address, so it moves into the second brackets.
        return [Splice(image.alt_start, image.alt_start, alt + "]["), Splice(image.alt_end, image.end, "]")]


def one_line(text: str) -> str:
    return re.sub(r"\r\n?|\n", " ", text)


def _escaped(text: str) -> str:
    return re.sub(
        f"({_BACKSLASHED})|{_REFERENCED}", lambda match: "\\" + match[1] if match[1] else reference(match[0]), text
    )
