"""Moving one control while the others stay, and measuring what the captions do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from altsmith.style import TENSES, Calibration, Style, measure

Values = NDArray[np.float64]

RESTING = Style(words=15)
FORMATS = {"words": ".1f", "detail": ".2f", "vocabulary": ".2f", "nouns": ".1f"}


@dataclass(frozen=True)
class Sweep:
    control: str
    values: Sequence[Any]

    @property
    def styles(self) -> list[Style]:
        return [replace(RESTING, **{self.control: value}) for value in self.values]


WORDS = Sweep("words", (6, 15, 30, 60))
DETAIL = Sweep("detail", (0.1, 0.5, 0.9))
VOCABULARY = Sweep("vocabulary", (0.1, 0.5, 0.9))
NOUNS = Sweep("nouns", (3, 5, 7))
TENSE = Sweep("tense", TENSES)


def measured(captions: Sequence[str], calibration: Calibration) -> dict[str, Values]:
    """Each caption's value for each control in FORMATS."""
    found = [measure(caption) for caption in captions]
    rows = [(a.words, calibration.detail_of(a), calibration.vocabulary_of(a), a.nouns) for a in found]
    return dict(zip(FORMATS, np.array(rows, float).T, strict=True))


def words_off(captions: Sequence[str], asked: int) -> Values:
    return np.array([abs(len(caption.split()) - asked) for caption in captions], float)
