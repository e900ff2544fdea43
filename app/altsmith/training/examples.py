"""Turns captions into what a captioner learns from: a request, and the text that answers it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from altsmith.engine.prompt import Request
from altsmith.style import Calibration, measure
from altsmith.style.attributes import QUOTED, tagged
from altsmith.training.cider import Cider
from altsmith.training.data import CaptionedPicture

# A picture's captions share a row, and attention costs the square of its length.
MOST_WORDS_A_VISIT = 250
MOST_CAPTIONS_A_VISIT = 12
FEWEST_TO_RANK = 3
# The whole range, or quality would come to mean the unranked captions' manner and not agreement.
UNRANKED_QUALITY = (0.0, 1.0)

# How often each control is left unset, so that it is optional later.
_UNSET = {"detail": 0.08, "vocabulary": 0.08, "quality": 0.1, "nouns": 0.7, "tense": 0.55}
_ALL_UNSET = 0.08
_MENTION_NAME, _MENTION_QUOTE, _MENTION_NOUN = 0.06, 0.6, 0.12
_SUBJECT = re.compile(r"^(?:A|An|The) (?:young |little |old )?(?:man|woman|boy|girl|person|child|dog|cat)(?= )")
_NAMES = (
    *("Amara", "Ben", "Carmen", "Dev", "Elif", "Farid", "Grace", "Hiro", "Ines", "Jonas", "Kofi", "Lena"),
    *("Mateo", "Noor", "Olga", "Priya", "Quinn", "Rosa", "Sam", "Tomasz", "Uma", "Wei", "Yusuf", "Zoe"),
)


@dataclass(frozen=True)
class Example:
    request: Request
    text: str


def as_sentence(caption: str) -> str:
    """With a capital and a full stop, which is how the engine tells a whole caption from one that was cut off."""
    text = re.sub(r" ([.,])(?= |$)", r"\1", caption.lower() if caption.isupper() else caption).rstrip(",;: ")
    text = re.sub(r"…$", ".", text)
    return text[:1].upper() + text[1:] + ("" if text.rstrip("\"”’'").endswith((".", "!", "?")) else ".")


class Labeller:
    def __init__(self, pictures: Sequence[CaptionedPicture], calibration: Calibration) -> None:
        self._pictures, self._calibration = pictures, calibration

    @cached_property
    def cider(self) -> Cider:
        by_people = [picture.human for picture in self._pictures if picture.human]
        return Cider(by_people or [picture.captions for picture in self._pictures])

    def request_for(self, text: str, quality: float | None = None) -> Request:
        """The request that `text` answers exactly."""
        measured = measure(text)
        detail, vocabulary = self._calibration.detail_of(measured), self._calibration.vocabulary_of(measured)
        return Request(measured.words, detail, vocabulary, quality, measured.nouns, measured.tense)

    def examples(self, picture: CaptionedPicture, chance: Random) -> list[Example]:
        """The picture's captions, or as many as one visit takes."""
        qualities = self.ranks(picture)
        qualities += [chance.uniform(*UNRANKED_QUALITY) for _ in picture.captions[len(qualities) :]]
        captions = list(zip(map(as_sentence, picture.captions), qualities, strict=True))
        examples, words = [], 0
        for text, quality in chance.sample(captions, min(len(captions), MOST_CAPTIONS_A_VISIT)):
            words += len(text.split())
            if words <= MOST_WORDS_A_VISIT:
                examples.append(_with_mention(partly_unset(self.request_for(text, quality), chance), text, chance))
        return examples

    def ranks(self, picture: CaptionedPicture) -> list[float]:
        """Each person's caption's CIDEr against the picture's others, as its rank in the data from 0 to 1."""
        everyone = self._all_agreements
        return [
            (bisect_left(everyone, score) + bisect_right(everyone, score)) / 2 / len(everyone)
            for score in self._agreements(picture)
        ]

    def _agreements(self, picture: CaptionedPicture) -> list[float]:
        return self.cider.each_against_the_others(picture.human) if len(picture.human) >= FEWEST_TO_RANK else []

    @cached_property
    def _all_agreements(self) -> list[float]:
        return sorted(score for picture in self._pictures for score in self._agreements(picture))


def partly_unset(request: Request, chance: Random, keep: str = "") -> Request:
    unset: dict[str, Any] = {name: None for name, share in _UNSET.items() if chance.random() < share and name != keep}
    if chance.random() < _ALL_UNSET:
        unset.update(detail=None, vocabulary=None, nouns=None, tense=None)
    return replace(request, **unset)


def _with_mention(request: Request, text: str, chance: Random) -> Example:
    """Some examples ask for a name, a quotation or a noun."""
    if _SUBJECT.match(text) and chance.random() < _MENTION_NAME:
        name = chance.choice(_NAMES)
        named = _SUBJECT.sub(name, text)
        return Example(replace(request, mention=name, words=len(named.split())), named)
    quotes = QUOTED.findall(text)
    if chance.random() < (_MENTION_QUOTE if quotes else _MENTION_NOUN):
        phrases = quotes or sorted({word for word, pos in tagged(text) if pos.startswith("NN") and len(word) > 3})
        chosen = chance.sample(phrases, min(len(phrases), chance.choice([1, 1, 2, 3])))
        request = replace(request, mention=", ".join(chosen) or None)
    return Example(request, text)
