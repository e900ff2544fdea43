"""The caption, heading and language of a picture in Word. Each paragraph is worked out once."""

import re
from functools import cache

from altsmith.formats.office.word_styles import WordStyles
from altsmith.formats.office.word_text import holds_drawing, runs, words
from altsmith.formats.xml_context import Headings, names_a_table
from altsmith.formats.xml_tree import Element

_NUMBERING_FIELD = re.compile(r"\s*SEQ\b")
_MAX_MARKERS_BETWEEN = 8


class WordContext:
    def __init__(self, root: Element, styles: WordStyles) -> None:
        self._styles = styles
        paragraphs = root.descendants("w:p", skip=("w:txbxContent", "mc:Fallback"))
        self.heading = Headings((each, words(each)) for each in paragraphs if styles.is_heading(each)).before
        self.caption = cache(self._caption)
        self.language = cache(self._language)

    def _language(self, paragraph: Element) -> str:
        return self._styles.language(paragraph, runs(paragraph))

    def _caption(self, paragraph: Element) -> str:
        if own := self._as_caption(paragraph) or self._floating_caption(paragraph):
            return own
        before, after = _neighbour(paragraph, -1), _neighbour(paragraph, 1)
        above = self._as_caption(before) if before and not holds_drawing(before) else ""
        below = self._as_caption(after) if after and not holds_drawing(after) else ""
        if not before or not above:
            return below
        # Word ties a caption to the picture under it. Otherwise one between two pictures belongs to the upper.
        if before.find("w:pPr", "w:keepNext"):
            return above
        earlier = _neighbour(before, -1)
        return below or ("" if earlier and holds_drawing(earlier) else above)

    def _floating_caption(self, paragraph: Element) -> str:
        """A floating picture's is in a text box anchored with it. Of several, none can be told to be its own."""
        captions = {self._as_caption(boxed) for boxed in paragraph.descendants("w:p", skip=["mc:Fallback"])} - {""}
        pictures = list(paragraph.descendants("pic:pic", "v:imagedata", skip=["mc:Fallback"]))
        return captions.pop() if len(captions) == len(pictures) == 1 else ""

    def _as_caption(self, paragraph: Element) -> str:
        if paragraph.tag != "w:p":
            return ""
        fields = paragraph.descendants("w:instrText", "w:fldSimple", skip=["w:txbxContent"])
        is_numbered = any(_NUMBERING_FIELD.match(field.get("w:instr") or field.text) for field in fields)
        text = words(paragraph) if is_numbered or self._styles.is_caption(paragraph) else ""
        return "" if names_a_table(text) else text


def _neighbour(paragraph: Element, direction: int) -> Element | None:
    """Bookmarks and the like may stand between paragraphs."""
    siblings = (paragraph.sibling(direction * step) for step in range(1, _MAX_MARKERS_BETWEEN))
    return next((each for each in siblings if each and each.tag in ("w:p", "w:tbl", "w:sdt")), None)
