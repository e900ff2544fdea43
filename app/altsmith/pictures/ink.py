"""Whether a picture is made of flat colours, and how much of what is drawn on it is text."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw

_SIDE = 384
_GRAPHIC_SHARE, _GRAPHIC_COLOURS = 0.6, 3
_INK_CONTRAST = 40
_FAINT_CONTRAST = 12
_BLANK_KEPT = 48  # pixels on each side of the ink


class Ink:
    def __init__(self, image: Image.Image) -> None:
        # Picked and not averaged, so that thin strokes keep their colour.
        self._sample = np.asarray(image.resize((_SIDE, _SIDE), Image.Resampling.NEAREST)).astype(np.int16)
        self._scale = _SIDE / np.array(image.size)
        colours = (self._sample // 16) @ np.array([256, 16, 1])
        counts = np.bincount(colours.ravel())
        self.is_graphic = bool(np.sort(counts)[-_GRAPHIC_COLOURS:].sum() >= _GRAPHIC_SHARE * _SIDE**2)
        self.paper = tuple(int(level) for level in self._sample[colours == counts.argmax()].mean(0))

    def share_within(self, quads: Iterable[NDArray[np.float32]]) -> float:
        boxes = Image.new("1", (_SIDE, _SIDE))
        for quad in quads:
            ImageDraw.Draw(boxes).polygon((quad * self._scale).ravel().tolist(), fill=1)
        ink = np.abs(self._sample - self.paper).max(-1) > _INK_CONTRAST
        return float((ink & np.asarray(boxes)).sum() / max(ink.sum(), 1))


def near_ink(image: Image.Image, paper: tuple[int, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The columns and the rows that are not deep inside an empty band."""
    ink = np.asarray(ImageChops.difference(image, Image.new("RGB", image.size, paper)).convert("L")) > _FAINT_CONTRAST
    return _near(ink.max(0)), _near(ink.max(1))


def _near(inked: NDArray[np.bool_]) -> NDArray[np.intp]:
    return np.flatnonzero(np.convolve(inked, np.ones(2 * _BLANK_KEPT + 1))[_BLANK_KEPT:-_BLANK_KEPT])
