"""The style that a user asks for."""

import html
import re
from dataclasses import dataclass, replace
from numbers import Integral, Real
from statistics import fmean, mode
from typing import Any, Self

from altsmith.errors import StyleError
from altsmith.style.attributes import TENSES, Tense, measure
from altsmith.style.calibration import Calibration, shipped_calibration
from altsmith.style.scales import LONGEST, MOST_NOUNS, SHORTEST

FEWEST_CHARACTERS = 10
MOST_CHARACTERS = 1_000_000
LONGEST_EXAMPLE = 20_000
_WRAPPERS = re.compile(
    r"""(?:<img\s(?:[^>]*\s)?)?alt\s*=\s*(?:"([^"]*)"|'([^']*)')[^<]*|!\[(.*)\]\([^)]*\)|["“]([^"“”]*)["”][.,;]?""",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Style:
    words: int = 20
    detail: float = 0.5
    """How much of the caption is nouns and adjectives, for its length."""
    vocabulary: float = 0.5
    """From common words to rare ones."""
    tense: Tense | None = None
    """`"none"` asks for no verb; `None` leaves it to the model."""
    nouns: int | None = None
    quality: float = 1.0
    max_chars: int | None = None

    def __post_init__(self) -> None:
        _require("words", self.words, Integral, SHORTEST, LONGEST)
        for name in ("detail", "vocabulary", "quality"):
            _require(name, getattr(self, name), Real, 0, 1)
        if self.nouns is not None:
            _require("nouns", self.nouns, Integral, 0, MOST_NOUNS)
        if self.max_chars is not None:
            _require("the character cap", self.max_chars, Integral, FEWEST_CHARACTERS, MOST_CHARACTERS)
        if self.tense is not None and self.tense not in TENSES:
            raise StyleError(f"tense must be one of {', '.join(TENSES)}, not {self.tense!r}")

    @classmethod
    def like(cls, *examples: str, calibration: Calibration | None = None) -> Self:
        """The style of one caption, or the mean of several. Only numbers are taken: an example lends no facts."""
        if not examples:
            raise StyleError("give at least one example")
        for example in examples:
            if len(example) > LONGEST_EXAMPLE:
                raise StyleError(f"an example may have at most {LONGEST_EXAMPLE:,} characters")
            if not any(character.isalpha() for character in _unwrapped(example)):
                raise StyleError(f"the example {example[:40]!r} has no words")
        calibration = calibration or shipped_calibration()
        measured = [measure(_unwrapped(example)) for example in examples]
        return cls(
            words=min(max(round(fmean(m.words for m in measured)), SHORTEST), LONGEST),
            detail=round(fmean(map(calibration.detail_of, measured)), 3),
            vocabulary=round(fmean(map(calibration.vocabulary_of, measured)), 3),
            tense=mode(m.tense for m in measured),
            nouns=min(round(fmean(m.nouns for m in measured)), MOST_NOUNS),
        )

    def resized(self, words: int) -> Self:
        """The same manner at another length. A noun count only makes sense for its length, so it follows."""
        nouns = self.nouns and min(max(round(self.nouns * words / self.words), 1), MOST_NOUNS)
        return replace(self, words=words, nouns=nouns)


def _unwrapped(example: str) -> str:
    """The caption itself, without the markup or the quotation marks that it was copied in."""
    example = example.removeprefix("\ufeff").strip()
    wrapped = _WRAPPERS.fullmatch(example)
    return html.unescape(wrapped[wrapped.lastindex or 0]) if wrapped else example


def _require(name: str, value: Any, kind: type, low: int, high: int) -> None:
    if isinstance(value, bool) or not (isinstance(value, kind) and low <= value <= high):  # type: ignore[operator]
        number = "a whole number" if kind is Integral else "a number"
        raise StyleError(f"{name} must be {number} from {low} to {high:,}, not {value!r}")
