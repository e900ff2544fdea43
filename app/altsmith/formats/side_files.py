"""Where the text is kept for a picture that cannot hold it."""

import os
from pathlib import Path

from altsmith.formats.format import FormatError
from altsmith.formats.picture_files import SIDECAR
from altsmith.pictures import PICTURE_SUFFIXES

# Most of these are TIFF inside, and a camera's own software may refuse one that has been changed.
RAW_SUFFIXES = (".arw", ".cr2", ".cr3", ".dng", ".nef", ".nrw", ".orf", ".pef", ".raf", ".rw2", ".srw")
_PACKET_START, _PACKET_END = b"<x:xmpmeta", b"</x:xmpmeta>"


def own_side_file(picture: Path) -> Path:
    """With the picture's suffix kept, so that a.gif and a.heic do not share one."""
    return picture.with_name(f"{picture.name}.xmp")


def side_file(picture: Path) -> Path:
    """The one that is there, if any. Adobe's programs drop the picture's suffix."""
    own = own_side_file(picture)
    if found := _present(own, ".xmp"):
        return found
    short = _present(picture, ".xmp")
    return short if short and not _may_be_anothers(picture) else own


def text_inside(picture: bytes) -> str:
    """What another program wrote into the picture itself. These containers keep XMP as plain text."""
    if (field := picture.find(b":AltTextAccessibility")) < 0:
        return ""
    start, end = picture.rfind(_PACKET_START, 0, field), picture.find(_PACKET_END, field)
    if min(start, end) < 0:
        return ""
    try:
        return SIDECAR.read(picture[start:end] + _PACKET_END)[0].alt
    except FormatError:
        return ""


def _may_be_anothers(picture: Path) -> bool:
    """Of a raw file and the JPEG that the camera saved with it, the side file is the raw one's."""
    rivals = RAW_SUFFIXES if picture.suffix.lower() in RAW_SUFFIXES else RAW_SUFFIXES + PICTURE_SUFFIXES
    return any(_present(picture, suffix) for suffix in rivals if suffix != picture.suffix.lower())


def _present(path: Path, suffix: str) -> Path | None:
    return next(filter(os.path.exists, (path.with_suffix(suffix), path.with_suffix(suffix.upper()))), None)
