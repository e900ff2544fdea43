"""What the user writes and marks for a picture, and the doubts that go with each text."""

import json
import sqlite3
from collections.abc import Iterable, Sequence

from altsmith.engine.results import Candidate, Doubt
from altsmith.workspace.database import Database
from altsmith.workspace.doubts import doubts_from_json, doubts_to_json
from altsmith.workspace.entry import Entry, Mark
from altsmith.workspace.store import PictureStore

_DOUBTED_TEXTS_KEPT = 50


class TextStore:
    def __init__(self, database: Database, pictures: PictureStore) -> None:
        self._database, self._pictures = database, pictures

    def set_alt_text(self, picture: int, text: str, *, typed: bool) -> None:
        with self._database.writing() as connection:
            self._recall_doubts(connection, picture, text)
            _set_alt_text(connection, picture, text, typed=typed)

    def use_candidate(self, picture: int, candidate: Candidate) -> None:
        """Text that the user typed or approved is kept for `bring_back_displaced`."""
        with self._database.writing() as connection:
            self._displace(connection, picture, turn=max(self._displaced(picture).values(), default=0) + 1)
            switch_doubts(connection, self._pictures.entry(picture), candidate.text, candidate.doubts)
            _set_alt_text(connection, picture, candidate.text, typed=False)
            connection.execute("DELETE FROM batch WHERE picture = ?", [picture])

    def bring_back_displaced(self, picture: int) -> bool:
        """Restore the latest text that a candidate displaced, if any. The user's present text joins the far end."""
        with self._database.writing() as connection:
            turns, present = self._displaced(picture), self._pictures.entry(picture).alt_text
            text = next((each for each in turns if each != present), None)
            if text is not None:
                self._displace(connection, picture, turn=min(turns.values()) - 1)
                connection.execute("DELETE FROM displaced WHERE picture = ? AND text = ?", [picture, text])
                self._recall_doubts(connection, picture, text)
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

    def _displaced(self, picture: int) -> dict[str, int]:
        """Each text with its turn, latest first."""
        query = "SELECT text, turn FROM displaced WHERE picture = ? ORDER BY turn DESC"
        return dict(self._database.read(query, picture))

    def _displace(self, connection: sqlite3.Connection, picture: int, *, turn: int) -> None:
        entry = self._pictures.entry(picture)
        if entry.replaceable_text is None and entry.alt_text.strip():
            connection.execute("INSERT OR REPLACE INTO displaced VALUES (?, ?, ?)", [picture, turn, entry.alt_text])

    def _recall_doubts(self, connection: sqlite3.Connection, picture: int, text: str) -> None:
        """Undo and Redo lead back to earlier texts. Any other edit keeps the doubts of the draft that it grew from."""
        if rows := self._database.read("SELECT doubts FROM doubted WHERE picture = ? AND text = ?", picture, text):
            switch_doubts(connection, self._pictures.entry(picture), text, doubts_from_json(rows[0][0]))


def switch_doubts(connection: sqlite3.Connection, entry: Entry, text: str, doubts: Sequence[Doubt]) -> None:
    """For a text that is about to replace the entry's. The same words may be doubted in one and not in the other."""
    old, new = (json.dumps(doubts_to_json(each)) for each in (entry.doubts, doubts))
    rows = [(entry.id, words, stored) for words, stored in ((entry.alt_text, old), (text, new)) if words.strip()]
    connection.executemany("INSERT OR REPLACE INTO doubted VALUES (?, ?, ?)", rows)
    latest = f"SELECT rowid FROM doubted WHERE picture = :id ORDER BY rowid DESC LIMIT {_DOUBTED_TEXTS_KEPT}"
    connection.execute(f"DELETE FROM doubted WHERE picture = :id AND rowid NOT IN ({latest})", {"id": entry.id})
    connection.execute("UPDATE pictures SET doubts = ? WHERE id = ?", [new, entry.id])


def _set_alt_text(connection: sqlite3.Connection, picture: int, text: str, *, typed: bool) -> None:
    """A mark was given to other words, so it goes."""
    changes = "alt_text = ?, typed = ?, approved = 0, decorative = 0, written_for = fingerprint"
    connection.execute(f"UPDATE pictures SET {changes} WHERE id = ?", [text, typed, picture])
