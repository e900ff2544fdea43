"""What every format's reader gives, before any of it is checked."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import ftfy

from altsmith.errors import AltsmithError

LARGEST_FILE = 500_000_000

# Field and column names, the most specific first.
PICTURE_NAMES = (
    *("file", "filename", "filepath", "imagefile", "imagefilename", "imagepath", "imagename"),
    *("path", "image", "picture", "photo", "img", "src"),
)
CAPTION_NAMES = ("human", "alttext", "alternativetext", "alt", "caption", "captions", "description", "text")

OnProblem = Callable[[str], None]


class DataError(AltsmithError):
    """A file of captions cannot be used at all."""


@dataclass(frozen=True)
class Row:
    place: str
    """The file and line, for messages."""
    picture: Path
    human: Sequence[object] = ()
    model_labelled: Mapping[str, object] = field(default_factory=dict)
    id: str = ""
    kind: str = ""
    source: str = ""


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise DataError(f"{path}: larger than {LARGEST_FILE // 1_000_000} MB")
        text, _ = ftfy.guess_bytes(path.read_bytes())
    except (OSError, UnicodeError) as error:
        raise DataError(f"{path}: cannot be read ({getattr(error, 'strerror', error)})") from error
    return text.removeprefix("\ufeff")


def plain_name(name: str) -> str:
    """`File Name`, `file_name` and `fileName` are one name."""
    return "".join(filter(str.isalpha, name.lower()))


def picture_in(folder: Path, name: str) -> Path:
    return folder / name.strip().replace("\\", "/")


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises for a name that is too long)
