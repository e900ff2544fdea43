"""Keeps the picture that was read last, since each move of a slider asks for the same one."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from altsmith.workspace.files import stamp_of
from altsmith.workspace.picture_jobs import fingerprint_of, named_after, opened
from altsmith.workspace.place import Source

if TYPE_CHECKING:
    from altsmith.pictures import Picture


def read_picture(source: Source) -> "tuple[Picture, str]":
    """With its fingerprint."""
    content = opened(source)
    with named_after(source):
        return _read(content, stamp_of(content) if isinstance(content, Path) else None)


@lru_cache(maxsize=1)
def _read(source: Path | bytes, stamp: object) -> "tuple[Picture, str]":
    from altsmith.pictures import load_picture

    return load_picture(source), fingerprint_of(source)
