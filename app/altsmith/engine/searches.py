"""Ways to choose the next token: the likeliest, a sample, or a beam."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from altsmith.engine.adapters import Floats
from altsmith.engine.drafts import Draft, Rules

Method = Literal["greedy", "sample", "beam"]

TEMPERATURE = 0.6
_CHOICES = 20
_LEAST_LIKELY = 2.5  # nats below the best token: further down, a sample is mostly invention


class Search(Protocol):
    method: Method
    drafts: list[Draft]
    width: int
    """The most drafts that it has at once."""

    def advance(self, rules: Rules, log_probabilities: Sequence[Floats]) -> None:
        """Takes one row for each draft that is not done, in order."""


def _best(scores: Floats, count: int) -> NDArray[np.intp]:
    plausible = np.flatnonzero(scores >= scores.max() - _LEAST_LIKELY)
    return plausible[np.argsort(-scores[plausible], kind="stable")[:count]]


class SinglePath:
    """Greedy, or with `random` a sample."""

    def __init__(self, start: Draft, random: np.random.Generator | None = None) -> None:
        self.method: Method = "sample" if random else "greedy"
        self.drafts, self.width, self._random = [start], 1, random

    def advance(self, rules: Rules, log_probabilities: Sequence[Floats]) -> None:
        (draft,), (row,) = self.drafts, log_probabilities
        scores = rules.scores(draft, row)
        choices = _best(scores, _CHOICES)
        noise = self._random.gumbel(size=_CHOICES)[: len(choices)] if self._random else 0
        token = int(choices[np.argmax(scores[choices] / TEMPERATURE + noise)])
        self.drafts = [rules.extend(draft, token, float(row[token]))]


class Beam:
    """Its drafts end up likeliest first. Each one that finishes narrows the beam."""

    def __init__(self, start: Draft, width: int) -> None:
        self.method: Method = "beam"
        self.drafts, self._totals, self.width = [start], [0.0], width

    def advance(self, rules: Rules, log_probabilities: Sequence[Floats]) -> None:
        kept = [(total, draft) for total, draft in zip(self._totals, self.drafts, strict=True) if draft.done]
        live = [(total, draft) for total, draft in zip(self._totals, self.drafts, strict=True) if not draft.done]
        options = []
        for (total, draft), row in zip(live, log_probabilities, strict=True):
            scores = rules.scores(draft, row)
            options += [(total + float(scores[t]), draft, int(t), float(row[t])) for t in _best(scores, self.width)]
        options.sort(key=lambda option: -option[0])
        for total, draft, token, log_probability in options[: self.width - len(kept)]:
            kept.append((total, rules.extend(draft, token, log_probability)))
        kept.sort(key=lambda entry: -fmean(entry[1].log_probabilities or [0]))
        self._totals, self.drafts = [total for total, _ in kept], [draft for _, draft in kept]
