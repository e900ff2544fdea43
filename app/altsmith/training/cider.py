"""CIDEr-D times 100, for one caption at a time: training needs that, with word weights fixed beforehand."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

_WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*")
_ORDERS = range(1, 5)
_LENGTH_SIGMA = 6

Gram = tuple[str, ...]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _grams(words: list[str]) -> Counter[Gram]:
    return Counter(tuple(words[at : at + order]) for order in _ORDERS for at in range(len(words) - order + 1))


@dataclass(frozen=True)
class _Vector:
    weights: dict[Gram, float]
    norms: dict[int, float]
    words: int

    def similarity(self, reference: "_Vector") -> float:
        overlap = sum(
            min(weight, theirs) * theirs / (self.norms[len(gram)] * reference.norms[len(gram)])
            for gram, weight in self.weights.items()
            if (theirs := reference.weights.get(gram))
        )
        return 1000 * overlap / len(_ORDERS) * math.exp(-((self.words - reference.words) ** 2) / (2 * _LENGTH_SIGMA**2))


class Cider:
    def __init__(self, reference_sets: Sequence[Sequence[str]]) -> None:
        """One set of captions a picture. A phrase counts for less the more pictures it is used for."""
        self._pictures_with: Counter[Gram] = Counter()
        for references in reference_sets:
            self._pictures_with.update({gram for text in references for gram in _grams(words_of(text))})
        self._pictures = max(len(reference_sets), 1)

    def score(self, text: str, references: Sequence[str]) -> float:
        vector = self._vector(text)
        return sum(vector.similarity(self._vector(reference)) for reference in references) / len(references)

    def each_against_the_others(self, texts: Sequence[str]) -> list[float]:
        vectors = [self._vector(text) for text in texts]
        return [sum(a.similarity(b) for b in vectors if b is not a) / (len(texts) - 1) for a in vectors]

    def _vector(self, text: str) -> _Vector:
        words = words_of(text)
        weights = {
            gram: count * math.log(self._pictures / self._pictures_with.get(gram, 1))
            for gram, count in _grams(words).items()
        }
        norms = {order: math.hypot(*(w for gram, w in weights.items() if len(gram) == order)) or 1 for order in _ORDERS}
        return _Vector(weights, norms, len(words))
