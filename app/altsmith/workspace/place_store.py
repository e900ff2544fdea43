"""Brings the list up to date with what a file now holds. A person's work on either side is never lost."""

import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from altsmith.workspace.database import Database
from altsmith.workspace.entry import Entry
from altsmith.workspace.fingerprint_store import FingerprintStore
from altsmith.workspace.place import Place, Reading
from altsmith.workspace.place_matching import match
from altsmith.workspace.store import PictureStore

_SAVES_KEPT = 20


@dataclass
class Changes:
    """Each is by picture."""

    present: list[int] = field(default_factory=list)
    """In the files' own order."""
    added: list[Entry] = field(default_factory=list)
    altered: list[int] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)


class PlaceStore:
    def __init__(self, database: Database, pictures: PictureStore, fingerprints: FingerprintStore) -> None:
        self._database, self._pictures, self._fingerprints = database, pictures, fingerprints

    def take(self, readings: Iterable[Reading], *, relist: bool = False, is_own_write: bool = False) -> Changes:
        """`relist` brings back the pictures that were removed from the list."""
        changes = Changes()
        with self._database.writing() as connection:
            for reading in readings:
                self._take(connection, reading, changes, is_own_write=is_own_write)
            if relist:
                connection.executemany(
                    "UPDATE pictures SET listed = 1 WHERE id = ? AND NOT listed", zip(changes.present)
                )
        return changes

    def record_save(self, path: Path, version: str, *, turn: int) -> None:
        with self._database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO saves VALUES (?, ?, ?)", [turn, os.fsencode(path), version])
            connection.execute("DELETE FROM saves WHERE turn <= ?", [turn - _SAVES_KEPT])

    def last_save(self) -> tuple[int, dict[Path, str]]:
        """Its turn, and the version in which it left each file."""
        [(turn,)] = self._database.read("SELECT coalesce(max(turn), 0) FROM saves")
        rows = self._database.read("SELECT path, version FROM saves WHERE turn = ?", turn)
        return turn, {Path(os.fsdecode(path)): version for path, version in rows}

    def forget_save(self, turn: int, paths: Iterable[Path]) -> None:
        with self._database.writing() as connection:
            rows = [(turn, os.fsencode(path)) for path in paths]
            connection.executemany("DELETE FROM saves WHERE turn = ? AND path = ?", rows)

    def _take(self, connection: sqlite3.Connection, reading: Reading, changes: Changes, *, is_own_write: bool) -> None:
        known = {entry.id: entry for entry in self._pictures.entries_of(reading.path)}
        pairs = _pairs(known, reading, by_id=is_own_write)
        new = [at for at in range(len(reading.places)) if at not in pairs]
        added = dict(zip(new, self._pictures.insert(connection, reading, new), strict=True))
        changes.added += added.values()
        changes.present += (pairs[at] if at in pairs else added[at].id for at in range(len(reading.places)))
        for at, picture in sorted(pairs.items()):
            entry, place = known.pop(picture), reading.places[at]
            written = connection.total_changes
            if place != entry.place:
                connection.execute("UPDATE pictures SET place = ? WHERE id = ?", [place.to_json(), entry.id])
                if not is_own_write:
                    self._follow_text(connection, entry, place)
            if reading.fingerprints[at] is None or reading.fingerprints[at] != entry.fingerprint:
                self._follow_picture(connection, entry.id, reading, at, is_own_write=is_own_write)
            if connection.total_changes != written:
                changes.altered.append(entry.id)
        for entry in known.values():
            if entry.place is None or entry.place.is_gone:
                continue
            if self._pictures.holds_work(entry):
                gone = replace(entry.place, is_gone=True)
                connection.execute("UPDATE pictures SET place = ? WHERE id = ?", [gone.to_json(), entry.id])
                changes.altered.append(entry.id)
            else:
                self._pictures.delete(connection, entry.id)
                changes.deleted.append(entry.id)

    def _follow_text(self, connection: sqlite3.Connection, entry: Entry, place: Place) -> None:
        before, is_contested = entry.place or Place(), False
        if place.long_description not in (before.long_description, entry.long_description):
            if entry.long_description.strip() in ("", before.long_description.strip()):
                kept = entry.long_description if entry.has_own_text else ""  # what only came with the file goes with it
                statement = "UPDATE pictures SET long_description = ? WHERE id = ?"
                connection.execute(statement, [place.long_description or kept, entry.id])
            else:
                is_contested = bool(place.long_description)
        if (place.authors_text, place.decorative) != (before.authors_text, before.decorative):
            if not entry.has_own_text:
                changes = "alt_text = ?, typed = ?, decorative = ?, approved = 0, written_for = NULL"
                values = [place.authors_text, place.is_description, place.decorative, entry.id]
                connection.execute(f"UPDATE pictures SET {changes} WHERE id = ?", values)
            elif (place.is_description or place.decorative) and not replace(entry, place=place).is_as_in_file:
                is_contested = True
        if is_contested:  # someone else has written here too, and Save must not replace that unseen
            is_users = entry.alt_text.strip() and (entry.typed or entry.mark == "approved")
            changes = "alt_text = ?, typed = 1, approved = 0, decorative = 0, written_for = ''"
            text = entry.alt_text if is_users else place.authors_text
            connection.execute(f"UPDATE pictures SET {changes} WHERE id = ?", [text, entry.id])

    def _follow_picture(
        self, connection: sqlite3.Connection, picture: int, reading: Reading, at: int, *, is_own_write: bool
    ) -> None:
        entry, place = self._pictures.entry(picture), reading.places[at]
        # Of a picture with no identity, any change to the document may have been a change to the picture.
        fingerprint = reading.fingerprints[at] or (place.picture and (entry.fingerprint or place.picture))
        is_same = (is_own_write and not place.is_linked) or (not fingerprint and entry.is_as_in_file)
        fingerprint = fingerprint or reading.version
        if not is_same:
            self._fingerprints.change_fingerprint(connection, entry, fingerprint)
        elif fingerprint != entry.fingerprint:
            changes = "fingerprint = :new, written_for = iif(written_for = fingerprint, :new, written_for)"
            connection.execute(f"UPDATE pictures SET {changes} WHERE id = :id", {"new": fingerprint, "id": picture})


def _pairs(known: dict[int, Entry], reading: Reading, *, by_id: bool) -> dict[int, int]:
    if reading.is_picture:
        return dict(enumerate(entry.id for entry in known.values() if not entry.in_document))  # one at most
    places = {key: entry.place for key, entry in known.items() if entry.place and entry.in_document}
    if not by_id:
        return match(places, reading.places)
    keys = {place.id: key for key, place in places.items() if not place.is_gone}  # a write changes no id
    return {at: keys[place.id] for at, place in enumerate(reading.places) if place.id in keys}
