"""Keeps the picture that was read last, since each move of a slider asks for the same one."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from altsmith.workspace.picture_jobs import Source, fingerprint_of

if TYPE_CHECKING:
    from altsmith.pictures import Picture


def read_picture(source: Source) -> "tuple[Picture, str]":
    """With its fingerprint."""
    return _read(source, _version_of(source) if isinstance(source, Path) else None)


def _version_of(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return object()  # equal to nothing, so reading explains the failure
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=1)
def _read(source: Source, version: object) -> "tuple[Picture, str]":
    from altsmith.pictures import load_picture

    return load_picture(source), fingerprint_of(source)
