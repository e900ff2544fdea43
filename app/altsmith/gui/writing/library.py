"""The writer's pictures and which is in front. Every change goes to the workspace first, and then out as a signal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from altsmith.checks import Finding
from altsmith.engine.results import Candidate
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

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._settings = workspace.pictures, workspace.settings
        self.entries = {entry.id: entry for entry in self._store.entries()}
        """In the order of the list."""
        self.problems: dict[int, str] = {}
        """Why a picture could not be read or described. Not stored: the disk may be back next time."""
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

    def bring_to_front(self, picture: int | None) -> None:
        self.front_id = picture
        self.front_moved.emit()
        self._settings.save(replace(self._settings.current, front=picture))

    def add(self, paths: Iterable[Path]) -> list[Entry]:
        added = self._store.add(paths)
        self.entries = dict(sorted((self.entries | {entry.id: entry for entry in added}).items()))
        self.list_changed.emit()
        return added

    def remove(self, pictures: Sequence[int], *, new_front: int | None) -> None:
        self._store.remove(pictures)
        for picture in pictures:
            del self.entries[picture]
        self.front_id = None
        self.list_changed.emit()
        self.bring_to_front(new_front)

    def relocate(self, picture: int, path: Path) -> None:
        if (displaced := self._store.relocate(picture, path)) in self.entries:
            del self.entries[displaced]
            self.list_changed.emit()
        self.set_problem(picture, None)

    def set_alt_text(self, picture: int, text: str, *, typed: bool) -> None:
        self._store.set_alt_text(picture, text, typed=typed)
        self._reload(picture)

    def set_long_description(self, picture: int, text: str) -> None:
        self._store.set_long_description(picture, text)
        self._reload(picture)

    def set_mark(self, picture: int, mark: Mark | None) -> None:
        self._store.set_mark(picture, mark)
        self._reload(picture)

    def set_dismissed(self, picture: int, keys: frozenset[str]) -> None:
        self._store.set_dismissed(picture, keys)
        self._reload(picture)

    def set_fingerprint(self, picture: int, fingerprint: str) -> None:
        self._store.set_fingerprint(picture, fingerprint)
        self._reload(picture)

    def save_draft(self, picture: int, draft: Draft, *, replaces: str | None) -> bool:
        store, fingerprint = self._store, draft.fingerprint
        if draft.notice:
            is_used = store.save_notice(picture, draft.notice, draft.text, fingerprint=fingerprint, replaces=replaces)
        else:
            is_used = store.save_draft(picture, draft.candidates, fingerprint=fingerprint, replaces=replaces)
        self.set_problem(picture, None)
        return is_used

    def set_problem(self, picture: int, problem: str | None) -> None:
        if problem:
            self.problems[picture] = problem
        else:
            self.problems.pop(picture, None)
        self._reload(picture)

    def _reload(self, picture: int) -> None:
        if picture in self.entries:
            self.entries[picture] = self._store.entry(picture)
            self.entry_changed.emit(picture)
            if picture == self.front_id:
                self.front_changed.emit()
