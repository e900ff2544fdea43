"""Reads the text in a picture, at little cost when there is none."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from altsmith.pictures.ink import Ink, near_ink
from altsmith.pictures.ocr_models import OcrModels, Quad
from altsmith.pictures.picture import Picture
from altsmith.pictures.reading_order import in_reading_order
from altsmith.pictures.seen_text import Line, SeenText

MOST_LINES = 300
_GLANCE_PIXELS, _CLOSE_PIXELS = 130_000, 1_000_000
_SMALL_PRINT = 16  # pixels high at a glance; where there is some, there may be smaller
_MARGIN = 16
_ALL_TEXT_INK = 0.9
_PAGE_WORDS, _PAGE_AREA = 40, 0.2


class TextReader:
    def __init__(self) -> None:
        self._models = OcrModels()

    def read(self, picture: Picture, each_line: Callable[[], None] = lambda: None) -> SeenText:
        """`each_line` may raise to stop the reading."""
        image, ink = picture.image, Ink(picture.image)
        quads = self._find_in_graphic(image, ink) if ink.is_graphic else self._find_in_photo(image)
        quads = sorted(quads, key=lambda quad: -math.prod(_sides(quad)))[:MOST_LINES]
        slant, lines, written = _slant(quads), [], []
        for quad, (text, unsure) in zip(quads, self._models.recognise(image, quads), strict=True):
            each_line()
            width, height = _sides(quad)
            if text or width > 3 * height:  # what is neither readable nor shaped like a line is an icon
                lines.append(_line(text, unsure, quad, slant, image.size))
                written.append(quad)
        pixels = image.width * image.height
        if ink.is_graphic:
            is_all_text = ink.share_within(written) >= _ALL_TEXT_INK
        else:
            words = sum(len(line.text.split()) for line in lines if line.text.count(" ") >= 3)
            is_all_text = words >= _PAGE_WORDS and sum(line.area for line in lines) >= _PAGE_AREA * pixels
        is_all_text &= len(lines) >= 3 or any(line.text for line in lines)
        return SeenText(tuple(in_reading_order(lines)), pixels, ink.is_graphic, is_all_text)

    def _find_in_photo(self, image: Image.Image) -> list[Quad]:
        glance = _scale(image, _GLANCE_PIXELS)
        quads = self._models.detect(image, glance)
        if glance < 1 and any(min(_sides(quad)) * glance < _SMALL_PRINT for quad in quads):
            return self._models.detect(image, _scale(image, _CLOSE_PIXELS))
        return quads

    def _find_in_graphic(self, image: Image.Image, ink: Ink) -> list[Quad]:
        """With no glance, which would miss a screen's small print.

        The detector also misses text that touches the edge, and a few small words on a large empty ground.
        """
        padded = ImageOps.expand(image, _MARGIN, ink.paper)
        columns, rows = near_ink(padded, ink.paper)
        if not len(rows):
            return []
        packed = Image.fromarray(np.asarray(padded)[rows][:, columns])
        quads = self._models.detect(packed, _scale(packed, _CLOSE_PIXELS))
        return [np.stack([_at(columns, q[:, 0]), _at(rows, q[:, 1])], 1) - _MARGIN for q in quads]


def _at(kept: NDArray[np.intp], places: NDArray[np.float32]) -> NDArray[np.float32]:
    return kept.take(places.round().astype(int), mode="clip").astype(np.float32)


def _scale(image: Image.Image, pixels: int) -> float:
    return min(1, math.sqrt(pixels / (image.width * image.height)))


def _sides(quad: Quad) -> tuple[float, float]:
    return math.dist(quad[0], quad[1]), math.dist(quad[0], quad[3])


def _slant(quads: list[Quad]) -> float:
    tops = [quad[1] - quad[0] for quad in quads if _sides(quad)[0] > 3 * _sides(quad)[1]]
    return float(np.median([math.atan2(y, x) for x, y in tops])) if tops else 0


def _line(text: str, unsure: tuple[str, ...], quad: Quad, slant: float, size: tuple[int, int]) -> Line:
    (x, y), (width, height) = quad.mean(0).tolist(), _sides(quad)
    x, y = x * math.cos(slant) + y * math.sin(slant), y * math.cos(slant) - x * math.sin(slant)
    is_cut_off = bool(quad[:, 0].min() <= 1 or quad[:, 0].max() >= size[0] - 3)
    return Line(text, x - width / 2, y - height / 2, width, height, unsure, is_cut_off)
