"""The words of a Word paragraph."""

from altsmith.formats.xml_tree import Element

DRAWN = ("w:drawing", "w:pict", "w:object")
_NOT_ITS_WORDS = (*DRAWN, "mc:Fallback", "w:del", "w:moveFrom", "w:pPr")
_CHARACTERS = {"w:tab": " ", "w:br": " ", "w:cr": " ", "w:noBreakHyphen": "-"}


def words(*elements: Element) -> str:
    pieces = (piece for element in elements for piece in element.descendants("w:t", *_CHARACTERS, skip=_NOT_ITS_WORDS))
    return " ".join("".join(_CHARACTERS.get(piece.tag, piece.text) for piece in pieces).split())


def runs(paragraph: Element) -> list[Element]:
    """Its own, without those of its text boxes."""
    return list(paragraph.descendants("w:r", skip=_NOT_ITS_WORDS))


def holds_drawing(element: Element) -> bool:
    return any(element.descendants(*DRAWN))
