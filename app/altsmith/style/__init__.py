"""A caption's style as numbers. The same code labels training captions, reads examples and judges candidates."""

from altsmith.style.attributes import TENSES, Attributes, Tense, measure
from altsmith.style.calibration import Calibration
from altsmith.style.scales import LONGEST, MOST_NOUNS, SHORTEST
from altsmith.style.value import Style

__all__ = ["LONGEST", "MOST_NOUNS", "SHORTEST", "TENSES", "Attributes", "Calibration", "Style", "Tense", "measure"]
