"""Pictures with nothing to describe, for which a model would invent a scene. In doubt, a picture has no flaw."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from altsmith.pictures.blur import is_blurred
from altsmith.pictures.picture import Picture

Flaw = Literal["blank", "dark", "blurred"]

_GLANCE_PIXELS = 96 * 96
_CLOSE_PIXELS = 1024 * 768  # a short word on a large screen is still a mark at this size
# Levels are out of 255.
_NEARLY_BLACK = 40
_LIGHT = 64
_FEWEST_LIGHT_PIXELS = 8  # fewer are a sensor's hot pixels
_ONE_COLOUR = 2
_UNEVEN_LIGHT = 48
_FAINTEST_SKY = 12
_NOISE_PEAK = 16  # of one colour, in median deviations of the grey
_ABOVE_SPECKLE = 1.8


class _Scale(NamedTuple):
    cell: int
    """Pixels averaged, each way."""
    faintest_mark: float
    strongest_speckle: float
    faintest_texture: float


_SCALES = _Scale(1, 12, 42, 12), _Scale(3, 7, 14, 3), _Scale(9, 5, 7, 2.2)


def find_flaw(picture: Picture) -> Flaw | None:
    close = _within(picture.image, _CLOSE_PIXELS)
    glance = np.asarray(_within(close, _GLANCE_PIXELS), dtype=np.float32)
    spread = float(np.ptp(glance, axis=(0, 1)).max())
    if glance.max() <= _NEARLY_BLACK and not _has_lights(close):
        return "blank" if np.ptp(np.asarray(close), axis=(0, 1)).max() <= _ONE_COLOUR else "dark"
    if spread >= _FAINTEST_SKY and _is_sky(glance):
        return None
    if spread <= _UNEVEN_LIGHT and not _has_marks(close):
        return "blank"
    return "blurred" if is_blurred(close) else None


def _within(image: Image.Image, pixels: int) -> Image.Image:
    """By area, so that a long screenshot keeps its width."""
    scale = math.sqrt(pixels / (image.width * image.height))
    if scale >= 1:
        return image
    return image.resize((math.ceil(image.width * scale), math.ceil(image.height * scale)), Image.Resampling.BOX)


def _has_lights(image: Image.Image) -> bool:
    """Stars, a far lamp or small lettering, which a glance averages away."""
    grey = np.asarray(image.convert("L"), dtype=np.float32)
    ground = float(np.median(grey))
    above_noise = ground + _NOISE_PEAK * float(np.median(np.abs(grey - ground)))
    return bool(np.count_nonzero((np.asarray(image) > max(_LIGHT, above_noise)).any(axis=2)) >= _FEWEST_LIGHT_PIXELS)


def _is_sky(glance: NDArray[np.float32]) -> bool:
    """Blue and white, and blue for the most part. Clouds have no sharp edge even in focus."""
    red, green, blue = glance.reshape(-1, 3).T
    is_blue_or_white = (blue >= 140) & (blue >= green - 6) & (green >= red - 6)
    return bool(is_blue_or_white.mean() >= 0.99 and np.median(blue - red) >= 20)


def _has_marks(image: Image.Image) -> bool:
    """Whether anything, fine or broad, stands out from the ground more than noise and JPEG blocks do."""
    for band, tolerance in zip(image.convert("YCbCr").split(), (1, 1.5, 1.5), strict=True):  # JPEG spoils colour more
        plane = band.convert("F")
        for scale in _SCALES:
            cells = plane.reduce(scale.cell)
            relief = np.asarray(cells) - np.asarray(cells.reduce(6).resize(cells.size, Image.Resampling.BILINEAR))
            speckle = min(_ABOVE_SPECKLE * _usual_peak(relief), scale.strongest_speckle)
            if np.abs(relief).max() > max(tolerance * scale.faintest_mark, speckle):
                return True
            if relief.std() > tolerance * scale.faintest_texture:
                return True
    return False


def _usual_peak(relief: NDArray[np.float32]) -> float:
    """Noise peaks alike in every part of a picture, and a mark only in some."""
    parts = (part for band in np.array_split(np.abs(relief), 4) for part in np.array_split(band, 4, axis=1))
    return float(np.median([part.max(initial=0) for part in parts]))
