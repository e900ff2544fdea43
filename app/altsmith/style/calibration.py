"""Turns attributes into slider values that leave one another alone."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Self

from altsmith.errors import ModelError
from altsmith.paths import SHIPPED_MODEL
from altsmith.style.attributes import Attributes
from altsmith.style.scales import clamp, length_value


def _predictors(attributes: Attributes) -> tuple[float, float, float]:
    return 1.0, length_value(attributes.words), attributes.uniqueness


@dataclass(frozen=True)
class Residual:
    """What a regression on the first few predictors leaves, with the residuals that count as 0 and 1."""

    coefficients: Sequence[float]
    low: float
    high: float

    @classmethod
    def fit(cls, values: Sequence[float], captions: Sequence[Attributes], predictors: int) -> Self:
        import numpy as np  # only training fits

        known = np.array([_predictors(caption)[:predictors] for caption in captions])
        coefficients = np.linalg.lstsq(known, np.array(values), rcond=None)[0]
        # Percentiles, not extremes, so that the whole slider is usable.
        low, high = np.percentile(np.array(values) - known @ coefficients, [1, 99])
        return cls(coefficients.tolist(), float(low), float(max(high, low + 1e-6)))

    def slider(self, value: float, attributes: Attributes) -> float:
        expected = sum(weight * x for weight, x in zip(self.coefficients, _predictors(attributes), strict=False))
        return clamp((value - expected - self.low) / (self.high - self.low))


@dataclass(frozen=True)
class Calibration:
    vocabulary: Residual
    detail: Residual

    @classmethod
    def fit(cls, captions: Sequence[Attributes], *, decorrelate: bool = True) -> Self:
        """Uniqueness is regressed on length, and descriptiveness on both. Otherwise they are only scaled."""
        return cls(
            vocabulary=Residual.fit([c.uniqueness for c in captions], captions, 2 if decorrelate else 1),
            detail=Residual.fit([c.descriptiveness for c in captions], captions, 3 if decorrelate else 1),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored = json.loads(path.read_bytes())
            return cls(vocabulary=Residual(**stored["vocabulary"]), detail=Residual(**stored["detail"]))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"{path}: not a readable calibration ({error})") from error

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    def detail_of(self, attributes: Attributes) -> float:
        return self.detail.slider(attributes.descriptiveness, attributes)

    def vocabulary_of(self, attributes: Attributes) -> float:
        return self.vocabulary.slider(attributes.uniqueness, attributes)


@cache
def shipped_calibration() -> Calibration:
    return Calibration.load(SHIPPED_MODEL / "calibration.json")
