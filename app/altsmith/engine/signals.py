"""What can be measured of each claim of a caption. `risk` turns the measures into a chance of being wrong."""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from statistics import fmean

import numpy as np

from altsmith.engine.adapters import Floats
from altsmith.engine.claims import Claim, claims
from altsmith.engine.prompt import Prompter
from altsmith.engine.results import Direction
from altsmith.engine.segments import is_plural

Signals = dict[str, float]

_MOST_SURPRISE = 10.0  # nats: a rare name is no likelier to be wrong than a merely unlikely word


def by_word(prompter: Prompter, tokens: Sequence[int], values: Floats) -> list[Floats]:
    return np.split(values, np.flatnonzero(prompter.starts_word[list(tokens)])[1:])


class Reading:
    """Values for the tokens of each word that the model wrote, looked up by the claims of the text that is shown."""

    def __init__(self, shown: str, written: str, words: Sequence[Floats]) -> None:
        self.shown = shown
        self._words: list[Sequence[Floats]] = []
        for change, start, end, first, last in SequenceMatcher(
            None, written.split(), shown.split(), False
        ).get_opcodes():
            for offset in range(last - first):
                self._words.append(
                    words[start + offset : start + offset + 1] if change == "equal" else words[start:end]
                )

    def of(self, claim: Claim) -> Floats:
        first, last = (self.shown.count(" ", 0, place) for place in (claim.start, claim.end))
        values = [word for words in self._words[first : last + 1] for word in words]
        return np.concatenate(values or [np.zeros(1, np.float32)])

    def surprise(self, claim: Claim) -> float:
        return math.sqrt(min(abs(float(self.of(claim).sum())), _MOST_SURPRISE))


def first_signals(forward: Reading, scan: Reading, direction: Direction, others: Sequence[str]) -> tuple[Signals, ...]:
    """Those that writing and ranking give for nothing. `others` are the other candidates."""
    text, said = forward.shown, [_stems(other) for other in others]

    def agreement(words: str) -> float:
        own = _stems(words)
        return fmean(len(own & other) / len(own) for other in said) if said and own else 0.5

    return tuple(
        {
            f"is_{claim.kind}": 1.0,
            "is_left_or_right": float(bool(_stems(text[claim.start : claim.end]) & {"left", "right"})),
            "written_backward": float(direction == "backward"),
            "lateness": math.log1p(text.count(" ", 0, claim.start)),
            "forward": forward.surprise(claim),
            "scan": float(scan.of(claim).mean()),
            "agreement_on_thing" if claim.kind == "thing" else "agreement": agreement(text[claim.start : claim.end]),
            "agreement_on_owner": agreement(claim.thing),
        }
        for claim in claims(text)
    )


def question_for(text: str, claim: Claim) -> str | None:
    """The base model's yes or no says little of a count, an action or a position."""
    is_many = is_plural(claim.thing)
    if claim.kind in ("colour", "detail"):
        return f"{'Are' if is_many else 'Is'} the {claim.thing} {text[claim.start : claim.end].lower()}?"
    if claim.kind == "thing":
        article = "an" if claim.thing[0] in "aeiou" else "a"
        return f"Are there {claim.thing}?" if is_many else f"Is there {article} {claim.thing}?"
    return None


def carried_over(text: str, signals: Sequence[Signals], changed: str) -> tuple[Signals, ...]:
    """For the claims of `changed`, each one's signals in `text`, which are empty where it had none."""
    old, new = ([(c.kind, each[c.start : c.end].lower()) for c in claims(each)] for each in (text, changed))
    carried: list[Signals] = [{} for _ in new]
    for start, first, count in SequenceMatcher(None, old[: len(signals)], new, False).get_matching_blocks():
        carried[first : first + count] = signals[start : start + count]
    return tuple(carried)


def _stems(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower().replace("gray", "grey"))
    return {re.sub(r"(?<=\w\w)(?:ing|es|ed|s|e)$", "", word) for word in words}
