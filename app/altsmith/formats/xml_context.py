"""Surroundings that Word and OpenDocument texts share."""

import re
from bisect import bisect
from collections.abc import Iterable

from altsmith.formats.xml_tree import Element

_TABLE_LABEL = re.compile(r"(tab(le|leau|elle|ella|ela?|la|ell)?\.?|таблица|表) ?\d", re.IGNORECASE)


class Headings:
    def __init__(self, headings: Iterable[tuple[Element, str]]) -> None:
        """In document order, each with its text."""
        self._headings = [(element.start, text) for element, text in headings if text]

    def before(self, element: Element) -> str:
        count = bisect(self._headings, element.start, key=lambda heading: heading[0])
        return self._headings[count - 1][1] if count else ""


def names_a_table(caption: str) -> bool:
    """Tables' captions have the same style as pictures', and may stand next to one."""
    return _TABLE_LABEL.match(caption) is not None
