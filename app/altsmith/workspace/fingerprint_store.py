"""Whether a file still holds the picture that its texts were written for, and what goes when it does not."""

import sqlite3

from altsmith.workspace.database import Database
from altsmith.workspace.entry import Entry
from altsmith.workspace.store import PictureStore


class FingerprintStore:
    def __init__(self, database: Database, pictures: PictureStore) -> None:
        self._database, self._pictures = database, pictures

    def set_fingerprint(self, picture: int, fingerprint: str) -> None:
        with self._database.writing() as connection:
            self.change_fingerprint(connection, self._pictures.entry(picture), fingerprint)

    def change_fingerprint(self, connection: sqlite3.Connection, entry: Entry, fingerprint: str) -> None:
        """If the picture has changed, the marks and the model's words go, and the user's words become outdated."""
        if not self.is_same_picture(entry.fingerprint, fingerprint):
            _set_fingerprint(connection, entry, fingerprint)

    def is_same_picture(self, one: str | None, other: str | None) -> bool:
        return one == other or (one is not None and other is not None and self._original(one) == self._original(other))

    def note_rewritten(self, before: str, after: str) -> None:
        """Saving text into a picture file changes its fingerprint, and not its picture."""
        self._database.write("INSERT OR IGNORE INTO rewritten VALUES (?, ?)", after, self._original(before))

    def _original(self, fingerprint: str) -> str:
        rows = self._database.read("SELECT original FROM rewritten WHERE fingerprint = ?", fingerprint)
        return rows[0][0] if rows else fingerprint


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
