"""A draft's doubts as the user edits it: where they still stand in the text, and the text without them."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from altsmith.engine.claims import MODIFIERS, claims
from altsmith.engine.cuts import is_detachable, removed, without_modifiers
from altsmith.engine.doubts import REASONS
from altsmith.engine.results import Doubt
from altsmith.patterns import QUOTATION, any_of, whole

_KINDS = {reason: MODIFIERS if kind == "detail" else (kind,) for kind, reason in REASONS.items()}
_SENTENCE_EDGE, _REACH = re.compile(r"(?<=[^\W_]{3}[.!?])\s+"), 2000
_WRITING = any_of("words? text number letters? inscription phrase")
_SAYS = any_of("reads? says? reading saying label?led titled numbered marked")
_LINK = any_of("of at in on for with by from to")
# What only introduces the words or places them, and would be left hanging.
_BEFORE = re.compile(
    rf"(?:,? (?:with |showing )?(?:the |a )?{_WRITING})?(?:,? (?:(?:that|which) )?{_SAYS})?[:,]? ?$", re.IGNORECASE
)
_AFTER = re.compile(r"^(?: (?:written|printed))? on it\b|^ (?:written|printed)\b")
_JOINED_BEFORE, _JOINED_AFTER = re.compile(r"(?:\b\w+[-–])+$"), re.compile(r"^(?:[-–]\w+)+")
_HANGING = re.compile(rf",? (?:{_LINK}|and)(?: (?:the|an?))?$")


@dataclass(frozen=True)
class Unsure:
    """A doubt, listed and dismissed as the checker's findings are."""

    doubt: Doubt
    is_dismissible: ClassVar[bool] = True

    @property
    def message(self) -> str:
        return f"{self.doubt.text} ({self.doubt.reason})."

    @property
    def key(self) -> str:
        return f"doubt:{self.doubt.text.casefold()}"


def spans(text: str, doubts: Iterable[Doubt]) -> list[tuple[int, int]]:
    return sorted(found.span() for doubt in doubts for found in whole(doubt.text).finditer(text))


def without(text: str, doubts: Sequence[Doubt]) -> str:
    claimed = [doubt for doubt in doubts if doubt.reason in _KINDS]
    for doubt in sorted(claimed, key=lambda doubt: spans(text, [doubt]), reverse=True):
        text = _without_claims(text, doubt)
    limit = len(text)
    for start, end in reversed(spans(text, [doubt for doubt in doubts if doubt not in claimed])):
        if end <= limit:
            text, limit = _cut(text, start, end)
    return text


def doubts_to_json(doubts: Iterable[Doubt]) -> list[dict[str, str]]:
    return [{"text": doubt.text, "reason": doubt.reason} for doubt in doubts]


def doubts_from_json(stored: str | None) -> tuple[Doubt, ...]:
    try:
        return tuple(Doubt(str(each["text"]), str(each["reason"])) for each in json.loads(stored or "[]"))
    except (TypeError, ValueError, KeyError, RecursionError):
        return ()


def _without_claims(text: str, doubt: Doubt) -> str:
    for start, end in reversed(spans(text, [doubt])):
        if text[start:end] == doubt.text:  # else it has gone with a later one
            # Only its sentence and those on either side matter, and a long text is slow to parse.
            earlier = [0, *(edge.end() for edge in _SENTENCE_EDGE.finditer(text, max(start - _REACH, 0), start))]
            later = [*(edge.start() for edge in _SENTENCE_EDGE.finditer(text, end, end + _REACH)), len(text)]
            first, last = earlier[-2:][0], later[:2][-1]
            text = text[:first] + _without_claim(text[first:last], start - first, end - first, doubt) + text[last:]
    return text


def _without_claim(text: str, start: int, end: int, doubt: Doubt) -> str:
    """A doubt of a colour takes only the colour. Words before its last phrase are there to tell it from a double."""
    touched = [claim for claim in claims(text) if start < claim.end and claim.start < end]
    if not touched:  # the user's edits have changed how the sentence reads
        return _cut(text, start, end)[0]
    own = [claim for claim in touched if claim.phrase == touched[-1].phrase]
    doubted = [claim for claim in own if claim.kind in _KINDS[doubt.reason]] or own
    modifiers = [claim for claim in doubted if is_detachable(text, claim)]
    is_of_modifiers = modifiers and doubted[-1].kind in MODIFIERS
    return without_modifiers(text, modifiers) if is_of_modifiers else removed(text, doubted[-1])


def _cut(text: str, start: int, end: int) -> tuple[str, int]:
    """With how much of the text's start is as it was."""
    if any(quoted.start() < start and end < quoted.end() for quoted in QUOTATION.finditer(text)):
        return f"{text[:start]}…{text[end:]}", start  # the rest of a quotation must not pass for all of it
    if text[start].isalnum():  # the rest of "3-storey" or "COVID-19" is no word
        start -= len(text[:start]) - len(_JOINED_BEFORE.sub("", text[:start]))
        end += len(text[end:]) - len(_JOINED_AFTER.sub("", text[end:]))
    before, after = _BEFORE.sub("", text[:start], count=1), _AFTER.sub("", text[end:])
    if text[:start].endswith(" number ") and re.match(rf" (?!(?:{_LINK}|and)\b)\w", after):
        before = text[:start].removesuffix(" number ")  # the article is that of the "number 7 shirt"
    if text[start:end].rstrip('"”').endswith(".") and re.match(r"$| [A-Z]", after):
        after = f".{after}"  # the sentence's full stop was inside the quotation
    if re.match(rf"$|[.,;!?]| {_LINK} ", after):
        before = _HANGING.sub("", before)
    if before and not before.endswith((".", "!", "?")):
        return before + after, len(before)
    after = after.lstrip(" .,;:")
    return f"{before} {after[:1].upper()}{after[1:]}".strip(), len(before)
