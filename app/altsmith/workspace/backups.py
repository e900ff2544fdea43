"""What is needed to take back a write: for each, the part of the old file that the new one lacks."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from altsmith.formats.format import FormatError
from altsmith.formats.reading import real
from altsmith.formats.saving import replacing
from altsmith.paths import home

FORMAT, VERSION = "altsmith-backup", 1
WRITES_KEPT = 20
DAYS_KEPT = 90
BYTES_KEPT = 2_000_000_000
_BLOCK = 4096


@dataclass(frozen=True)
class Backup:
    before: str | None
    """The file's fingerprint; None if the write made it."""
    after: str | None
    head: int
    tail: int
    """How many bytes at each end the write left as they were."""
    middle: bytes

    def restore(self, written: bytes) -> bytes | None:
        if self.before is None:
            return None
        content = written[: self.head] + self.middle + written[len(written) - self.tail :]
        if fingerprint(content) != self.before:
            raise FormatError("its backup is damaged; nothing was changed")
        return content


class Backups:
    """Make one for a batch. Older backups are trimmed before its first write only, so all of it can be undone."""

    def __init__(self) -> None:
        self.folder = home() / "backups"
        self._is_trimmed = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Two runs at once would each find the file unchanged, and the later would erase the other's edit."""
        lock = FileLock(self.folder / "lock")
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
        except OSError as error:
            raise self._failure(error.strerror) from error
        try:
            yield
        finally:
            lock.release()

    def add(self, file: Path, before: bytes | None, after: bytes) -> Path:
        old, earlier = before or b"", self.of(file)
        head = _same_start(old, after)
        tail = _same_start(memoryview(old)[head:][::-1], memoryview(after)[head:][::-1])
        facts = {"before": fingerprint(before), "after": fingerprint(after), "head": head, "tail": tail}
        heading = json.dumps({"format": FORMAT, "version": VERSION, "path": str(real(file)), **facts})
        record = self._folder_of(file) / f"{int(earlier[-1].stem) + 1 if earlier else 1}.backup"
        try:
            if not self._is_trimmed:
                self._trim()
            record.parent.mkdir(exist_ok=True)
            with replacing(record, [heading.encode(), b"\n", old[head : len(old) - tail]]):
                pass
            for surplus in earlier[: 1 - WRITES_KEPT]:
                self.remove(surplus)
        except (OSError, FormatError) as error:
            cause = error.__cause__ or error
            raise self._failure(cause.strerror if isinstance(cause, OSError) else str(cause)) from error
        return record

    def of(self, file: Path) -> list[Path]:
        """Oldest first."""
        records = [record for record in self._folder_of(file).glob("*.backup") if record.stem.isdecimal()]
        return sorted(records, key=lambda record: int(record.stem))

    def read(self, record: Path) -> Backup:
        try:
            heading, _, middle = record.read_bytes().partition(b"\n")
            facts = json.loads(heading)
        except (OSError, ValueError):
            facts = None
        match facts:
            case {"version": int(version)} if version > VERSION:
                raise FormatError("a newer Altsmith made its backup, and is needed to undo the write")
            case {"before": str() | None as before, "after": str(after), "head": int(head), "tail": int(tail)}:
                return Backup(before, after, head, tail, middle)
        raise FormatError(f"its backup, {record}, is damaged; nothing was changed")

    def remove(self, record: Path) -> None:
        record.unlink(missing_ok=True)
        with suppress(OSError):  # it has others
            record.parent.rmdir()

    def _trim(self) -> None:
        statuses = {record: record.stat() for record in self.folder.glob("*/*.backup")}
        total, oldest = 0, time.time() - DAYS_KEPT * 24 * 3600
        for record, status in sorted(statuses.items(), key=lambda item: -item[1].st_mtime_ns):
            total += status.st_size
            if total > BYTES_KEPT or status.st_mtime < oldest:
                self.remove(record)
        self._is_trimmed = True

    def _folder_of(self, file: Path) -> Path:
        return self.folder / hashlib.sha256(os.fsencode(os.path.normcase(real(file)))).hexdigest()[:32]

    def _failure(self, cause: str | None) -> FormatError:
        return FormatError(f"no backup could be kept in {self.folder} ({cause}); nothing was changed")


def fingerprint(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def _same_start(one: bytes | memoryview, other: bytes | memoryview) -> int:
    """In whole blocks."""
    starts = range(0, min(len(one), len(other)) - _BLOCK + 1, _BLOCK)
    differing = (at for at in starts if bytes(one[at : at + _BLOCK]) != bytes(other[at : at + _BLOCK]))
    return next(differing, len(starts) * _BLOCK)
