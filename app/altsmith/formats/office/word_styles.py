"""What a paragraph's style says: whether it is a heading or a caption, and its language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from altsmith.formats.xml_tree import Element, XmlDocument

_MAX_ANCESTORS = 20
_BODY_TEXT_LEVEL = "9"
_SAMPLED_RUNS = 200
_HEADING_NAME = re.compile(r"heading ?\d|title")


class WordStyles:
    def __init__(self, part: XmlDocument | None, document: Element) -> None:
        styles = part.root.all("w:style") if part else []
        self._by_id = {style.get("w:styleId"): style for style in styles}
        defaults = (style for style in styles if style.get("w:type") == "paragraph" and style.get("w:default"))
        self._default_id = next((style.get("w:styleId") for style in defaults), "")
        self._defaults = part.root.find("w:docDefaults", "w:rPrDefault") if part else None
        self._language_attribute = _language_attribute(document)

    def is_heading(self, paragraph: Element) -> bool:
        for source in (paragraph, *self._lineage(paragraph)):
            if level := source.value("w:pPr", "w:outlineLvl", "w:val"):
                return level != _BODY_TEXT_LEVEL
        return any(_HEADING_NAME.fullmatch(name) for name in self._names(paragraph)[:1])

    def is_caption(self, paragraph: Element) -> bool:
        return any(name.endswith("caption") for name in self._names(paragraph))

    def language(self, paragraph: Element, runs: list[Element]) -> str:
        sources = (*runs, paragraph.find("w:pPr"), *self._lineage(paragraph), self._defaults)
        tags = (source.value("w:rPr", "w:lang", self._language_attribute) for source in sources if source)
        return next((tag for tag in tags if tag and tag != "x-none"), "")

    def _names(self, paragraph: Element) -> list[str]:
        """Word stores its own styles' names in English, whatever their ids."""
        names = [style.value("w:name", "w:val") for style in self._lineage(paragraph)]
        return [name.lower() for name in names or [paragraph.value("w:pPr", "w:pStyle", "w:val")]]

    def _lineage(self, paragraph: Element) -> Iterator[Element]:
        style = self._by_id.get(paragraph.value("w:pPr", "w:pStyle", "w:val") or self._default_id)
        for _ in range(_MAX_ANCESTORS):
            if style is None:
                return
            yield style
            style = self._by_id.get(style.value("w:basedOn", "w:val"))


def _language_attribute(document: Element) -> str:
    """Word keeps a language for each of three kinds of script, so the text decides which one counts."""
    text = "".join(piece.text[:100] for piece in islice(document.descendants("w:t"), _SAMPLED_RUNS))
    scripts = Counter(_script(character) for character in text if character.isalpha())
    return scripts.most_common(1)[0][0] if scripts else "w:val"


def _script(letter: str) -> str:
    if unicodedata.east_asian_width(letter) == "W":
        return "w:eastAsia"
    return "w:bidi" if unicodedata.bidirectional(letter) in ("R", "AL") else "w:val"
