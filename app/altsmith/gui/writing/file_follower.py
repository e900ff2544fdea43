"""Keeps the list true to files that other programs may change, and reads the text in newly listed picture files."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from altsmith.gui.operations import Operation
from altsmith.gui.services import Services
from altsmith.gui.timing import Turns
from altsmith.gui.writing.library import Library
from altsmith.workspace import file_jobs
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.place import Reading, Unreadable


class FileFollower(QObject):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__(library)
        self._chores, self._library = services.chores, library
        self._checking: Operation | None = None
        self._catching_up: Operation | None = None
        self._turns = Turns(self)
        self._is_paused = False
        library.front_moved.connect(self.check_front)
        self.catch_up()

    def check_front(self) -> None:
        if (front := self._library.front) and not self._is_paused:
            stamps = {front.path: self._library.stamp_of(front.path)}
            job = partial(file_jobs.reread, trees={front.path: front.reach}, stamps=stamps)
            self._checking = self._chores.run(job, lambda _: None, progress=self._take, instead_of=self._checking)

    def catch_up(self) -> None:
        self.check_front()
        unread: dict[Path, None] = {entry.path: None for entry in self._library.entries.values() if not entry.place}
        if unread and not self._is_paused:
            self._catching_up = self._chores.run(
                partial(file_jobs.reread, trees=unread),
                lambda _: None,
                progress=lambda outcomes: self._turns.add(partial(self._take, outcomes)),
                instead_of=self._catching_up,
            )

    def set_paused(self, is_paused: bool) -> None:
        """While Altsmith itself writes, or it would take its own change for another program's."""
        self._is_paused = is_paused
        self._chores.cancel(self._checking)
        self._chores.cancel(self._catching_up)
        self.catch_up()

    def _take(self, outcomes: list[Reading | Unreadable]) -> None:
        with suppress(WorkspaceError):  # the file is read again when it next comes to the front, and before a save
            self._library.take_outcomes(outcomes)
