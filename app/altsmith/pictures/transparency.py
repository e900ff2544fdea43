"""A background on which transparent art can be seen."""

import numpy as np
from PIL import Image, ImageFilter

from altsmith.pictures.scaling import shrunk

_BACKGROUNDS = (255, 0, 128)  # grey levels, in order of preference
_VISIBLE_DIFFERENCE = 48
_TOLERATED_LOSS = 0.15
_SURVEY_SIDE = 512


def flattened(colours: Image.Image, alpha: Image.Image) -> Image.Image:
    if alpha.getextrema() == (255, 255):
        return colours
    background = Image.new("RGB", colours.size, (_contrasting_level(colours, alpha),) * 3)
    return Image.composite(colours, background, alpha)


def _contrasting_level(colours: Image.Image, alpha: Image.Image) -> int:
    """Only art that touches the background counts: a chart's black labels, not the white panel inside its frame."""
    grey, opacity = shrunk(Image.merge("LA", (colours.convert("L"), alpha)), _SURVEY_SIDE).split()
    exposure = np.asarray(opacity, dtype=float) * (255 - np.asarray(opacity.filter(ImageFilter.MinFilter(3))))
    levels = np.asarray(grey, dtype=int)
    losses = {level: exposure[abs(levels - level) < _VISIBLE_DIFFERENCE].sum() for level in _BACKGROUNDS}
    tolerated = max(_TOLERATED_LOSS * exposure.sum(), min(losses.values()))
    return next(level for level in _BACKGROUNDS if losses[level] <= tolerated)
