"""The chance that each claim of a caption is wrong, and the phrases that are doubtful enough to mark."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from altsmith.engine.claims import Claim, claims
from altsmith.engine.doubts import REASONS, find_doubts, gist
from altsmith.engine.results import Doubt
from altsmith.engine.segments import Segment, segments
from altsmith.engine.signals import Signals


@dataclass(frozen=True)
class Risk:
    """Two logistic models, fitted by benchmarks/fit_doubts.py. With no weights, nothing is at risk."""

    first: Mapping[str, float] = field(default_factory=dict)
    second: Mapping[str, float] = field(default_factory=dict)
    """For a claim that has had the second look."""
    marked_from: float = 1.0
    """The chance at which a phrase is marked."""

    def chance(self, signals: Signals) -> float:
        weights = self.second if "backward" in signals else self.first
        if not (signals and weights):
            return 0.0
        return 1 / (1 + math.exp(-sum(weights.get(name, 0) * value for name, value in signals.items())))

    def chances(self, text: str, signals: Sequence[Signals], mention: str | None = None) -> dict[Claim, float]:
        """The mention is taken on trust. OCR clears nothing here: "No dogs" on a sign shows no dog."""
        supplied = set(gist(mention or "").split())

        def is_supplied(claim: Claim) -> bool:
            words = re.findall(r"\w+", text[claim.start : claim.end])
            known = [word for word in words if word.casefold() in supplied]
            return claim.kind != "position" and (known == words or any(word[0].isupper() for word in known))

        pairs = zip(claims(text), signals, strict=False)
        return {claim: 0.0 if is_supplied(claim) else self.chance(own) for claim, own in pairs}

    def doubts(
        self, text: str, signals: Sequence[Signals], mention: str | None = None, confirmed: Sequence[str] = ()
    ) -> tuple[Doubt, ...]:
        """In the caption's order, with the quotations and numbers that nothing confirms."""
        found = {doubt.text: doubt for doubt in find_doubts(text, confirmed)}
        for doubt, chance in phrases(text, self.chances(text, signals, mention)):
            if chance >= self.marked_from:
                found.setdefault(doubt.text, doubt)
        return tuple(sorted(found.values(), key=lambda doubt: text.find(doubt.text)))


def phrases(text: str, chances: Mapping[Claim, float]) -> Iterator[tuple[Doubt, float]]:
    """Each phrase as a doubt, with the chance that any of its claims is wrong."""
    for phrase, grouped in groupby(chances, lambda claim: claim.phrase):
        own = list(grouped)
        worst = max(own, key=lambda claim: chances[claim])
        # Removal follows the reason, so it must cover every claim that is nearly as doubtful.
        kinds = {claim.kind for claim in own if chances[claim] >= chances[worst] / 2}
        kind = "thing" if "thing" in kinds else worst.kind if len(kinds) == 1 else "detail"
        yield Doubt(_unique(text, phrase), REASONS[kind]), 1 - math.prod(1 - chances[claim] for claim in own)


def _unique(text: str, phrase: Segment) -> str:
    """A doubt is found again by its words, so it takes the words before it until they occur once."""
    earlier = [segment.start for segment in reversed(segments(text)) if segment.start <= phrase.start]
    options = [text[start : phrase.end] for start in (phrase.core, *earlier)]
    once = (words for words in options if len(re.findall(rf"(?<!\w){re.escape(words)}(?!\w)", text)) == 1)
    return next(once, options[0])
