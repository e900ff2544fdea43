"""The words of a structure element. Only the pages that are asked about are decoded."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from pikepdf import Object, String

from altsmith.formats.pdf.fonts import UNKNOWN, Font
from altsmith.formats.pdf.marks import Mark, inherited, instructions
from altsmith.formats.pdf.objects import ObjectId, entry, listed, numbers, text
from altsmith.formats.pdf.structure import Content, Element

_OPERATORS = "q Q BT Tf Td TD Tm T* Tj TJ ' \""
_SHOWING = ("Tj", "TJ", "'", '"')
_WORD_GAP = -200  # thousandths of an em; TeX sets gaps in place of spaces


class Wording:
    def __init__(self, pages: Mapping[ObjectId, Object]) -> None:
        self._pages = pages
        self._fonts: dict[ObjectId, Font] = {}
        self._streams: dict[ObjectId, dict[Mark, list[str]]] = {}
        self._elements: dict[Element, str] = {}

    def of(self, element: Element | None) -> str:
        """Without the figures in it. Empty when a font hides part of it, since half a caption can mislead."""
        if element is None:
            return ""
        if element not in self._elements:
            words = " ".join("".join(self._pieces(element)).split())
            self._elements[element] = "" if UNKNOWN in words else words
        return self._elements[element]

    def _pieces(self, element: Element) -> Iterator[str]:
        if actual := text(entry(element.dictionary, "/ActualText")):
            yield actual
            return
        for kid in element.kids:
            if isinstance(kid, Element) and kid.role != "/Figure":
                yield from self._pieces(kid)
                if kid.role in ("/Lbl", "/P"):
                    yield " "
            elif isinstance(kid, Content) and kid.page is not None and kid.page in self._pages:
                page = self._pages[kid.page]
                owner = page if kid.form is None else kid.form
                if owner.objgen not in self._streams:
                    resources = owner.get("/Resources", inherited(page, "/Resources"))
                    self._streams[owner.objgen] = self._decode(owner, resources)
                yield from self._streams[owner.objgen].get(kid.number, ())

    def _decode(self, owner: Object, resources: Any) -> dict[Mark, list[str]]:
        pieces: dict[Mark, list[str]] = defaultdict(list)
        font = self._font(None)
        saved_fonts: list[Font] = []
        replaced = [False]
        height = last_height = 0.0
        for operator, operands, mark in instructions(owner, resources, _OPERATORS):
            if operator == "q":
                saved_fonts.append(font)
            elif operator == "Q" and saved_fonts:
                font = saved_fonts.pop()
            elif operator == "Tf" and operands:
                font = self._font(entry(resources, "/Font", operands[0]))
            elif operator == "BDC":
                actual = entry(operands[0], "/ActualText")
                pieces[mark].append("" if replaced[-1] else text(actual))
                replaced.append(replaced[-1] or actual is not None)
            elif operator == "EMC" and len(replaced) > 1:
                replaced.pop()
            height = _height_after(operator, operands, height)
            if operator in _SHOWING and operands:
                if not replaced[-1]:
                    pieces[mark].append(" " if abs(height - last_height) > 0.01 else "")
                    pieces[mark] += (_shown(item, font) for item in listed(operands[-1]))
                last_height = height
        return pieces

    def _font(self, font: Any) -> Font:
        if not isinstance(font, Object) or not font.is_indirect:
            return Font(font)
        if font.objgen not in self._fonts:
            self._fonts[font.objgen] = Font(font)
        return self._fonts[font.objgen]


def _height_after(operator: str, operands: list[Any], height: float) -> float:
    """Only good for telling one line from the next, since many writers put no space at a line's end."""
    if operator == "BT":
        return 0
    if operator in ("T*", "'", '"'):
        return height - 1
    if operator in ("Tm", "Td", "TD") and (last := numbers(operands[-1:], 1)):
        return last[0] if operator == "Tm" else height + last[0]
    return height


def _shown(item: Any, font: Font) -> str:
    if isinstance(item, String):
        return font.decode(bytes(item))
    return " " if isinstance(item, int | Decimal) and item <= _WORD_GAP else ""
