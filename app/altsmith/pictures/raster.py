"""Decoding of pixel formats with Pillow."""

import logging
import warnings
from typing import IO

import pillow_heif
from PIL import Image, ImageFile

from altsmith.pictures.animation import seek_telling_frame
from altsmith.pictures.colour import declared_colour_space
from altsmith.pictures.damage import has_unwritten_end, jpeg_stops_early
from altsmith.pictures.normalising import normalised
from altsmith.pictures.picture import Picture
from altsmith.pictures.refusal import DAMAGED, Refusal
from altsmith.pictures.scaling import fitted_size

MAX_PIXELS = 250_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "TIFF", "BMP", "ICO", "JPEG2000")
# A 12-megapixel photo then decodes at half size, 2016 pixels, instead of whole.
_DRAFT_SLACK = 0.9

pillow_heif.register_heif_opener()
# Pillow refuses at twice this value, wherever it allocates: also for a frame or an icon larger than its header says.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2
# Set once for the process, because warnings.catch_warnings is not thread-safe.
warnings.filterwarnings("ignore", module=r"PIL\.")
logging.getLogger("PIL").addHandler(logging.NullHandler())


def open_raster(stream: IO[bytes]) -> ImageFile.ImageFile:
    """Read the header only."""
    return Image.open(stream, formats=_FORMATS)


def read_raster(stream: IO[bytes], head: bytes, longest_side: int) -> Picture:
    image = open_raster(stream)
    if image.format == "PNG":
        image.verify()  # decoding alone skips the checksums of the pixel data
        image = open_raster(stream)
    stated_size = image.size
    drafted = image.draft(None, fitted_size(stated_size, round(longest_side * _DRAFT_SLACK)))
    seek_telling_frame(image)
    image.load()
    if has_unwritten_end(image, stream) or jpeg_stops_early(image, stream):
        raise Refusal(DAMAGED)
    return normalised(
        image,
        longest_side,
        stored_size=stated_size if drafted else image.size,
        colour_space=declared_colour_space(image, head),
    )
