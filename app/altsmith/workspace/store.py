"""The list of pictures and their texts. Each method commits at once and changes only its own columns, so two running
copies cannot undo each other's work on anything else."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from altsmith.engine.notices import Notice
from altsmith.engine.results import Candidate, Doubt
from altsmith.workspace.database import Database
from altsmith.workspace.doubts import doubts_from_json, doubts_to_json, spans
from altsmith.workspace.entry import Entry, Mark
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.place import Place, Reading

_COLUMNS = (
    "id, path, alt_text, typed, long_description, approved, decorative, fingerprint, written_for, notice, dismissed, "
    "in_document, place, doubts, mention"
)
_DOUBTS_KEPT = 100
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

    def candidates(self, picture: int) -> list[Candidate]:
        rows = self._database.read("SELECT candidates FROM pictures WHERE id = ?", picture)
        try:
            return [_candidate(fields) for (stored,) in rows for fields in json.loads(stored)]
        except (TypeError, ValueError, RecursionError):  # the next draft replaces them
            return []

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
            connection.execute("DELETE FROM displaced WHERE picture NOT IN (SELECT id FROM pictures)")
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
        return entry.has_own_text or entry.long_description not in ("", in_file) or bool(self._displaced(entry.id))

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

    def set_alt_text(self, picture: int, text: str, *, typed: bool) -> None:
        with self._database.writing() as connection:
            _set_alt_text(connection, picture, text, typed=typed)

    def use_candidate(self, picture: int, text: str) -> None:
        """Text that the user typed or approved is kept for `bring_back_displaced`."""
        with self._database.writing() as connection:
            self._displace(connection, picture, turn=max(self._displaced(picture).values(), default=0) + 1)
            _set_alt_text(connection, picture, text, typed=False)
            _add_doubts(connection, self.entry(picture), text, self.doubts_of_candidate(picture, text))
            connection.execute("DELETE FROM batch WHERE picture = ?", [picture])

    def bring_back_displaced(self, picture: int) -> bool:
        """Restore the latest text that a candidate displaced, if any. The user's present text joins the far end."""
        with self._database.writing() as connection:
            turns, present = self._displaced(picture), self.entry(picture).alt_text
            text = next((each for each in turns if each != present), None)
            if text is not None:
                self._displace(connection, picture, turn=min(turns.values()) - 1)
                connection.execute("DELETE FROM displaced WHERE picture = ? AND text = ?", [picture, text])
                _set_alt_text(connection, picture, text, typed=True)
        return text is not None

    def set_long_description(self, picture: int, text: str) -> None:
        self._database.write("UPDATE pictures SET long_description = ? WHERE id = ?", text, picture)

    def set_mention(self, picture: int, mention: str) -> None:
        self._database.write("UPDATE pictures SET mention = ? WHERE id = ?", mention, picture)

    def set_mark(self, picture: int, mark: Mark | None) -> None:
        """None takes off the present mark. Approval waits under "decorative", as the text does."""
        changes = {
            "approved": "approved = 1, decorative = 0, written_for = fingerprint",
            "decorative": "decorative = 1, written_for = fingerprint",
            None: "approved = approved AND decorative, decorative = 0",
        }
        self._database.write(f"UPDATE pictures SET {changes[mark]} WHERE id = ?", picture)

    def set_drafted_long_description(self, picture: int, text: str) -> bool:
        """Says whether an approval went, also one that waits under "decorative". Save would write the draft unread."""
        with self._database.writing() as connection:
            connection.execute("UPDATE pictures SET long_description = ? WHERE id = ?", [text, picture])
            statement = "UPDATE pictures SET approved = 0, typed = 1 WHERE id = ? AND approved AND NOT in_document"
            return connection.execute(statement, [picture]).rowcount > 0

    def set_dismissed(self, picture: int, keys: Iterable[str]) -> None:
        self._database.write("UPDATE pictures SET dismissed = ? WHERE id = ?", json.dumps(sorted(keys)), picture)

    def set_fingerprint(self, picture: int, fingerprint: str) -> None:
        with self._database.writing() as connection:
            self.change_fingerprint(connection, self.entry(picture), fingerprint)

    def change_fingerprint(self, connection: sqlite3.Connection, entry: Entry, fingerprint: str) -> None:
        """If the picture has changed, the marks and the model's words go, and the user's words become outdated."""
        if not self.is_same_picture(entry.fingerprint, fingerprint):
            _set_fingerprint(connection, entry, fingerprint)

    def is_same_picture(self, one: str | None, other: str | None) -> bool:
        return one == other or (one is not None and other is not None and self._original(one) == self._original(other))

    def note_rewritten(self, before: str, after: str) -> None:
        """Saving text into a picture file changes its fingerprint, and not its picture."""
        self._database.write("INSERT OR IGNORE INTO rewritten VALUES (?, ?)", after, self._original(before))

    def save_draft(
        self,
        picture: int,
        candidates: Sequence[Candidate],
        *,
        fingerprint: str,
        replaces: str | None,
        text: str | None = None,
        notice: Notice | None = None,
        doubts: Mapping[str, Sequence[Doubt]] | None = None,
        seen_text: Sequence[str] | None = None,
    ) -> bool:
        """Keep the candidates, and say whether `text`, or else the best of them, became the alt text.

        `replaces` is the entry's `replaceable_text` from when the draft was asked for. Any change since then wins.
        """
        text, doubts = candidates[0].text if text is None else text, doubts or {}
        stored = [asdict(each) | {"doubts": doubts_to_json(doubts.get(each.text, ()))} for each in candidates]
        with self._database.writing() as connection:
            entry = self.entry(picture)
            is_used = replaces is not None and entry.replaceable_text == replaces
            self.change_fingerprint(connection, entry, fingerprint)
            statement = "UPDATE pictures SET candidates = ?, notice = ?, seen_text = ? WHERE id = ?"
            seen = None if seen_text is None else "\n".join(seen_text)
            connection.execute(statement, [json.dumps(stored), notice, seen, picture])
            connection.execute("DELETE FROM batch WHERE picture = ?", [picture])
            if is_used:
                connection.execute("UPDATE pictures SET alt_text = ?, typed = 0 WHERE id = ?", [text, picture])
                _add_doubts(connection, entry, text, doubts.get(text, ()))
        return is_used

    def seen_text(self, picture: int) -> list[str] | None:
        """None until the picture has been drafted."""
        rows = self._database.read("SELECT seen_text FROM pictures WHERE id = ? AND seen_text NOT NULL", picture)
        return str(rows[0][0]).splitlines() if rows else None

    def doubts_of_candidate(self, picture: int, text: str) -> tuple[Doubt, ...]:
        query = (
            "SELECT json_extract(value, '$.doubts') FROM pictures, json_each(candidates) "
            "WHERE pictures.id = ? AND json_extract(value, '$.text') = ?"
        )
        rows = self._database.read(query, picture, text) if self.candidates(picture) else []
        return doubts_from_json(rows[0][0]) if rows else ()

    def _displaced(self, picture: int) -> dict[str, int]:
        """Each text with its turn, latest first."""
        query = "SELECT text, turn FROM displaced WHERE picture = ? ORDER BY turn DESC"
        return dict(self._database.read(query, picture))

    def _displace(self, connection: sqlite3.Connection, picture: int, *, turn: int) -> None:
        entry = self.entry(picture)
        if entry.replaceable_text is None and entry.alt_text.strip():
            connection.execute("INSERT OR REPLACE INTO displaced VALUES (?, ?, ?)", [picture, turn, entry.alt_text])

    def _key(self, path: Path) -> bytes:
        """Bytes, since a file name need not be Unicode. Pasted pictures are relative, so that the home can move."""
        path = path.absolute()
        return os.fsencode(f"pasted/{path.name}" if path.parent == self.pasted_folder else path)

    def _original(self, fingerprint: str) -> str:
        rows = self._database.read("SELECT original FROM rewritten WHERE fingerprint = ?", fingerprint)
        return rows[0][0] if rows else fingerprint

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
            notice=row["notice"],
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


def _set_alt_text(connection: sqlite3.Connection, picture: int, text: str, *, typed: bool) -> None:
    """A mark was given to other words, so it goes."""
    changes = "alt_text = ?, typed = ?, approved = 0, decorative = 0, written_for = fingerprint"
    connection.execute(f"UPDATE pictures SET {changes} WHERE id = ?", [text, typed, picture])


def _add_doubts(connection: sqlite3.Connection, entry: Entry, text: str, doubts: Sequence[Doubt]) -> None:
    """Those of earlier drafts stay for Undo, unless the new text has their words and no doubt of them."""
    kept = [*doubts, *(each for each in entry.doubts if not spans(text, [each]))][:_DOUBTS_KEPT]
    connection.execute("UPDATE pictures SET doubts = ? WHERE id = ?", [json.dumps(doubts_to_json(kept)), entry.id])


def _set_fingerprint(connection: sqlite3.Connection, entry: Entry, fingerprint: str) -> None:
    changes = ["fingerprint = :new"]
    if entry.fingerprint is not None:
        changes += ["candidates = '[]'", "notice = NULL", "seen_text = NULL", "dismissed = '[]'"]
        if entry.has_own_text:
            changes += ["typed = 1", "approved = 0", "decorative = 0"]
        elif entry.replaceable_text is not None:
            changes.append("alt_text = ''")
        in_file = entry.place.long_description if entry.place else ""
        has_work = entry.has_own_text or entry.long_description.strip() not in ("", in_file.strip())
        has_work |= bool(entry.mention.strip())  # drafts take it on trust, and it may not be true of the new picture
        changes.append("written_for = coalesce(written_for, fingerprint)" if has_work else "written_for = NULL")
    connection.execute(f"UPDATE pictures SET {', '.join(changes)} WHERE id = :id", {"new": fingerprint, "id": entry.id})


def _candidate(fields: object) -> Candidate:
    match fields:
        case {"text": str(text), "direction": "forward" | "backward" as direction, "scan": scan, "score": score}:
            return Candidate(text, direction, float(scan), float(score))
    raise ValueError("not a candidate")
