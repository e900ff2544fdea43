"""Sorts a data set's captions into short, middle and long references."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from altsmith.style import SHORTEST, Calibration, Style
from altsmith.training.data import CaptionedPicture

BAND_NAMES = "Short", "Middle", "Long"
_LONGEST_SHORT, _LONGEST_MIDDLE = 15, 35
_FEWEST_IN_A_SET = 3
_MOST_TO_MEASURE = 500

References = Mapping[Path, Sequence[str]]


@dataclass(frozen=True)
class Band:
    name: str
    references: References
    model_labelled: bool
    matched: Style
    """The references' median length, and their mean detail and vocabulary."""

    @property
    def plain(self) -> Style:
        return Style(words=self.matched.words)

    @property
    def origin(self) -> str:
        return "model-labelled" if self.model_labelled else "the data's own"


def find_bands(data: Sequence[CaptionedPicture], calibration: Calibration) -> list[Band]:
    """Those that have references, from short to long. A band never mixes the two origins."""
    bands = []
    for name in BAND_NAMES:
        own = {picture.path: texts for picture in data if (texts := _own(picture, name))}
        labelled = {picture.path: texts for picture in data if (texts := _of(picture.model_labelled.values(), name))}
        model_labelled = 2 * len(own) < len(labelled)
        if references := labelled if model_labelled else own:
            bands.append(Band(name, references, model_labelled, _style_of(references, calibration)))
    return bands


def _band_of(words: float) -> str:
    return BAND_NAMES[(words > _LONGEST_SHORT) + (words > _LONGEST_MIDDLE)]


def _of(captions: Iterable[str], band: str) -> list[str]:
    return [caption for caption in captions if _band_of(len(caption.split())) == band]


def _own(picture: CaptionedPicture, band: str) -> list[str]:
    """A set such as COCO's five stays whole, as published scores keep it."""
    if len(picture.human) < _FEWEST_IN_A_SET:
        return _of(picture.human, band)
    return list(picture.human) if _band_of(_median_words(picture.human)) == band else []


def _median_words(captions: Iterable[str]) -> float:
    return median(len(caption.split()) for caption in captions)


def _style_of(references: References, calibration: Calibration) -> Style:
    captions = [caption for texts in references.values() for caption in texts]
    mean = Style.like(*captions[:_MOST_TO_MEASURE], calibration=calibration)
    return Style(max(round(_median_words(captions)), SHORTEST), mean.detail, mean.vocabulary)
