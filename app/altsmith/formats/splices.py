"""Changes to a text, and the way back from a text derived from it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, kept_from = [], 0
    for splice in sorted(splices):
        pieces += [text[kept_from : splice.start], splice.text]
        kept_from = splice.end
    return "".join([*pieces, text[kept_from:]])


class Origins:
    """Where the characters of a derived text stand in its original."""

    def __init__(self) -> None:
        self._derived = [0]
        self._original = [0]

    def align(self, derived: int, original: int) -> None:
        """From here to the next alignment the two texts run side by side. Call in rising order."""
        self._derived.append(derived)
        self._original.append(original)

    def offset(self, derived: int) -> int:
        run = bisect_right(self._derived, derived) - 1
        return self._original[run] + derived - self._derived[run]

    def splices(self, splices: Iterable[Splice]) -> list[Splice]:
        return [Splice(self.offset(start), self.offset(end), text) for start, end, text in splices]


def with_unix_line_ends(text: str) -> tuple[str, Origins]:
    """The text as parsers count it."""
    origins = Origins()
    for dropped, line_end in enumerate(re.finditer("\r\n", text), 1):
        origins.align(line_end.end() - dropped, line_end.end())
    return text.replace("\r\n", "\n").replace("\r", "\n"), origins


class Lines:
    def __init__(self, text: str) -> None:
        self.starts = [0, *(line_end.end() for line_end in re.finditer("\n", text)), len(text) + 1]

    def number(self, offset: int) -> int:
        return bisect_right(self.starts, offset)
