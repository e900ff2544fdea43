"""One tree for HTML and XHTML, whose elements know where they stand in the source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from altsmith.formats.format import FormatError

MAX_ELEMENTS = 1_000_000
MAX_DEPTH = 512
_LONGEST_CONTEXT = 1000

_UNSPOKEN = frozenset({"script", "style", "title", "desc", "head", "noembed", "noframes", "iframe", "rt", "rp"})
_WITHIN_A_LINE = frozenset(
    {"a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "ins", "kbd", "mark", "q", "ruby", "s"}
    | {"small", "span", "strong", "sub", "sup", "time", "tt", "u", "var"}
)


@dataclass(eq=False, repr=False, slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    start: int | None = None
    """Of its start tag. None when the parser implied the element."""
    end_tag: int | None = None
    parent: "Element | None" = None
    content: list["Element | str"] = field(default_factory=list)
    previous: "Element | None" = None
    next: "Element | None" = None
    """Siblings count only when no words lie between."""
    words: tuple[int, int] = (0, 0)
    """Its range in the text of the page."""

    def get(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def children(self, tag: str) -> Iterator["Element"]:
        return (child for child in self.content if isinstance(child, Element) and child.tag == tag)

    @property
    def own_text(self) -> str:
        return "".join(piece for piece in self.content if isinstance(piece, str))


@dataclass(frozen=True)
class Tree:
    source: str
    elements: list[Element]
    """In document order."""
    by_id: dict[str, Element]
    words: str

    def text(self, element: Element | None) -> str:
        """What is read out of it. Cut short, so that many pictures in one large element stay cheap."""
        if element is None:
            return ""
        if element.tag in ("title", "desc"):
            return " ".join(element.own_text[:_LONGEST_CONTEXT].split())
        start, end = element.words
        return self.words[start : min(end, start + _LONGEST_CONTEXT)].strip()

    def referred_to(self, element: Element, attribute: str) -> list[Element]:
        return [self.by_id[name] for name in element.get(attribute).split() if name in self.by_id]


class TreeBuilder:
    def __init__(self, source: str) -> None:
        self._source = source
        self._elements: list[Element] = []
        self._open = [Element("", {})]
        self._last_sibling: Element | None = None
        self._words: list[str] = []
        self._length = 0
        self._unspoken = 0

    @property
    def depth(self) -> int:
        return len(self._open) - 1

    def open(self, element: Element) -> None:
        if len(self._elements) == MAX_ELEMENTS:
            raise FormatError(f"it holds more than the limit of {MAX_ELEMENTS:,} elements")
        element.parent = self._open[-1]
        element.parent.content.append(element)
        if element.tag != "br":
            if self._last_sibling:
                element.previous, self._last_sibling.next = self._last_sibling, element
            self._last_sibling = None
        self._part_words(element)
        element.words = (self._length, self._length)
        self._unspoken += element.tag in _UNSPOKEN
        self._elements.append(element)
        self._open.append(element)

    def text(self, text: str) -> None:
        self._open[-1].content.append(text)
        if text.strip():
            self._last_sibling = None
        self._speak(re.sub(r"\s+", " ", text))

    def close(self, end_tag: int | None) -> None:
        element = self._open.pop()
        element.end_tag = end_tag
        element.words = (element.words[0], self._length)
        self._unspoken -= element.tag in _UNSPOKEN
        self._part_words(element)
        if element.tag != "br":
            self._last_sibling = element

    def finish(self) -> Tree:
        by_id = {element.get("id"): element for element in reversed(self._elements) if element.get("id")}
        return Tree(self._source, self._elements, by_id, "".join(self._words))

    def _part_words(self, element: Element) -> None:
        if element.tag not in _WITHIN_A_LINE:
            self._speak(" ")

    def _speak(self, text: str) -> None:
        if self._words and self._words[-1].endswith(" "):
            text = text.removeprefix(" ")
        if text and not self._unspoken:
            self._words.append(text)
            self._length += len(text)
