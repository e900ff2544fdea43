"""The writer's pictures and which is in front. Every change goes to the workspace, and then out as a signal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from altsmith.checks import Finding
from altsmith.engine.results import Candidate
from altsmith.formats.placement import Edit
from altsmith.gui.writing.unsaved import UnsavedTexts
from altsmith.workspace.doubts import Unsure
from altsmith.workspace.entry import Entry, Mark
from altsmith.workspace.findings import findings_for
from altsmith.workspace.model_jobs import Draft
from altsmith.workspace.place import Reading, Unreadable
from altsmith.workspace.workspace import Workspace


class Library(QObject):
    list_changed = Signal()
    entry_changed = Signal(int)
    front_moved = Signal()
    """Another picture is in front."""
    front_changed = Signal()
    """The picture in front has changed in some way."""
    file_changed = Signal(int)
    """This picture's file is not the one that was read last time."""
    front_reread = Signal()
    """Its file has given the picture in front another text, or has lost or regained it."""
    document_back = Signal()
    """A document that could not be read now can."""
    drafted = Signal(int)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._places, self._settings = workspace.pictures, workspace.places, workspace.settings
        self._texts, self._drafts, self._fingerprints = workspace.texts, workspace.drafts, workspace.fingerprints
        self.entries = {entry.id: entry for entry in self._store.entries()}
        """In the order of the list."""
        self.problems: dict[int, str] = {}
        """Why a picture could not be read or described. Not stored: the disk may be back next time."""
        self.unreadable: dict[Path, str] = {}
        """The same, of whole documents."""
        self._seen: dict[Path, tuple[float, object]] = {}
        """The moment and the stamp of each file's latest reading."""
        self.unsaved = UnsavedTexts(self._texts, self)
        self.unsaved.saved.connect(self._reload)
        remembered = self._settings.current.front
        self.front_id = remembered if remembered in self.entries else next(iter(self.entries), None)

    @property
    def front(self) -> Entry | None:
        return None if self.front_id is None else self.entries[self.front_id]

    def candidates(self) -> list[Candidate]:
        return [] if self.front_id is None else self._drafts.candidates(self.front_id)

    def seen_text(self) -> list[str] | None:
        return None if self.front_id is None else self._drafts.seen_text(self.front_id)

    def is_shortened(self, text: str) -> bool:
        return self.front_id is not None and self._drafts.is_shortened(self.front_id, text)

    def findings(self) -> list[Finding | Unsure]:
        if self.front is None:
            return []
        cap = self._settings.current.style.max_chars
        return findings_for(self.front, listed=self.entries.values(), candidates=self.candidates(), cap=cap)

    def has_problem(self, entry: Entry) -> bool:
        is_unreadable = entry.id in self.problems or (entry.in_document and entry.path in self.unreadable)
        return is_unreadable or entry.is_outdated or entry.is_gone or entry.id in self.unsaved.pictures

    def edit_of(self, entry: Entry) -> Edit | None:
        edit = entry.edit
        return edit if edit and self.has_file(entry) else None

    def has_file(self, entry: Entry) -> bool:
        """A pasted picture has none of the user's to be saved in."""
        return not entry.is_gone and entry.path.parent != self._store.pasted_folder

    def stamp_of(self, path: Path) -> object:
        return self._seen[path][1] if path in self._seen else None

    def bring_to_front(self, picture: int | None) -> None:
        self.unsaved.try_to_save()
        self.front_id = picture
        self.front_moved.emit()
        self._settings.save_if_possible(replace(self._settings.current, front=picture))

    def add(self, paths: Iterable[Path]) -> list[Entry]:
        return self._list(self._store.add(paths))

    def restore(self, pictures: Iterable[int]) -> list[Entry]:
        return self._list(self._store.restore(pictures))

    def take_outcomes(self, outcomes: Sequence[Reading | Unreadable]) -> list[int]:
        """Of reading files again. A file that cannot be read keeps all its entries."""
        present = self.take([outcome for outcome in outcomes if isinstance(outcome, Reading)])
        for outcome in outcomes:
            if isinstance(outcome, Unreadable):
                self._seen.pop(outcome.path, None)
                self._set_unreadable(outcome.path, outcome.reason)
        return present

    def take(self, readings: Sequence[Reading], *, relist: bool = False, is_own_write: bool = False) -> list[int]:
        """Follow what these files hold, and give their pictures. A reading that another has overtaken is left out."""
        self.unsaved.save()  # the store cannot protect words that it has not seen
        is_late = {each.path: each.moment < self._seen.get(each.path, (0.0,))[0] for each in readings}
        fresh = [each for each in readings if is_own_write or not is_late[each.path]]
        changes = self._places.take(fresh, relist=relist, is_own_write=is_own_write)
        for reading in fresh:
            self._seen[reading.path] = reading.moment, reading.stamp
            self._set_unreadable(reading.path, None)
        before, front = {each: self.entries[each] for each in changes.altered if each in self.entries}, self.front
        if deleted := [picture for picture in changes.deleted if picture in self.entries]:
            self._drop(deleted)
        added = {entry.id: entry for entry in changes.added}
        if unlisted := [each for each in (changes.present if relist else added) if each not in self.entries]:
            self._list(added.get(each) or self._store.entry(each) for each in unlisted)
        for picture in before:
            self._reload(picture)
        if front and self.front_id is None:
            self.bring_to_front(
                next((each for each in self.entries if each > front.id), max(self.entries, default=None))
            )
        if not is_own_write:
            self._tell_changes(before.values(), front)
        late = [entry.id for path in is_late if is_late[path] for entry in self._store.entries_of(path)]
        return changes.present + ([entry.id for entry in self.restore(late)] if relist and late else [])

    def remove(self, pictures: Sequence[int], *, new_front: int | None) -> None:
        self.unsaved.save()
        self._store.remove(pictures)
        self.front_id = None
        self._drop(pictures)
        self.bring_to_front(new_front)

    def relocate(self, old: Path, new: Path) -> int:
        """Gives how many pictures have moved."""
        self.unsaved.save()
        if displaced := [picture for picture in self._store.relocate(old, new) if picture in self.entries]:
            self._drop(displaced)
        self._seen.pop(new, None)
        moved = [entry.id for entry in self._store.entries_of(new) if entry.id in self.entries]
        for picture in moved:
            self.set_problem(picture, None)
        return len(moved)

    def set_alt_text(self, picture: int, text: str, *, typed: bool) -> None:
        self.unsaved.hold_alt_text(picture, text, typed=typed)
        if not self.unsaved.try_to_save():
            self._reload(picture)

    def set_long_description(self, picture: int, text: str) -> None:
        self.unsaved.hold_long_description(picture, text)
        if not self.unsaved.try_to_save():
            self._reload(picture)

    def set_drafted_long_description(self, picture: int, text: str) -> bool:
        """Says whether that withdrew an approval."""
        self.unsaved.save()
        is_withdrawn = self._texts.set_drafted_long_description(picture, text)
        self._reload(picture)
        return is_withdrawn

    def is_of_picture(self, draft: Draft, entry: Entry) -> bool:
        """And not of one that its file held before or has held since."""
        return entry.fingerprint is None or self._fingerprints.is_same_picture(entry.fingerprint, draft.fingerprint)

    def use_candidate(self, picture: int, candidate: Candidate) -> None:
        self.unsaved.save()
        self._texts.use_candidate(picture, candidate)
        self._reload(picture)

    def bring_back_displaced(self, picture: int) -> bool:
        self.unsaved.save()
        is_back = self._texts.bring_back_displaced(picture)
        self._reload(picture)
        return is_back

    def set_mark(self, picture: int, mark: Mark | None) -> None:
        self.unsaved.save()  # or the mark would go to the stored text, and not to what the user sees
        self._texts.set_mark(picture, mark)
        self._reload(picture)

    def set_mention(self, picture: int, mention: str) -> None:
        self._texts.set_mention(picture, mention)
        self._reload(picture)

    def set_dismissed(self, picture: int, keys: frozenset[str]) -> None:
        self._texts.set_dismissed(picture, keys)
        self._reload(picture)

    def set_fingerprint(self, picture: int, fingerprint: str) -> None:
        before = self.entries[picture].fingerprint
        if not self._fingerprints.is_same_picture(before, fingerprint):
            self._fingerprints.set_fingerprint(picture, fingerprint)
            self._reload(picture)
            if before is not None:
                self.file_changed.emit(picture)

    def save_draft(self, picture: int, draft: Draft, *, replaces: str | None) -> bool:
        self.unsaved.save()  # the store cannot protect words that it has not seen
        before = self.entries[picture].fingerprint
        is_used = self._drafts.save(picture, draft, replaces=replaces)
        self.set_problem(picture, None)
        self.drafted.emit(picture)
        if before not in (None, self.entries[picture].fingerprint):
            self.file_changed.emit(picture)
        return is_used

    def set_problem(self, picture: int, problem: str | None) -> None:
        if problem:
            self.problems[picture] = problem
        else:
            self.problems.pop(picture, None)
        self._reload(picture)

    def _list(self, entries: Iterable[Entry]) -> list[Entry]:
        added = [self.unsaved.laid_over(entry) for entry in entries]
        self.entries = dict(sorted((self.entries | {entry.id: entry for entry in added}).items()))
        self.list_changed.emit()
        return added

    def _drop(self, pictures: Sequence[int]) -> None:
        for picture in pictures:
            del self.entries[picture]
        if self.front_id not in self.entries:
            self.front_id = None
        self.list_changed.emit()

    def _tell_changes(self, before: Iterable[Entry], front: Entry | None) -> None:
        if front and _as_told(self.front) != _as_told(front):
            self.front_reread.emit()
        for entry in before:
            if entry.fingerprint not in (None, self.entries[entry.id].fingerprint) and not entry.unopened:
                self.file_changed.emit(entry.id)

    def _set_unreadable(self, path: Path, reason: str | None) -> None:
        if reason == self.unreadable.get(path):
            return
        if reason:
            self.unreadable[path] = reason
        else:
            del self.unreadable[path]
        for entry in [entry for entry in self.entries.values() if entry.in_document and entry.path == path]:
            self.set_problem(entry.id, self.problems.get(entry.id) if reason else None)
        if not reason:
            self.document_back.emit()

    def _reload(self, picture: int) -> None:
        if picture in self.entries:
            self.entries[picture] = self.unsaved.laid_over(self._store.entry(picture))
            self.entry_changed.emit(picture)
            if picture == self.front_id:
                self.front_changed.emit()


def _as_told(entry: Entry | None) -> object:
    return entry and (entry.id, entry.alt_text, entry.state, entry.unopened, entry.is_outdated)
