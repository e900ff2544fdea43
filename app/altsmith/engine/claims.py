"""The words of a caption that say something about the picture, each of which may be wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from altsmith.engine.segments import COLOUR, NUMBER, Segment, is_modifier, segments

Kind = Literal["thing", "colour", "count", "detail", "action", "position"]
MODIFIERS: tuple[Kind, ...] = "colour", "count", "detail"

_POSITION = re.compile(r"\b(?:behind|left|right|above|below|front|beside|next|towards?|under|beneath|over)\b", re.I)
_WORD = re.compile(r"\w+(?:[-'’./:,]\w+)*")


@dataclass(frozen=True)
class Claim:
    kind: Kind
    start: int
    end: int
    phrase: Segment
    thing: str
    """What it is said of, in lower case and without modifiers. For a thing, itself."""


@lru_cache(maxsize=1024)
def claims(text: str) -> tuple[Claim, ...]:
    found: list[Claim] = []
    subject = latest = ""
    for segment in segments(text):
        if segment.role == "thing":
            own = list(_of_thing(text, segment, subject))
            found += own
            latest = own[-1].thing
            subject = subject or latest
        elif segment.role == "action":
            is_main = not text[segment.start : segment.end].endswith(("ed", "ing"))
            found.append(Claim("action", segment.start, segment.end, segment, subject if is_main else latest))
        elif segment.role == "link" and _POSITION.search(text[segment.start : segment.end]):
            found.append(Claim("position", segment.start, segment.end, segment, latest))
        elif segment.role == "stop":
            subject = ""
    return tuple(found)


def _of_thing(text: str, segment: Segment, subject: str) -> Iterator[Claim]:
    words = [word for word in _WORD.finditer(text, segment.core, segment.end) if word[0] != "and"]
    nouns = len(words)
    is_said_of_subject = subject and segment.core == segment.start and is_modifier(words[-1][0])  # "The wall is red."
    if not is_said_of_subject:
        nouns -= 1
        while nouns and not is_modifier(words[nouns - 1][0]):
            nouns -= 1
    thing = text[words[nouns].start() : segment.end].lower() if nouns < len(words) else subject
    for word in words[:nouns]:
        yield Claim(_kind(word[0].lower()), *word.span(), segment, thing)
    if nouns < len(words):
        yield Claim("thing", words[nouns].start(), segment.end, segment, thing)


def _kind(modifier: str) -> Kind:
    return "colour" if re.fullmatch(COLOUR, modifier) else "count" if re.fullmatch(NUMBER, modifier) else "detail"
