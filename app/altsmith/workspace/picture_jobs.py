"""Jobs that read and keep pictures. Pillow is imported inside them, so the window's process never loads it."""

import hashlib
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from altsmith.errors import PictureError
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.files import write_whole
from altsmith.workspace.place import Placed, Source
from altsmith.workspace.worker import Control

_LONGEST_KEPT_SIDE = 8192


@dataclass(frozen=True)
class Pixels:
    width: int
    height: int
    rgb: bytes


@dataclass(frozen=True)
class Preview:
    pixels: Pixels
    fingerprint: str


def list_suffixes(control: Control) -> list[str]:
    from altsmith.formats.registry import DOCUMENT_FORMATS
    from altsmith.pictures import PICTURE_SUFFIXES

    return sorted([*PICTURE_SUFFIXES, *(suffix for format in DOCUMENT_FORMATS for suffix in format.suffixes)])


def find_moved(control: Control, *, guesses: Mapping[Path, Path]) -> dict[Path, Path]:
    """Of the files' old and new places, those where the file has gone from the old and is at the new."""
    return {old: new for old, new in guesses.items() if not old.exists() and new.is_file()}


def read_pixels(control: Control, *, source: Source, longest_side: int) -> Pixels:
    return _pixels(opened(source), source, longest_side)


def read_preview(control: Control, *, source: Source, longest_side: int) -> Preview:
    content = opened(source)
    return Preview(_pixels(content, source, longest_side), fingerprint_of(content))


def keep_pasted(control: Control, *, data: bytes, folder: Path) -> Path:
    """Give picture data a file. It is named by its content, so pasting it again finds the same entry."""
    from altsmith.pictures import load_picture

    encoded = io.BytesIO()
    load_picture(data, longest_side=_LONGEST_KEPT_SIDE).image.save(encoded, "PNG", compress_level=3)
    path = folder / f"pasted-{fingerprint_of(encoded.getvalue())[:10]}.png"
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise WorkspaceError(f"{folder}: {error.strerror}") from error
    write_whole(path, encoded.getvalue())
    return path


def opened(source: Source) -> Path | bytes:
    if not isinstance(source, Placed):
        return source
    from altsmith.workspace.place_reading import picture_bytes

    return picture_bytes(source)


@contextmanager
def named_after(source: Source) -> Iterator[None]:
    """Bytes have no name for a message to give, and the document's alone would put the blame on it."""
    try:
        yield
    except PictureError as error:
        if not isinstance(source, Placed):
            raise
        cause = str(error).removeprefix("picture: ")
        raise PictureError(f"{source.document.name}, picture {source.id}: {cause}") from error


def _pixels(content: Path | bytes, source: Source, longest_side: int) -> Pixels:
    from altsmith.pictures import load_picture

    with named_after(source):
        image = load_picture(content, longest_side=longest_side).image
    return Pixels(image.width, image.height, image.tobytes())


def fingerprint_of(source: Path | bytes) -> str:
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise PictureError(f"{error.filename}: {error.strerror}") from error
