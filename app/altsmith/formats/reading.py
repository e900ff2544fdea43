"""A user's file as bytes."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from altsmith.errors import AltsmithError
from altsmith.formats.format import FormatError

MAX_FILE_BYTES = 2_000_000_000


class DocumentError(AltsmithError):
    """A file could not be read or written. The message names it."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.name = name


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file's name before the cause of a failure."""
    try:
        yield
    except FormatError as error:
        raise DocumentError(name, str(error)) from error
    except MemoryError as error:
        raise DocumentError(name, "there is not enough memory for it") from error


def read_file(path: Path, *, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FormatError("this is a folder, not a file")
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for a writer
            raise FormatError("this is not a regular file")
        if status.st_size > limit:
            raise FormatError(f"the file is too large; the limit is {limit // 1_000_000:,} MB")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise FormatError(why_unreadable(error)) from error


def read_if_present(path: Path) -> bytes | None:
    return read_file(path) if os.path.exists(path) else None  # noqa: PTH110  # never raises


def why_unreadable(error: OSError | ValueError) -> str:
    match error:
        case PermissionError():
            return "no permission to read it"
        case FileNotFoundError() | NotADirectoryError() | ValueError():  # the last is a name that no file can have
            return "no such file"
    return f"it could not be read ({error.strerror})"


def real(path: Path) -> Path:
    """With every link followed. Unlike `Path.resolve`, it never raises for a loop."""
    return Path(os.path.realpath(path))
