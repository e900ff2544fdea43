"""From decoded pixels of any kind to a Picture."""

import struct

from PIL import ExifTags, Image

from altsmith.pictures.colour import ColourSpace, to_srgb
from altsmith.pictures.picture import Picture
from altsmith.pictures.scaling import shrunk
from altsmith.pictures.transparency import flattened

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)


def normalised(
    image: Image.Image, longest_side: int, *, stored_size: tuple[int, int], colour_space: ColourSpace | None = None
) -> Picture:
    """`image` must be loaded, and is left unchanged. `stored_size` is its size before any draft decoding."""
    small = shrunk(image, longest_side)
    result = to_srgb(small, image.info.get("icc_profile"), colour_space)
    if small.mode in ("LA", "RGBA"):
        result = flattened(result, small.getchannel("A"))
    # Not ImageOps.exif_transpose: it turns the full-size image, and fails on EXIF that it cannot write back.
    orientation = _orientation(image)
    if orientation in _TURNS:
        result = result.transpose(_TURNS[orientation])
    result.info = {}  # a stale orientation or profile would be applied again by whoever saves or shows it
    width, height = stored_size[::-1] if orientation in _SIDEWAYS else stored_size
    return Picture(result, width, height)


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, ValueError, TypeError, struct.error):
        return 1  # viewers show a picture with unreadable EXIF as it is stored
