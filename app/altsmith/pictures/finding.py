"""The pictures in the files and folders that a user names."""

from collections.abc import Iterable, Iterator
from pathlib import Path

PICTURE_SUFFIXES = (".jpeg", ".jpg", ".png", ".webp")


def find_pictures(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from (file for file in sorted(path.rglob("*")) if file.suffix.lower() in PICTURE_SUFFIXES)
        else:
            yield path
