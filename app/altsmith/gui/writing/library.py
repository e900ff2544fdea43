"""The writer's pictures and which is in front. Every change goes to the workspace, and then out as a signal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from altsmith.checks import Finding
from altsmith.engine.results import Candidate
from altsmith.gui.writing.unsaved import UnsavedTexts
from altsmith.workspace.entry import Entry, Mark
from altsmith.workspace.findings import findings_for
from altsmith.workspace.model_jobs import Draft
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
    drafted = Signal(int)

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._settings = workspace.pictures, workspace.settings
        self.entries = {entry.id: entry for entry in self._store.entries()}
        """In the order of the list."""
        self.problems: dict[int, str] = {}
        """Why a picture could not be read or described. Not stored: the disk may be back next time."""
        self.unsaved = UnsavedTexts(self._store, self)
        self.unsaved.saved.connect(self._reload)
        remembered = self._settings.current.front
        self.front_id = remembered if remembered in self.entries else next(iter(self.entries), None)

    @property
    def front(self) -> Entry | None:
        return None if self.front_id is None else self.entries[self.front_id]

    def candidates(self) -> list[Candidate]:
        return [] if self.front_id is None else self._store.candidates(self.front_id)

    def findings(self) -> list[Finding]:
        if self.front is None:
            return []
        cap = self._settings.current.style.max_chars
        return findings_for(self.front, listed=self.entries.values(), candidates=self.candidates(), cap=cap)

    def has_problem(self, entry: Entry) -> bool:
        return entry.id in self.problems or entry.is_outdated or entry.id in self.unsaved.pictures

    def bring_to_front(self, picture: int | None) -> None:
        self.unsaved.try_to_save()
        self.front_id = picture
        self.front_moved.emit()
        self._settings.save_if_possible(replace(self._settings.current, front=picture))

    def add(self, paths: Iterable[Path]) -> list[Entry]:
        added = [self.unsaved.laid_over(entry) for entry in self._store.add(paths)]
        self.entries = dict(sorted((self.entries | {entry.id: entry for entry in added}).items()))
        self.list_changed.emit()
        return added

    def remove(self, pictures: Sequence[int], *, new_front: int | None) -> None:
        self.unsaved.save()
        self._store.remove(pictures)
        for picture in pictures:
            del self.entries[picture]
        self.front_id = None
        self.list_changed.emit()
        self.bring_to_front(new_front)

    def relocate(self, picture: int, path: Path) -> None:
        self.unsaved.save()
        if (displaced := self._store.relocate(picture, path)) in self.entries:
            del self.entries[displaced]
            self.list_changed.emit()
        self.set_problem(picture, None)

    def set_alt_text(self, picture: int, text: str, *, typed: bool) -> None:
        self.unsaved.hold_alt_text(picture, text, typed=typed)
        if not self.unsaved.try_to_save():
            self._reload(picture)

    def set_long_description(self, picture: int, text: str) -> None:
        self.unsaved.hold_long_description(picture, text)
        if not self.unsaved.try_to_save():
            self._reload(picture)

    def use_candidate(self, picture: int, text: str) -> None:
        self.unsaved.save()
        self._store.use_candidate(picture, text)
        self._reload(picture)

    def bring_back_displaced(self, picture: int) -> bool:
        self.unsaved.save()
        is_back = self._store.bring_back_displaced(picture)
        self._reload(picture)
        return is_back

    def set_mark(self, picture: int, mark: Mark | None) -> None:
        self.unsaved.save()  # or the mark would go to the stored text, and not to what the user sees
        self._store.set_mark(picture, mark)
        self._reload(picture)

    def set_dismissed(self, picture: int, keys: frozenset[str]) -> None:
        self._store.set_dismissed(picture, keys)
        self._reload(picture)

    def set_fingerprint(self, picture: int, fingerprint: str) -> None:
        before = self.entries[picture].fingerprint
        if fingerprint != before:
            self._store.set_fingerprint(picture, fingerprint)
            self._reload(picture)
            if before is not None:
                self.file_changed.emit(picture)

    def save_draft(self, picture: int, draft: Draft, *, replaces: str | None) -> bool:
        self.unsaved.save()  # the store cannot protect words that it has not seen
        before = self.entries[picture].fingerprint
        store, fingerprint = self._store, draft.fingerprint
        if draft.notice:
            is_used = store.save_notice(picture, draft.notice, draft.text, fingerprint=fingerprint, replaces=replaces)
        else:
            is_used = store.save_draft(picture, draft.candidates, fingerprint=fingerprint, replaces=replaces)
        self.set_problem(picture, None)
        self.drafted.emit(picture)
        if before not in (None, draft.fingerprint):
            self.file_changed.emit(picture)
        return is_used

    def set_problem(self, picture: int, problem: str | None) -> None:
        if problem:
            self.problems[picture] = problem
        else:
            self.problems.pop(picture, None)
        self._reload(picture)

    def _reload(self, picture: int) -> None:
        if picture in self.entries:
            self.entries[picture] = self.unsaved.laid_over(self._store.entry(picture))
            self.entry_changed.emit(picture)
            if picture == self.front_id:
                self.front_changed.emit()
