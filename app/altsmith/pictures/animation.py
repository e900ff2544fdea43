"""The frame that stands for an animation."""

import itertools

import numpy as np
from PIL import Image, ImageSequence

from altsmith.pictures.normalising import normalised

# The further images of a TIFF, HEIC or MPO are pages, views or gain maps.
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")
_MAX_FRAMES = 120
_MAX_SURVEYED_PIXELS = 50_000_000
_SURVEY_SIDE = 96


def seek_telling_frame(image: Image.Image) -> None:
    """Stay on the first frame, unless a later one shows over twice as much: many animations open on an empty stage."""
    frame_count = min(_MAX_FRAMES, _MAX_SURVEYED_PIXELS // (image.width * image.height))
    if image.format not in _ANIMATED_FORMATS or frame_count < 2 or not getattr(image, "is_animated", False):
        return
    details = [_detail(frame) for frame in itertools.islice(ImageSequence.Iterator(image), frame_count)]
    image.seek(0)
    if max(details) > 2 * details[0]:
        image.seek(details.index(max(details)))


def _detail(frame: Image.Image) -> float:
    frame.load()
    pixels = np.asarray(normalised(frame, _SURVEY_SIDE, stored_size=frame.size).image, dtype=int)
    return float(abs(np.diff(pixels, axis=0)).sum() + abs(np.diff(pixels, axis=1)).sum())
