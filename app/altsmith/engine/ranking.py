"""Orders candidates by SCAN, less penalties for missing the style, for being unlikely, and for doubtful claims."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import Self

from altsmith.engine.context import terms_used
from altsmith.engine.doubts import find_doubts
from altsmith.engine.mentions import uses
from altsmith.engine.proposals import Proposal
from altsmith.engine.results import Candidate
from altsmith.engine.risk import Risk
from altsmith.engine.sentences import FUNCTION_WORDS
from altsmith.errors import ModelError
from altsmith.style import Calibration, Style, measure

# Wrong claims to be expected for each word, past which a caption is shortened.
TOO_DOUBTFUL = 0.1
_EXCESS = 5  # each one past that counts this many more times, so that a sound caption of the full length wins
_TYPICAL_WORDS = 15
_INSISTENCE = 10  # a slider at 0.1 or 0.9 counts five times as much as in the middle
_MISSED_MENTION = 2.0  # more than SCAN's whole range
_DOUBT = 0.2  # so that a doubtful caption is shown only when the others are far worse
_CONTEXT_TERM, _MOST_CONTEXT_TERMS = 0.03, 2  # enough to decide between near equals, and no more


@dataclass(frozen=True)
class Misses:
    """How far a caption is from a style. The same fields hold the weight of each."""

    words: float
    """As a share of the words asked for; `nouns` likewise."""
    detail: float
    vocabulary: float
    nouns: float
    tense: float

    @classmethod
    def of(cls, text: str, style: Style, calibration: Calibration) -> Self:
        found = measure(text)
        return cls(
            words=abs(found.words - style.words) / style.words,
            detail=abs(calibration.detail_of(found) - style.detail),
            vocabulary=abs(calibration.vocabulary_of(found) - style.vocabulary),
            nouns=0 if style.nouns is None else abs(found.nouns - style.nouns) / max(style.nouns, 1),
            tense=style.tense not in (None, found.tense),
        )

    def weighted(self, weights: "Misses") -> float:
        return float(sum(miss * getattr(weights, name) for name, miss in vars(self).items()))


@dataclass(frozen=True)
class Ranking:
    weights: Misses
    fluency_margin: float
    """The test of grammar: a candidate this many nats a token below the most fluent one is dropped."""
    unlikeliness: float = 0
    """The penalty for each such nat, within the margin."""
    disagreement: float = 0
    """The penalty for a caption none of whose content words is in any other."""
    wrongness: float = 0
    """The penalty for each wrong claim that `risk` expects."""
    risk: Risk = field(default_factory=Risk)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored = json.loads(path.read_bytes())
            return cls(Misses(**stored.pop("weights")), risk=Risk(**stored.pop("risk", {})), **stored)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModelError(f"{path}: not readable as ranking weights ({error})") from error

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    def fluent(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        best = max((proposal.fluency for proposal in proposals), default=0)
        return [proposal for proposal in proposals if proposal.fluency >= best - self.fluency_margin]

    def cost(
        self, proposal: Proposal, style: Style, calibration: Calibration, mention: str | None, confirmed: Sequence[str]
    ) -> float:
        """The penalties that depend on the caption alone."""
        weights = replace(
            self.weights,
            # As a share, length errors shrink with the root of the length, and would stop counting in a long caption.
            words=self.weights.words * (style.words / _TYPICAL_WORDS) ** 0.5,
            # Every adjective is a claim at risk, so the plainest caption would win however much detail was asked for.
            detail=self.weights.detail * (1 + _INSISTENCE * abs(style.detail - 0.5)),
            vocabulary=self.weights.vocabulary * (1 + _INSISTENCE * abs(style.vocabulary - 0.5)),
        )
        wrong = sum(self.risk.chances(proposal.text, proposal.signals, mention).values())
        excess = max(0, wrong - TOO_DOUBTFUL * len(proposal.text.split()))
        return (
            Misses.of(proposal.text, style, calibration).weighted(weights)
            + self.wrongness * (wrong + _EXCESS * excess)
            + _DOUBT * bool(find_doubts(proposal.text, confirmed))
        )

    def rank(
        self,
        proposals: Sequence[Proposal],
        style: Style,
        calibration: Calibration,
        mention: str | None = None,
        terms: frozenset[str] = frozenset(),
        confirmed: Sequence[str] = (),
    ) -> list[Candidate]:
        # A name is an unlikely word, so captions that use it are tested only against each other.
        using = [proposal for proposal in proposals if uses(proposal.text, mention)]
        others = [proposal for proposal in proposals if proposal not in using]
        candidates: dict[str, Candidate] = {}
        for group, penalty in (using, 0.0), (others, _MISSED_MENTION):
            best = max((proposal.fluency for proposal in group), default=0)
            for proposal in self.fluent(group):
                score = (
                    proposal.scan
                    - penalty
                    - self.cost(proposal, style, calibration, mention, confirmed)
                    - self.unlikeliness * (best - proposal.fluency)
                    - self.disagreement * _disagreement(proposal, proposals)
                    + _CONTEXT_TERM * min(terms_used(proposal.text, terms), _MOST_CONTEXT_TERMS)
                )
                doubts = self.risk.doubts(proposal.text, proposal.signals, mention, confirmed)
                candidate = Candidate(proposal.text, proposal.direction, proposal.scan, score, doubts)
                candidates.setdefault(proposal.text.casefold(), candidate)
        return sorted(candidates.values(), key=lambda candidate: -candidate.score)


def _disagreement(proposal: Proposal, proposals: Sequence[Proposal]) -> float:
    """The share of its content words that another candidate lacks. What only one of them says is often invented."""
    own = _content_words(proposal.text)
    others = [_content_words(other.text) for other in proposals if other is not proposal]
    return fmean(len(own - other) / len(own) for other in others) if own and others else 0


def _content_words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold())) - FUNCTION_WORDS
