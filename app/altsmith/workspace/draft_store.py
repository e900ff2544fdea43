"""What the model last made of each picture: its candidates, its notice and the text that it read."""

import json
from dataclasses import asdict

from altsmith.engine.results import Candidate
from altsmith.workspace.database import Database
from altsmith.workspace.doubts import doubts_from_json, doubts_to_json
from altsmith.workspace.fingerprint_store import FingerprintStore
from altsmith.workspace.model_jobs import Draft
from altsmith.workspace.store import PictureStore
from altsmith.workspace.text_store import switch_doubts


class DraftStore:
    def __init__(self, database: Database, pictures: PictureStore, fingerprints: FingerprintStore) -> None:
        self._database, self._pictures, self._fingerprints = database, pictures, fingerprints

    def save(self, picture: int, draft: Draft, *, replaces: str | None) -> bool:
        """Keep the draft, and say whether it became the alt text.

        `replaces` is the entry's `replaceable_text` from when the draft was asked for. Any change since then wins.
        """
        candidates = [asdict(each) | {"doubts": doubts_to_json(each.doubts)} for each in draft.candidates]
        notice = "shortened" if draft.is_shortened else draft.notice
        with self._database.writing() as connection:
            entry = self._pictures.entry(picture)
            is_used = replaces is not None and entry.replaceable_text == replaces
            self._fingerprints.change_fingerprint(connection, entry, draft.fingerprint)
            statement = "UPDATE pictures SET candidates = ?, notice = ?, seen_text = ? WHERE id = ?"
            connection.execute(statement, [json.dumps(candidates), notice, "\n".join(draft.seen_text), picture])
            connection.execute("DELETE FROM batch WHERE picture = ?", [picture])
            if is_used:
                switch_doubts(connection, entry, draft.text, draft.doubts)
                connection.execute("UPDATE pictures SET alt_text = ?, typed = 0 WHERE id = ?", [draft.text, picture])
        return is_used

    def candidates(self, picture: int) -> list[Candidate]:
        rows = self._database.read("SELECT candidates FROM pictures WHERE id = ?", picture)
        try:
            return [_candidate(fields) for (stored,) in rows for fields in json.loads(stored)]
        except (TypeError, ValueError, RecursionError):  # the next draft replaces them
            return []

    def is_shortened(self, picture: int, text: str) -> bool:
        """Whether this is the last draft, and that was shorter than asked. The notice is true of no other text."""
        rows = self._database.read("SELECT 1 FROM pictures WHERE id = ? AND notice = 'shortened'", picture)
        return bool(rows) and any(best.text == text for best in self.candidates(picture)[:1])

    def seen_text(self, picture: int) -> list[str] | None:
        """None until the picture has been drafted."""
        rows = self._database.read("SELECT seen_text FROM pictures WHERE id = ? AND seen_text NOT NULL", picture)
        return str(rows[0][0]).splitlines() if rows else None


def _candidate(fields: object) -> Candidate:
    match fields:
        case {"text": str(text), "direction": "forward" | "backward" as way, "scan": scan, "score": score, **rest}:
            return Candidate(text, way, float(scan), float(score), doubts_from_json(json.dumps(rest.get("doubts", []))))
    raise ValueError("not a candidate")
