"""The list of pictures and their texts. Each method commits at once and changes only its own columns, so two running
copies cannot undo each other's work on anything else."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from altsmith.engine.notices import Notice
from altsmith.engine.results import Candidate
from altsmith.workspace.database import Database
from altsmith.workspace.entry import Entry, Mark
from altsmith.workspace.errors import WorkspaceError

_COLUMNS = "id, path, alt_text, typed, long_description, mark, fingerprint, notice, dismissed"


class PictureStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.pasted_folder = database.folder / "pasted"
        """Holds the pictures that came as data and have no file of their own."""

    def entries(self) -> list[Entry]:
        rows = self._database.read(f"SELECT {_COLUMNS} FROM pictures WHERE listed ORDER BY id")
        return [self._entry(row) for row in rows]

    def entry(self, picture: int) -> Entry:
        rows = self._database.read(f"SELECT {_COLUMNS} FROM pictures WHERE id = ?", picture)
        if not rows:
            raise WorkspaceError("this picture is no longer in the workspace")
        return self._entry(rows[0])

    def candidates(self, picture: int) -> list[Candidate]:
        return [
            Candidate(fields["text"], fields["direction"], fields["scan"], fields["score"])
            for (stored,) in self._database.read("SELECT candidates FROM pictures WHERE id = ?", picture)
            for fields in json.loads(stored)
        ]

    def add(self, paths: Iterable[Path]) -> list[Entry]:
        """List these files. One that was listed before comes back with its text."""
        statement = (
            f"INSERT INTO pictures (path) VALUES (?) ON CONFLICT (path) DO UPDATE SET listed = 1 RETURNING {_COLUMNS}"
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

    def forget_removed(self) -> int:
        """Delete the texts of removed pictures, and the copies of those that were pasted."""
        with self._database.writing() as connection:
            rows = connection.execute(f"DELETE FROM pictures WHERE NOT listed RETURNING {_COLUMNS}").fetchall()
            for entry in map(self._entry, rows):
                if entry.path.parent == self.pasted_folder:
                    entry.path.unlink(missing_ok=True)
        return len(rows)

    def relocate(self, picture: int, path: Path) -> int | None:
        """Point an entry at its file's new place. An entry already there, if it holds none of the user's own work,
        gives way, and its id is returned."""
        with self._database.writing() as connection:
            found = f"SELECT {_COLUMNS} FROM pictures WHERE path = ? AND id != ?"
            row = connection.execute(found, [self._key(path), picture]).fetchone()
            other = self._entry(row) if row else None
            if other:
                if other.replaceable_text is None or other.long_description:
                    raise WorkspaceError(f"{path}: this file already has text of its own in the workspace")
                connection.execute("DELETE FROM pictures WHERE id = ?", [other.id])
                connection.execute("DELETE FROM batch WHERE picture = ?", [other.id])
            connection.execute("UPDATE pictures SET path = ? WHERE id = ?", [self._key(path), picture])
        return other.id if other else None

    def set_alt_text(self, picture: int, text: str, *, typed: bool) -> None:
        """A mark was given to other words, so it goes."""
        statement = "UPDATE pictures SET alt_text = ?, typed = ?, mark = NULL WHERE id = ?"
        self._database.write(statement, text, typed, picture)

    def set_long_description(self, picture: int, text: str) -> None:
        self._database.write("UPDATE pictures SET long_description = ? WHERE id = ?", text, picture)

    def set_mark(self, picture: int, mark: Mark | None) -> None:
        self._database.write("UPDATE pictures SET mark = ? WHERE id = ?", mark, picture)

    def set_dismissed(self, picture: int, keys: Iterable[str]) -> None:
        self._database.write("UPDATE pictures SET dismissed = ? WHERE id = ?", json.dumps(sorted(keys)), picture)

    def set_fingerprint(self, picture: int, fingerprint: str) -> None:
        """Candidates and a notice describe the file as it was, so they go when it has changed."""
        statement = (
            "UPDATE pictures SET fingerprint = ?, candidates = '[]', notice = NULL "
            "WHERE id = ? AND fingerprint IS NOT ?"
        )
        self._database.write(statement, fingerprint, picture, fingerprint)

    def save_draft(
        self, picture: int, candidates: Sequence[Candidate], *, fingerprint: str, replaces: str | None
    ) -> bool:
        """Keep the candidates, and say whether the best became the alt text.

        `replaces` is the entry's `replaceable_text` from when the draft was asked for. Any change since then wins.
        """
        return self._save(picture, candidates[0].text, candidates, None, fingerprint, replaces)

    def save_notice(self, picture: int, notice: Notice, text: str, *, fingerprint: str, replaces: str | None) -> bool:
        """As `save_draft`, for a picture with nothing to describe. `text` says so, and is no candidate."""
        return self._save(picture, text, (), notice, fingerprint, replaces)

    def _save(
        self,
        picture: int,
        text: str,
        candidates: Sequence[Candidate],
        notice: Notice | None,
        fingerprint: str,
        replaces: str | None,
    ) -> bool:
        stored = json.dumps([asdict(candidate) for candidate in candidates])
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE pictures SET candidates = ?, notice = ?, fingerprint = ? WHERE id = ?",
                [stored, notice, fingerprint, picture],
            )
            connection.execute("DELETE FROM batch WHERE picture = ?", [picture])
            statement = "UPDATE pictures SET alt_text = ?, typed = 0 WHERE id = ? AND alt_text = ? AND mark IS NULL"
            return connection.execute(statement, [text, picture, replaces]).rowcount == 1

    def _key(self, path: Path) -> bytes:
        """Bytes, since a file name need not be Unicode. Pasted pictures are relative, so that the home can move."""
        path = path.absolute()
        return os.fsencode(f"pasted/{path.name}" if path.parent == self.pasted_folder else path)

    def _entry(self, row: Any) -> Entry:
        picture, path, alt_text, typed, long_description, mark, fingerprint, notice, dismissed = row
        file = self._database.folder / os.fsdecode(path)
        keys = frozenset(json.loads(dismissed))
        return Entry(picture, file, alt_text, bool(typed), long_description, mark, fingerprint, notice, keys)
