"""The pictures whose captions are checked for wrong claims, and the labels that say which phrases are wrong."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from altsmith.engine.brief import Brief
from altsmith.engine.proposals import Proposal, gather
from altsmith.engine.ranking import Ranking
from altsmith.engine.writer import EncodedPicture, Writer
from altsmith.style import Calibration, Style
from altsmith.training.data import CaptionedPicture, read_dataset
from common import reporting_photos, tuning_photos

LABELS = Path(__file__).with_name("truth_labels.jsonl")
LENGTHS = 10, 20, 45
_REPORTED_COCO = 90
# Of each source's photos, the first so many are reported on and the last so many are tuned on.
_PHOTOS = {"coco-crop": (25, 30), "open": (25, 25), "wikipedia": (10, 10)}

Labels = dict[tuple[str, str], list[list[int]]]
"""For a picture's id and a caption, where each wrong claim starts and ends."""


def _photos(data: Path, source: str) -> list[CaptionedPicture]:
    return [picture for picture in read_dataset(data, print) if (picture.source, picture.kind) == (source, "photo")]


def reporting_pictures(data: Path) -> list[CaptionedPicture]:
    """150 photos, and all 50 pictures of the other kinds."""
    others = [picture for picture in read_dataset(data, print) if picture.kind != "photo"]
    photos = [photo for source, (count, _) in _PHOTOS.items() for photo in _photos(data, source)[:count]]
    return [*reporting_photos(data)[-_REPORTED_COCO:], *photos, *others]


def tuning_pictures(data: Path) -> list[CaptionedPicture]:
    photos = [photo for source, (_, count) in _PHOTOS.items() for photo in _photos(data, source)[-count:]]
    return [*tuning_photos(data), *photos]


def read_labels() -> Labels:
    rows = map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())
    return {(row["id"], row["text"]): row["wrong"] for row in rows}


def overlaps(span: Sequence[int], others: Iterable[Sequence[int]]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def unchecked(writer: Writer, picture: EncodedPicture, words: int) -> list[Proposal]:
    """What the captioners alone propose: no OCR, no rewording of people, no cuts."""
    return gather(writer, picture, Style(words=words), brief=Brief(people="as-seen"))[1]


def ranked_unchecked(ranking: Ranking, calibration: Calibration, proposals: list[Proposal], words: int) -> list[str]:
    """Ranked with nothing doubted."""
    trusted = [proposal.text for proposal in proposals]
    ranked = replace(ranking, wrongness=0).rank(proposals, Style(words=words), calibration, confirmed=trusted)
    return [candidate.text for candidate in ranked]
