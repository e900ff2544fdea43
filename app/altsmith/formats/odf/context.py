"""The caption, heading, link and language of a frame. Each paragraph and link is worked out once."""

from collections.abc import Iterator
from functools import cache

from altsmith.formats.odf.styles import Styles
from altsmith.formats.xml_context import Headings, names_a_table
from altsmith.formats.xml_tree import Element

_PARAGRAPHS = ("text:p", "text:h")
_SPACES = ("text:s", "text:tab", "text:line-break", *_PARAGRAPHS)
_NOT_ITS_WORDS = ("draw:", "svg:", "office:", "text:note", "text:number")
_NO_LANGUAGE = ("", "none", "zxx")


class Context:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        headings = root.descendants("text:h", skip=["text:tracked-changes"])
        self.heading = Headings((heading, _words(heading)) for heading in headings).before
        self._words = cache(_words)
        self._paragraph_caption = cache(self._find_caption)

    def caption(self, frame: Element) -> str:
        if paragraph := frame.ancestor(*_PARAGRAPHS):
            return self._paragraph_caption(paragraph)
        # On a slide, people group a picture with one text box.
        group = frame.parent
        if group and group.tag == "draw:g" and len(group.children) == 2:
            return "".join(_words(box) for box in group.descendants("draw:text-box"))
        return ""

    def link(self, frame: Element) -> tuple[str | None, str]:
        """Its target, and the rest of its text."""
        if link := frame.ancestor("draw:a", "text:a"):
            return link.get("xlink:href"), self._words(link)
        return frame.value("office:event-listeners", "presentation:event-listener", "xlink:href") or None, ""

    def adjacent_link_text(self, frame: Element) -> str:
        inline = frame.parent if frame.parent and frame.parent.tag == "draw:a" else frame
        before, after = inline.sibling(-1), inline.sibling(1)
        touching = (after if not inline.tail.strip() else None, before if before and not before.tail.strip() else None)
        return next((self._words(link) for link in touching if link and link.tag == "text:a"), "")

    def language(self, frame: Element) -> str:
        paragraph = frame.ancestor(*_PARAGRAPHS)
        styles = self._styles.lineage("paragraph", paragraph.get("text:style-name") if paragraph else "")
        for style in (*styles, *self._styles.lineage("graphic", "")):
            language, country = (style.value("style:text-properties", name) for name in ("fo:language", "fo:country"))
            if language not in _NO_LANGUAGE:
                return language if country in _NO_LANGUAGE else f"{language}-{country}"
        return ""

    def _find_caption(self, paragraph: Element) -> str:
        """In the picture's own paragraph, as in a caption frame; else below; else above, unless it is another's."""
        above, earlier = paragraph.sibling(-1), paragraph.sibling(-2)
        neighbours = (paragraph.sibling(1), None if earlier and _holds_frame(earlier) else above)
        candidates = (paragraph, *(each for each in neighbours if each and not _holds_frame(each)))
        captions = (_words(each) for each in candidates if self._is_caption(each))
        return next((caption for caption in captions if caption and not names_a_table(caption)), "")

    def _is_caption(self, paragraph: Element) -> bool:
        if paragraph.tag != "text:p":
            return False
        styles = self._styles.lineage("paragraph", paragraph.get("text:style-name"))
        is_numbered = any(paragraph.descendants("text:sequence", skip=["draw:frame"]))
        return is_numbered or any(style.get("style:name").endswith("Caption") for style in styles)


def slide_title(slide: Element) -> str:
    titles = (frame for frame in slide.all("draw:frame") if frame.get("presentation:class") == "title")
    return next((_words(box) for frame in titles for box in frame.all("draw:text-box")), "")


def _holds_frame(element: Element) -> bool:
    return any(element.descendants("draw:frame"))


def _words(element: Element) -> str:
    return " ".join("".join(_pieces(element)).split())


def _pieces(element: Element) -> Iterator[str]:
    yield element.text
    for child in element.children:
        if child.tag in _SPACES:
            yield " "
        if not child.tag.startswith(_NOT_ITS_WORDS):
            yield from _pieces(child)
        yield child.tail
