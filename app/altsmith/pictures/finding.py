"""The pictures in the files and folders that a user names."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

PICTURE_SUFFIXES = (
    ".apng",
    ".avif",
    ".bmp",
    ".gif",
    ".heic",
    ".heif",
    ".hif",
    ".ico",
    ".jfif",
    ".jp2",
    ".jpe",
    ".jpeg",
    ".jpg",
    ".mpo",
    ".png",
    ".svg",
    ".svgz",
    ".tif",
    ".tiff",
    ".webp",
)


def find_pictures(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield named files as given, and the pictures in named folders in natural order.

    A folder that cannot be read is yielded too, so that `load_picture` names the cause.
    """
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises when there is no permission
            yield from _walk(path)
        else:
            yield path


def _walk(top: Path) -> Iterator[Path]:
    visited: set[str] = set()
    pending = [(top, True)]
    while pending:
        path, is_folder = pending.pop()
        if not is_folder:
            yield path
        elif (real_path := os.path.realpath(path)) not in visited:
            visited.add(real_path)
            try:
                pending += reversed(_children(path))
            except OSError:
                yield path


def shown_entries(folder: Path) -> list[os.DirEntry[str]]:
    """In natural order, without the hidden ones."""
    with os.scandir(folder) as entries:
        return sorted((entry for entry in entries if not _is_hidden(entry)), key=_natural_order)


def _children(folder: Path) -> list[tuple[Path, bool]]:
    children = [(folder / entry.name, _may_be_folder(entry)) for entry in shown_entries(folder)]
    return [(path, is_folder) for path, is_folder in children if is_folder or path.suffix.lower() in PICTURE_SUFFIXES]


def _may_be_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError as error:  # a link to itself, or into a closed folder
        return isinstance(error, PermissionError)


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    return entry.name.startswith(".") or entry.name == "__MACOSX"


def _natural_order(entry: os.DirEntry[str]) -> tuple[list[str | int], str]:
    """2.jpg comes before 10.jpg."""
    parts = re.split(r"(\d+)", entry.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], entry.name
