"""Reading and writing the small files that users exchange."""

import uuid
from pathlib import Path

from altsmith.workspace.errors import WorkspaceError

_LARGEST_TEXT = 1_000_000


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_LARGEST_TEXT + 1)
    except OSError as error:
        raise WorkspaceError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise WorkspaceError(f"{path}: not UTF-8 text") from error
    if len(text) > _LARGEST_TEXT:
        raise WorkspaceError(f"{path}: too large")
    return text


def write_whole(path: Path, content: bytes) -> None:
    """The file has its old content or all of the new, whenever this is interrupted."""
    partial = path.with_name(f".altsmith-{uuid.uuid4().hex}.part")
    try:
        try:
            partial.write_bytes(content)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise WorkspaceError(f"{path}: {error.strerror}") from error


def printable(path: Path | str) -> str:
    """A file name as valid Unicode, which on Linux it need not be."""
    return str(path).encode(errors="replace").decode()


def stamp_of(path: Path) -> object:
    """Changes when the file does, and costs nothing to take."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return object()  # equal to nothing, so reading explains the failure
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
