"""Small pictures that the tests make for themselves."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

from altsmith.pictures import Picture

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
WHITE, BLACK, GREY = (255, 255, 255), (0, 0, 0), (128, 128, 128)
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "TIFF", "BMP", "ICO", "JPEG2000")
_QUICK = {"AVIF": {"speed": 10}, "HEIF": {"enc_params": {"preset": "ultrafast"}}}


def encoded(image: Image.Image, format: str = "PNG", **options) -> bytes:
    stream = io.BytesIO()
    image.save(stream, format, **_QUICK.get(format, {}), **options)
    return stream.getvalue()


def noise(width: int = 64, height: int = 64) -> Image.Image:
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), dtype=np.uint8))


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def svg(body: str, attributes: str = 'width="40" height="40"', prolog: str = "") -> bytes:
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{prolog}<svg {namespaces} {attributes}>{body}</svg>".encode()


def colour_at(picture: Picture, x: float = 0.5, y: float = 0.5) -> tuple[int, ...]:
    """`x` and `y` are shares of the width and the height."""
    return picture.image.getpixel((int(x * picture.image.width), int(y * picture.image.height)))
