"""Replaces a file so that it holds its old content or all of the new, whatever happens meanwhile."""

import errno
import os
import shutil
import stat
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from altsmith.formats.format import FormatError
from altsmith.formats.reading import read_if_present, real

_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_READ_AND_WRITE = 0o666


@contextmanager
def replacing(path: Path, chunks: Iterable[bytes], *, private_as: Path | None = None) -> Iterator[Path]:
    """Gives the new file, written beside `path`, to be checked. It takes that place unless the check raises.

    A file that is there keeps its permissions. A new one is open to no more people than `private_as`.
    """
    target = real(path)
    partial = target.with_name(f".altsmith-{uuid.uuid4().hex}.part")
    with explaining_write_errors():
        old = target.stat() if target.exists() else None
        if old:
            refuse_unwritable(target)
        model = old or (private_as and private_as.stat())
        mode = model.st_mode & _READ_AND_WRITE | stat.S_IWUSR if model else _READ_AND_WRITE
        try:
            with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            if old:
                _copy_permissions(target, old, partial)
            yield partial
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()


@contextmanager
def explaining_write_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FormatError(f"{_why_unwritten(error)}; nothing was changed") from error


def refuse_unwritable(path: Path) -> None:
    """Renaming needs no right to the file itself, and an administrator has every right, so neither would fail."""
    with explaining_write_errors():
        mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise FormatError("this is a folder, not a file" if stat.S_ISDIR(mode) else "this is not a regular file")
    if not (mode & _ANY_WRITE and os.access(path, os.W_OK)):
        raise FormatError("the file is read-only; nothing was changed")


def refuse_changed(path: Path, as_read: bytes | None) -> None:
    if read_if_present(path) != as_read:
        raise FormatError("the file has changed since it was read, and is left as it is; try again")


def _copy_permissions(original: Path, status: os.stat_result, copy: Path) -> None:
    if sys.platform != "win32":
        for owner, group in (-1, status.st_gid), (status.st_uid, -1):
            with suppress(OSError):  # only an administrator may give a file away
                os.chown(copy, owner, group)
    with suppress(PermissionError):  # a memory stick has no permissions to set
        shutil.copystat(original, copy)
    os.utime(copy)  # build and backup tools must see that it is new


def _why_unwritten(error: OSError) -> str:
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT:
            return "the disk is full"
        case errno.EROFS:
            return "the disk is read-only"
        case errno.EACCES | errno.EPERM:
            return "there is no permission to write there, or another program has the file open"
        case errno.ENOENT | errno.ENOTDIR:
            return "there is no such folder"
    return f"it could not be written ({error.strerror})"
