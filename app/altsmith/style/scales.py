"""Counts on the 0..1 scales that the model was trained with."""

import math

SHORTEST, LONGEST = 2, 120
MOST_NOUNS = 40


def clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def length_value(words: int) -> float:
    return clamp(math.log(max(words, 1) / SHORTEST) / math.log(LONGEST / SHORTEST))


def nouns_value(nouns: int) -> float:
    return clamp(math.log1p(nouns) / math.log1p(MOST_NOUNS))
