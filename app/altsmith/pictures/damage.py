"""Damage that decoders fill in without a word, which would have the model describe half a picture."""

import io
import os
import re
from typing import IO

import numpy as np
from PIL import Image

_DISK_BLOCK = 4096
_END_OF_SCAN = re.compile(rb"\xff[^\0\xd0-\xd7\xff]")
_FILLER = bytes(range(1, 255))


def has_unwritten_end(image: Image.Image, stream: IO[bytes]) -> bool:
    """An interrupted copy can leave a file of full length that ends in zeros, which these formats decode as pixels."""
    if image.format not in ("JPEG", "MPO", "WEBP", "AVIF", "HEIF"):
        return False
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _DISK_BLOCK))
    if stream.read() != bytes(_DISK_BLOCK):
        return False
    if image.format not in ("JPEG", "MPO"):
        return True
    stream.seek(0)
    return _end_of_first_scan(stream.read()) is None  # some cameras pad a whole JPEG with zeros


def jpeg_stops_early(image: Image.Image, stream: IO[bytes]) -> bool:
    """libjpeg paints the rest mid-grey when a scan ends too soon.

    A whole picture may end in that grey too. It ignores bytes added after its scan; a cut one decodes them.
    """
    if image.format not in ("JPEG", "MPO") or not np.isin(image.getpixel((-1, -1)) or 0, (127, 128)).all():
        return False
    stream.seek(0)
    data = stream.read()
    end = _end_of_first_scan(data)
    return end is not None and _preview(data) != _preview(data[:end] + _FILLER + data[end:])


def _end_of_first_scan(jpeg: bytes) -> int | None:
    header = io.BytesIO(jpeg)
    Image.open(header, formats=["JPEG"])  # reads up to the first scan, past any thumbnail
    marker = _END_OF_SCAN.search(jpeg, header.tell())
    return marker.start() if marker else None


def _preview(jpeg: bytes) -> bytes:
    image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    image.draft(None, (max(1, image.width // 8), max(1, image.height // 8)))
    return image.tobytes()
