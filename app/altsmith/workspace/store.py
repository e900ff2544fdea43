"""The list of pictures. Here and in the stores beside it, each method commits at once and changes only its own
columns, so two running copies cannot undo each other's work on anything else."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from altsmith.workspace.database import Database
from altsmith.workspace.doubts import doubts_from_json
from altsmith.workspace.entry import Entry
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.place import Place, Reading

_COLUMNS = (
    "id, path, alt_text, typed, long_description, approved, decorative, fingerprint, written_for, notice, dismissed, "
    "in_document, place, doubts, mention"
)
_FIELDS = _COLUMNS.split(", ")


class PictureStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.pasted_folder = database.folder / "pasted"
        """Holds the pictures that came as data and have no file of their own."""

    def entries(self) -> list[Entry]:
        rows = self._database.read(f"SELECT {_COLUMNS} FROM pictures WHERE listed ORDER BY id")
        return [self._entry(row) for row in rows]

    def entries_of(self, path: Path) -> list[Entry]:
        """With those that were removed from the list."""
        rows = self._database.read(f"SELECT {_COLUMNS} FROM pictures WHERE path = ? ORDER BY id", self._key(path))
        return [self._entry(row) for row in rows]

    def entry(self, picture: int) -> Entry:
        rows = self._database.read(f"SELECT {_COLUMNS} FROM pictures WHERE id = ?", picture)
        if not rows:
            raise WorkspaceError("this picture is no longer in the workspace")
        return self._entry(rows[0])

    def add(self, paths: Iterable[Path]) -> list[Entry]:
        """List these picture files. One that was listed before comes back with its text."""
        statement = (
            "INSERT INTO pictures (path) VALUES (?) ON CONFLICT (path) WHERE NOT in_document "
            f"DO UPDATE SET listed = 1 RETURNING {_COLUMNS}"
        )
        with self._database.writing() as connection:
            rows = [connection.execute(statement, [self._key(path)]).fetchone() for path in dict.fromkeys(paths)]
        return [self._entry(row) for row in rows]

    def remove(self, pictures: Iterable[int]) -> None:
        """Take pictures off the list. Their texts stay until `forget_removed`."""
        keys = [(picture,) for picture in pictures]
        with self._database.writing() as connection:
            connection.executemany("UPDATE pictures SET listed = 0 WHERE id = ?", keys)
            connection.executemany("DELETE FROM batch WHERE picture = ?", keys)

    def restore(self, pictures: Iterable[int]) -> list[Entry]:
        statement = f"UPDATE pictures SET listed = 1 WHERE id = ? RETURNING {_COLUMNS}"
        with self._database.writing() as connection:
            return [self._entry(row) for picture in pictures for row in connection.execute(statement, [picture])]

    def forget_removed(self) -> int:
        """Delete the texts of removed pictures, and the copies of those that were pasted."""
        with self._database.writing() as connection:
            rows = connection.execute(f"DELETE FROM pictures WHERE NOT listed RETURNING {_COLUMNS}").fetchall()
            for table in "displaced", "doubted":
                connection.execute(f"DELETE FROM {table} WHERE picture NOT IN (SELECT id FROM pictures)")
            for entry in map(self._entry, rows):
                if entry.path.parent == self.pasted_folder:
                    entry.path.unlink(missing_ok=True)
        return len(rows)

    def relocate(self, old: Path, new: Path) -> list[int]:
        """Point a file's entries at its new place. Entries already there, if they hold none of the user's own work,
        give way, and their ids are returned."""
        if self._key(old) == self._key(new):
            return []
        with self._database.writing() as connection:
            others = self.entries_of(new)
            if any(map(self.holds_work, others)):
                raise WorkspaceError(f"{new}: this file already has text of its own in the workspace")
            for other in others:
                self.delete(connection, other.id)
            for entry in self.entries_of(old):
                place = entry.place
                if place and not new.is_relative_to(place.tree):
                    place = replace(place, tree=str(new.parent))
                values = [self._key(new), place.to_json() if place else None, entry.id]
                connection.execute("UPDATE pictures SET path = ?, place = ? WHERE id = ?", values)
        return [other.id for other in others]

    def holds_work(self, entry: Entry) -> bool:
        in_file = entry.place.long_description if entry.place else ""
        if entry.has_own_text or entry.long_description not in ("", in_file):
            return True
        return bool(self._database.read("SELECT 1 FROM displaced WHERE picture = ?", entry.id))

    def insert(self, connection: sqlite3.Connection, reading: Reading, positions: Iterable[int]) -> Iterator[Entry]:
        """New entries with the file's own texts, in the caller's transaction. A document may bring thousands."""
        columns = "path, in_document, place, fingerprint, alt_text, typed, decorative, long_description"
        statement, key = f"INSERT INTO pictures ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self._key(reading.path)
        for at in positions:
            place = reading.places[at]
            fingerprint = reading.fingerprints[at] or place.picture or reading.version
            texts = place.authors_text, place.is_description, place.decorative, place.long_description
            row = connection.execute(statement, [key, place.in_document, place.to_json(), fingerprint, *texts])
            yield Entry(
                id=row.lastrowid or 0,
                path=reading.path,
                alt_text=place.authors_text,
                typed=place.is_description,
                long_description=place.long_description,
                mark="decorative" if place.decorative else None,
                fingerprint=fingerprint,
                place=place,
            )

    def delete(self, connection: sqlite3.Connection, picture: int) -> None:
        connection.execute("DELETE FROM pictures WHERE id = ?", [picture])
        connection.execute("DELETE FROM batch WHERE picture = ?", [picture])

    def _key(self, path: Path) -> bytes:
        """Bytes, since a file name need not be Unicode. Pasted pictures are relative, so that the home can move."""
        path = path.absolute()
        return os.fsencode(f"pasted/{path.name}" if path.parent == self.pasted_folder else path)

    def _entry(self, values: Any) -> Entry:
        row = dict(zip(_FIELDS, values, strict=True))
        return Entry(
            id=row["id"],
            path=_path_of(self._database.folder, row["path"]),
            alt_text=row["alt_text"],
            typed=bool(row["typed"]),
            long_description=row["long_description"],
            mark="decorative" if row["decorative"] else "approved" if row["approved"] else None,
            fingerprint=row["fingerprint"],
            notice=None if row["notice"] == "shortened" else row["notice"],
            dismissed=frozenset(json.loads(row["dismissed"])),
            written_for=row["written_for"],
            place=Place.from_json(row["place"], in_document=row["in_document"]),
            doubts=doubts_from_json(row["doubts"]),
            mention=row["mention"],
        )


@lru_cache(maxsize=16)
def _path_of(home: Path, key: bytes) -> Path:
    """A document's rows share one."""
    return home / os.fsdecode(key)
