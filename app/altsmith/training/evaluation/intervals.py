"""A mean over pictures, with its uncertainty."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

_RESAMPLES = 2000


@dataclass(frozen=True)
class Interval:
    """The mean, and the middle 95% of its bootstrap resamples."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        sample = np.fromiter(values, float)
        means = np.random.default_rng(0).choice(sample, (_RESAMPLES, len(sample))).mean(1)
        low, high = np.percentile(means, [2.5, 97.5])
        return cls(float(sample.mean()), float(low), float(high))

    def __format__(self, number_format: str) -> str:
        return f"{self.mean:{number_format}} ({self.low:{number_format}} to {self.high:{number_format}})"
