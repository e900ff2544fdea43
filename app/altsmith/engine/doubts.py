"""The phrases of a caption that claim to have been read from the picture, and that nothing confirms."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from altsmith.engine.claims import Kind
from altsmith.engine.results import Doubt
from altsmith.patterns import QUOTATION, whole

if TYPE_CHECKING:  # the window imports this, and must not wait for numpy
    from altsmith.pictures.seen_text import SeenText

UNCONFIRMED_TEXT = "these words could not be confirmed in the picture"
UNCONFIRMED_NUMBER = "this number could not be confirmed in the picture"
MAYBE_MISREAD = "this word may be misread"
# Stored with drafts, and removal goes by them, so a wording that has been released must stay known.
REASONS: dict[Kind, str] = {
    "thing": "this may not be in the picture",
    "colour": "the colour may be wrong",
    "count": "the count may be wrong",
    "detail": "a detail may be wrong",
    "action": "the action may be wrong",
    "position": "the position may be wrong",
}

_SAID_WITHOUT_MARKS = (
    r"\b(?:(?:signs?|text|label|banner|it|that|which) (?:reads?|says?|reading|saying)|says|label?led|titled|the words?)"
    r":? (?!(?:are|is|in|on|with|of|and|at|to|by|something)\b)(?P<said>\w[\w'’-]*(?: (?:[A-Z][\w'’-]*|\d+))*)"
)
_NUMBER = r"(?<![\w.,:])(?!(?:[23]-?[Dd]|4x4|1\d\d0s|[2-9]0s)\b)(?P<number>[$€£]?[A-Za-z]*\d+(?:[.,:/]\d+)*\w*%?)"
_CLAIM = re.compile(rf"(?P<quotation>{QUOTATION.pattern})|{_SAID_WITHOUT_MARKS}|{_NUMBER}")


def find_doubts(text: str, confirmed: Sequence[str] = ()) -> tuple[Doubt, ...]:
    """`confirmed` is what the user supplied, and each phrase read in the picture. A claim must lie within one."""
    doubts = (
        Doubt(claim[kind], UNCONFIRMED_NUMBER if kind == "number" else UNCONFIRMED_TEXT)
        for kind, claim in unconfirmed(text, confirmed)
    )
    return tuple(dict.fromkeys(doubts))


def in_brief(doubts: Sequence[Doubt]) -> list[str]:
    """The words to say. A number inside a doubtful phrase is not said twice."""
    phrases = "\n".join(doubt.text for doubt in doubts if doubt.reason in REASONS.values())
    return [doubt.text for doubt in doubts if doubt.reason in REASONS.values() or not whole(doubt.text).search(phrases)]


def _core(word: str) -> str:
    return re.sub(r"^\W+|\W+$", "", word)


def misread(text: str, seen: "SeenText") -> tuple[Doubt, ...]:
    """The words of a transcript that OCR is not sure of."""
    quoted = set(re.split(r"[\s“”]", text.partition("“")[2]))
    by_core = {_core(word): word for word in sorted(quoted) if _core(word)}  # a label loses the symbols at its edges
    read = (word for line in seen.lines for word in line.unsure)
    unsure = filter(None, (word if word in quoted else by_core.get(_core(word)) for word in read))
    return tuple(Doubt(word, MAYBE_MISREAD) for word in dict.fromkeys(unsure))


def unconfirmed(text: str, confirmed: Sequence[str]) -> Iterator[tuple[str, re.Match[str]]]:
    """Each claim, with the name of the group that holds it."""
    known = f" {' | '.join(map(gist, confirmed))} "
    for claim in _CLAIM.finditer(text):
        kind = claim.lastgroup or ""
        if f" {gist(claim[kind]) or claim[kind]} " not in known:
            yield kind, claim


def gist(text: str) -> str:
    """Words and whole numbers, without case or punctuation: "3.5" confirms neither "35" nor "5"."""
    return " ".join(re.findall(r"\d+(?:[.,:/]\d+)+\w*|\w+|[$€£%]", text.casefold()))
