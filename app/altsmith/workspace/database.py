"""The workspace file: its format version, its schema and its transactions. docs/workspace.md describes the format."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from altsmith.workspace.errors import DamagedWorkspaceError, NewerFormatError, WorkspaceError

FILE_NAME = "workspace.sqlite"
APPLICATION_ID = int.from_bytes(b"Alts")
_PATIENCE_SECONDS = 10
_BRIEF_PATIENCE_MS = 250

# Step n takes format n to n + 1. Users' files hold every released step, so add steps and never edit one.
_UPGRADES: Sequence[Sequence[str]] = [
    [
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE pictures (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            path BLOB NOT NULL,
            listed INTEGER NOT NULL DEFAULT 1,
            alt_text TEXT NOT NULL DEFAULT '',
            typed INTEGER NOT NULL DEFAULT 0,
            long_description TEXT NOT NULL DEFAULT '',
            approved INTEGER NOT NULL DEFAULT 0,
            decorative INTEGER NOT NULL DEFAULT 0,
            candidates TEXT NOT NULL DEFAULT '[]',
            fingerprint TEXT,
            written_for TEXT,
            notice TEXT,
            dismissed TEXT NOT NULL DEFAULT '[]',
            in_document INTEGER NOT NULL DEFAULT 0,
            place TEXT,
            doubts TEXT NOT NULL DEFAULT '[]',
            mention TEXT NOT NULL DEFAULT '',
            seen_text TEXT
        )""",
        "CREATE INDEX pictures_by_path ON pictures (path)",
        "CREATE UNIQUE INDEX picture_files ON pictures (path) WHERE NOT in_document",
        "CREATE TABLE rewritten (fingerprint TEXT PRIMARY KEY, original TEXT NOT NULL)",
        "CREATE TABLE saves (turn INTEGER NOT NULL, path BLOB NOT NULL, version TEXT NOT NULL, "
        "PRIMARY KEY (turn, path))",
        "CREATE TABLE displaced (picture INTEGER NOT NULL, turn INTEGER NOT NULL, text TEXT NOT NULL, "
        "PRIMARY KEY (picture, text))",
        "CREATE TABLE doubted (picture INTEGER NOT NULL, text TEXT NOT NULL, doubts TEXT NOT NULL, "
        "PRIMARY KEY (picture, text))",
        "CREATE TABLE batch (picture INTEGER PRIMARY KEY, style TEXT NOT NULL)",
        "CREATE TABLE presets (name TEXT PRIMARY KEY, style TEXT NOT NULL)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ],
]
FORMAT_VERSION = len(_UPGRADES)


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / FILE_NAME
        self._waits_briefly = False
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.file, timeout=_PATIENCE_SECONDS, isolation_level=None)
        try:
            self._check_format()
            self._log_ahead()
            self._upgrade()
        except WorkspaceError:
            self.close()
            raise

    def read(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. It takes the write lock first, so what it reads cannot change under it."""
        with self._explained(), self._connection:
            self._begin()
            yield self._connection

    def write(self, statement: str, *values: object) -> None:
        with self.writing() as connection:
            connection.execute(statement, values)

    def close(self) -> None:
        self._connection.close()

    def wait_only_briefly(self) -> None:
        """For a window, which freezes while it waits for another program's write lock."""
        self._waits_briefly = True
        self._set_patience(_BRIEF_PATIENCE_MS)

    def _begin(self) -> None:
        patience = 0  # once refused, it does not wait again at every keystroke
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            patience = _BRIEF_PATIENCE_MS
        finally:
            if self._waits_briefly:
                self._set_patience(patience)

    def _set_patience(self, milliseconds: int) -> None:
        self.read(f"PRAGMA busy_timeout = {milliseconds}")

    def _check_format(self) -> None:
        [(version,)] = self.read("PRAGMA user_version")
        if self.read("SELECT 1 FROM sqlite_master") and self.read("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise DamagedWorkspaceError(f"{self.file}: this is another program's database")
        if version > FORMAT_VERSION:
            raise NewerFormatError(
                f"{self.file}: a newer Altsmith saved this workspace (format {version}; this one reads up to "
                f"{FORMAT_VERSION}). It has not been changed. Update Altsmith to open it."
            )
        if self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise DamagedWorkspaceError(f"{self.file}: the workspace is damaged")

    def _log_ahead(self) -> None:
        """A commit then survives a killed process without waiting for the disk, so each keystroke can be one."""
        for _ in range(20 * _PATIENCE_SECONDS):
            # SQLite's own waiting does not cover this change, and another copy may be making the file too.
            with self._explained():
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
            time.sleep(0.05)
        self.read("PRAGMA synchronous = NORMAL")

    def _upgrade(self) -> None:
        with self.writing() as connection:
            [(version,)] = connection.execute("PRAGMA user_version")
            for reached, statements in enumerate(_UPGRADES[version:], version + 1):
                for statement in statements:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {reached}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedWorkspaceError(f"{self.file}: the workspace is damaged ({error})") from error
            raise WorkspaceError(f"{self.file}: {error}") from error


def set_aside(folder: Path) -> Path:
    """Rename a damaged workspace, so that a new one can start and the old one can still be rescued."""
    kept = folder / f"workspace-damaged-{time.strftime('%Y%m%d-%H%M%S')}.sqlite"
    try:
        for part in folder.glob(f"{FILE_NAME}*"):
            part.rename(folder / part.name.replace(FILE_NAME, kept.name))
    except OSError as error:
        raise WorkspaceError(f"{folder / FILE_NAME}: {error.strerror}") from error
    return kept
