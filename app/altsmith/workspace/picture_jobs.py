"""Jobs that find, read and keep pictures. Pillow is imported inside them, so the window's process never loads it."""

import hashlib
import io
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from altsmith.errors import PictureError
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.files import write_whole
from altsmith.workspace.worker import Control

Source = Path | bytes
_FOUND_AT_ONCE = 200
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
    from altsmith.pictures import PICTURE_SUFFIXES

    return sorted(PICTURE_SUFFIXES)


def find(control: Control, *, paths: Sequence[Path]) -> list[str]:
    """Report the pictures among and under these paths, a list at a time. Give the reason for each path left out."""
    from altsmith.pictures import PICTURE_SUFFIXES, find_pictures, load_picture

    refused = []
    usable = []
    for path in paths:
        try:
            if not (path.is_dir() or (path.suffix.lower() in PICTURE_SUFFIXES and path.is_file())):
                load_picture(path, longest_side=64)  # a picture may have any name, so its content decides
            usable.append(path)
        except (PictureError, OSError) as error:
            refused.append(str(error))
    found = (path.resolve() for path in find_pictures(usable))
    while not control.cancelled() and (some := list(itertools.islice(found, _FOUND_AT_ONCE))):
        control.report(some)
    return refused


def find_moved(control: Control, *, guesses: Mapping[int, tuple[Path, Path]]) -> dict[int, Path]:
    """Of the pictures' (old, new) places, the new ones where the file has gone from the old and is at the new."""
    return {picture: new for picture, (old, new) in guesses.items() if not old.exists() and new.is_file()}


def read_pixels(control: Control, *, source: Source, longest_side: int) -> Pixels:
    from altsmith.pictures import load_picture

    image = load_picture(source, longest_side=longest_side).image
    return Pixels(image.width, image.height, image.tobytes())


def read_preview(control: Control, *, source: Source, longest_side: int) -> Preview:
    return Preview(read_pixels(control, source=source, longest_side=longest_side), fingerprint_of(source))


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


def fingerprint_of(source: Source) -> str:
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise PictureError(f"{error.filename}: {error.strerror}") from error
