"""Takes a claim out of a caption, with whatever leans on it, leaving whole sentences that say nothing new."""

import re
from collections.abc import Sequence

from altsmith.engine.claims import MODIFIERS, Claim
from altsmith.engine.clauses import Clauses
from altsmith.engine.segments import COLOUR, NUMBER, SPOKEN_VOWEL, Segment, is_plural, segments
from altsmith.engine.sentences import is_whole
from altsmith.patterns import any_of
from altsmith.people.guesses import PERSON

_CREATURE = any_of("horse bear dog cat duck bird cow elephant giraffe lion fish sheep man woman person child flower")
# Without the modifier it would be another thing: a dog, a bear, a hundred.
_MAKES_THE_THING = re.compile(
    any_of("hot stuffed fake artificial miniature remote double polar french inflatable carved painted")
    + rf"\b|orange juice|high chair|green beans?|(?:wooden|plastic|rubber|bronze|golden) {_CREATURE}"
    + rf"|{NUMBER} (?:hundred|thousand|dozen|or)\b",
    re.IGNORECASE,
)
_SAYS_NOTHING_ALONE = re.compile(r"\b(?:hair|eyes?|head|neck|face|ears?|nose|skin|fur|ones?)$")
# After one of these, fewer words claim more: "no parked cars" is not "no cars".
_HEDGE = re.compile(r"\b(?:no|not|without|almost|nearly|partly|partially|barely|half)\b", re.IGNORECASE)
_SHADE = rf"(?:(?:dark|light|pale|bright|deep|lime) )?{COLOUR}"
_COLOURS = re.compile(rf"\b{_SHADE}(?:(?:,? and|,)? {_SHADE})*(?= )", re.IGNORECASE)
_LEANS_BACK = re.compile(r"\s(?:It|Its|They|Their|He|His|She|Her|One|The other|Both)\b")
_PRONOUN = re.compile(r"\b(?:it|its|they|them)\b")
_NAMES_A_PART = re.compile(r",? (?:with|in|wearing|and)\b")
_NAME_OR_NUMBER = re.compile(r"[\w,] (?!T-|TV\b)[A-Z\d]")
_MOST_WORDS_REMOVED = 12


def cut(text: str, claim: Claim) -> str | None:
    """None where the sentence cannot do without it."""
    if is_detachable(text, claim):
        return without_modifiers(text, [claim])
    span = _span(text, claim)
    return text[: span[0]] + text[span[1] :] if span else None


def removed(text: str, claim: Claim) -> str:
    """As `cut`, for text that the user may have added to. The claim is left vague where a cut would take too much."""
    if is_detachable(text, claim):
        return without_modifiers(text, [claim])
    before, after = text[: claim.phrase.start], text[claim.phrase.end :]
    if span := _span(text, claim):
        besides = f"{before[span[0] :]}x{text[claim.phrase.end : span[1]]}"
        if len(besides.split()) <= _MOST_WORDS_REMOVED and not _NAME_OR_NUMBER.search(besides):
            return text[: span[0]] + text[span[1] :]
    if claim.kind in ("action", "position") or (claim.kind in MODIFIERS and claim.end == claim.phrase.end):
        before = re.sub(r"\b(?:is|are|was|were) $", "", before)
        takes_object = any(following.role == "thing" for following in segments(after)[:1])
        return f"{before}with{after}" if takes_object else (before.rstrip(" ") + after).lstrip()
    is_person, is_first = PERSON.fullmatch(claim.thing), not before or text[claim.phrase.start].isupper()
    vague = "someone" if is_person else "something"
    if is_first and is_plural(claim.thing):
        vague = "people" if is_person else "things"
    return before + (vague.title() if is_first else vague) + after


def is_detachable(text: str, claim: Claim) -> bool:
    """Whether it is a modifier that can go and leave the rest of its phrase as true as it was."""
    if claim.kind not in MODIFIERS or claim.end == claim.phrase.end:
        return False
    sentence, _ = _sentence_of(text, claim.phrase)
    is_name = text[claim.start].isupper() and claim.start > sentence[0].start
    return not (
        is_name
        or _MAKES_THE_THING.match(text, claim.start)
        or _SAYS_NOTHING_ALONE.search(claim.thing)
        or _HEDGE.search(text, sentence[0].start, claim.phrase.end)
        or re.search(rf"\b{NUMBER} or $", text[: claim.start], re.IGNORECASE)
    )


def without_modifiers(text: str, modifiers: Sequence[Claim]) -> str:
    """They are of one phrase. Colours go together, as half of "black and white" would be a claim of its own."""
    phrase = modifiers[0].phrase
    runs = [run.span() for run in _COLOURS.finditer(text, phrase.core, phrase.end)]
    spans = {next((run for run in runs if run[0] <= c.start < run[1]), (c.start, c.end)) for c in modifiers}
    for start, end in sorted(spans, reverse=True):
        before, after = text[:start], re.sub(r"^(?:,? and|,)? ", "", text[end:])
        if start > phrase.core:
            before = re.sub(r"(?:,? and|,) $", " ", before)
        if start == phrase.start and text[start:end].lower() == "one":
            before += "A " if text[start].isupper() else "a "
        elif start == phrase.start and text[start].isupper():
            after = after[:1].upper() + after[1:]
        text = re.sub(r"\b([Aa])n? $", r"\1n " if SPOKEN_VOWEL.match(after) else r"\1 ", before) + after
    return text


def _span(text: str, claim: Claim) -> tuple[int, int] | None:
    sentence, stop = _sentence_of(text, claim.phrase)
    opening, leans_back = sentence[0].start, _LEANS_BACK.match(text, stop)
    span = Clauses(text, sentence).dispensable(sentence.index(claim.phrase))
    if span and not _HEDGE.search(text, opening, span[0]):
        # A pronoun for what goes would pass to something else. It seldom stands for clothes or parts.
        may_be_meant = text[span[0]] in " ," and not _NAMES_A_PART.match(text, span[0])
        if may_be_meant and (leans_back or _PRONOUN.search(text, span[1], stop)):
            return None if leans_back else (span[0], sentence[-1].end)
        return span
    if is_whole(earlier := text[:opening].strip().rpartition("\n")[2]):
        return text.rindex(earlier, 0, opening) + len(earlier), len(text) if leans_back else stop
    return None


def _sentence_of(text: str, part: Segment) -> tuple[list[Segment], int]:
    """Its parts without the full stop, and where it ends."""
    sentence: list[Segment] = []
    for segment in segments(text):
        if segment.role != "stop":
            sentence.append(segment)
        elif part in sentence:
            return sentence, segment.end
        else:
            sentence = []
    return sentence, len(text)
