"""Reduction of a decoded picture without a second full-size copy."""

import math

import numpy as np
from PIL import Image

_BAND_PIXELS = 4_000_000


def fitted_size(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    scale = min(1.0, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    """A new image within `longest_side`, in mode L, LA, RGB, RGBA, CMYK, or F for grey of more than 8 bits."""
    size = fitted_size(image.size, longest_side)
    # Averaging blocks is quick; leaving the last factor of two to Lanczos keeps the result sharp.
    factor = max(image.size) // (2 * longest_side)
    smaller = _block_averaged(image, factor) if factor > 1 else _resizable(image)
    # Lanczos overshoots at edges, which would widen the range that deep grey is stretched over.
    return smaller.resize(size, Image.Resampling.HAMMING if smaller.mode == "F" else Image.Resampling.LANCZOS)


def _block_averaged(image: Image.Image, factor: int) -> Image.Image:
    rows = factor * max(1, _BAND_PIXELS // (image.width * factor))
    mode = _resizable(image.crop((0, 0, 1, 1))).mode
    result = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        result.paste(_resizable(band).reduce(factor), (0, top // factor))
    return result


def _resizable(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return Image.fromarray(np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0))
    if image.mode in ("1", "L", "LA", "La"):
        mode = "LA" if image.has_transparency_data else "L"
    elif image.mode == "CMYK":
        mode = "CMYK"
    else:
        mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)
