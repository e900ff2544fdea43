"""Whether a picture has shapes, and yet no sharp edge."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_Plane = NDArray[np.floating[Any]]

_SURVEY_PIXELS = 256 * 192  # lengths below are in its pixels, so the file's resolution does not matter
_TILE = 8
_MARGIN = 3  # keeps out a hairline frame
_DIRECTIONS = 8
_FAINT_CONTRAST = 24  # grey levels; keeps JPEG blocks from passing for edges
_NOISE_PEAK = 6  # in medians
_MOST_NOISE = 6  # grey levels; more than this is texture, such as grass
# Sharpness: an ordinary photo has about 0.4.
_OUT_OF_FOCUS = 0.05
_SMEARED = 0.04
# Depth of shapes, in grey levels: a gradient has none, and fog has little.
_FAINTEST_SHAPES = 3
_FAINTEST_SMEARS = 6


def is_blurred(image: Image.Image) -> bool:
    """Out of focus everywhere, or smeared one way by a shake. One sharp spot clears the picture."""
    scale = min(1.0, math.sqrt(_SURVEY_PIXELS / (image.width * image.height)))
    size = round(image.width * scale), round(image.height * scale)
    if min(size) < 6 * _TILE:  # an icon or a rule, too small to judge
        return False
    grey = image.convert("F").resize(size, Image.Resampling.HAMMING)
    sharpness = _sharpness(_smoothed(np.asarray(grey))[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN])
    shapes = np.percentile(_bends(_smoothed(np.asarray(grey.reduce(_TILE)))), 95, axis=(1, 2))
    if sharpness.max() < _OUT_OF_FOCUS:
        return bool(shapes.max() >= _FAINTEST_SHAPES)
    # Stripes and horizons have no edge one way either, but nor do they have shapes that way.
    softest = sharpness.argmin()
    return bool(sharpness[softest] < _SMEARED and shapes[softest] >= max(_FAINTEST_SMEARS, shapes.max() / 4))


def _sharpness(plane: _Plane) -> _Plane:
    """For each direction, the sharpest bend against the contrast around it, so that a faint edge counts too."""
    bends, inner = _bends(plane), plane[1:-1, 1:-1]
    noise = np.minimum(_NOISE_PEAK * np.median(bends[:, ::3, ::3], axis=(1, 2), keepdims=True), _MOST_NOISE)
    contrast = _highest_around(_tile_peaks(inner)) + _highest_around(_tile_peaks(-inner))
    tiles = (_tile_peaks(bends) - noise) / (contrast + _FAINT_CONTRAST)
    return np.sort(tiles.reshape(_DIRECTIONS, -1))[:, -2]  # the very sharpest tile may be a speck


def _smoothed(plane: _Plane) -> _Plane:
    rows = (plane[:-2] + 2 * plane[1:-1] + plane[2:]) / 4
    return (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) / 4


def _bends(plane: _Plane) -> _Plane:
    """[direction, row, column]: the size of the second derivative, which is large only beside an edge."""
    middle = plane[1:-1, 1:-1]
    across = plane[1:-1, :-2] + plane[1:-1, 2:] - 2 * middle
    down = plane[:-2, 1:-1] + plane[2:, 1:-1] - 2 * middle
    twist = (plane[:-2, :-2] + plane[2:, 2:] - plane[:-2, 2:] - plane[2:, :-2]) / 2
    angles = np.linspace(0, np.pi, _DIRECTIONS, endpoint=False, dtype=np.float32)[:, None, None]
    x, y = np.cos(angles), np.sin(angles)
    return np.asarray(np.abs(x * x * across + x * y * twist + y * y * down))


def _tile_peaks(planes: _Plane) -> _Plane:
    *others, height, width = planes.shape
    rows, columns = height // _TILE, width // _TILE
    bands = planes[..., : rows * _TILE, : columns * _TILE].reshape(*others, rows, _TILE, -1).max(axis=-2)
    return np.asarray(bands.reshape(*others, rows, columns, _TILE).max(axis=-1))


def _highest_around(tiles: _Plane) -> _Plane:
    neighbours = np.lib.stride_tricks.sliding_window_view(np.pad(tiles, 1, mode="edge"), (3, 3))
    return np.asarray(neighbours.max(axis=(2, 3)))
