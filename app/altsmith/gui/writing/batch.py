"""Runs "Describe all" whenever the model has nothing more urgent to do."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from altsmith.errors import AltsmithError, InferenceError, PictureError, StyleError
from altsmith.gui import wording
from altsmith.gui.commands import key_of
from altsmith.gui.describer import Order, order_for
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.writing.library import Library
from altsmith.workspace.batch import Pace
from altsmith.workspace.entry import Entry
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.model_jobs import Draft

_SECONDS_BETWEEN_REPORTS = 30


def _is_draftable(entry: Entry) -> bool:
    return entry.replaceable_text is not None and not entry.unopened


class Batch(QObject):
    progressed = Signal()
    drafted = Signal(int, bool)
    """The picture, and whether the draft became its alt text."""

    def __init__(self, services: Services, library: Library) -> None:
        super().__init__(library)
        self._services, self._library, self._queue = services, library, services.workspace.batch
        self._order: Order | None = None
        self._pace = Pace()
        self._members = self._queue.pictures()
        self._described = self._skipped = self._noticed = 0
        self._waiting = len(self._members)
        self._reported_at = 0.0
        self.is_running = bool(self._members)
        self._soon = delayed(self, 0, self._advance)
        services.describer.idle.connect(self._soon.start)
        services.commands.describe_all.triggered.connect(self._start_or_stop)
        services.commands.redraft_all.triggered.connect(self._redraft_all)
        library.drafted.connect(self._count_draft)
        library.list_changed.connect(self._soon.start)
        if self.is_running:
            services.announcer.say(self.tr("Carrying on with %n picture(s) to describe.", None, self.total))

    @property
    def finished(self) -> int:
        return self._described + self._skipped

    @property
    def total(self) -> int:
        """A picture that the user removes or writes meanwhile drops out."""
        return self.finished + self._waiting

    def summary(self) -> str:
        counted = self.tr("Described {finished} of {total}").format(finished=self._described, total=self.total)
        seconds = self._pace.seconds_for(self._waiting)
        return f"{counted}." if seconds is None else f"{counted}, {wording.time_left(seconds)}."

    def _start_or_stop(self) -> None:
        if self.is_running:
            stopped = self.tr("Stopped after {finished} of {total}.").format(finished=self.finished, total=self.total)
            self._halt()
            self._queue.clear()
            self._services.announcer.say(stopped)
            return
        missing = [entry for entry in self._library.entries.values() if entry.state == "missing"]
        wanted = [entry.id for entry in missing if not entry.unopened]
        if by_hand := len(missing) - len(wanted):
            self._services.announcer.say(self.tr("Write by hand for %n picture(s) not opened.", None, by_hand))
        if wanted or len(self._queue):
            self._start(wanted)
        elif not missing:
            self._services.announcer.say(self.tr("No picture is without alt text."))

    def _redraft_all(self) -> None:
        if wanted := [entry.id for entry in self._library.entries.values() if _is_draftable(entry)]:
            self._start(wanted)
        else:
            self._services.announcer.say(self.tr("There is nothing to redraft. Text that you typed is kept."))

    def _start(self, pictures: list[int]) -> None:
        if self._services.require_model():
            self._queue.add(pictures, self._services.workspace.settings.current.style)
            self._halt()  # the picture in hand may be in another style
            self._members = self._queue.pictures()
            self.is_running, self._waiting, self._reported_at = True, len(self._members), 0.0
            self._services.announcer.say(self.tr("Describing %n picture(s).", None, self.total))
            self._advance()

    def _advance(self) -> None:
        if not self.is_running:
            return
        while queued := self._queue.next(self._library.front_id):
            entry = self._library.entries.get(queued[0])
            if entry and _is_draftable(entry):
                break
            if not self._discard(queued[0]):  # the user got there first
                return
        self._waiting = len(self._queue)
        if not queued or not entry:
            self._finish()
            return
        self.progressed.emit()
        if self._services.describer.is_idle:
            done, failed = partial(self._on_described, entry), partial(self._on_failed, entry)
            self._order = order_for(entry, queued[1], done, failed)
            self._services.describer.ask(self._order)

    def _count_draft(self, picture: int) -> None:
        """Whoever asked for it: the picture in front is drafted ahead of the batch."""
        if picture in self._members:
            self._members.remove(picture)
            self._described += 1
            self._waiting = len(self._queue)

    def _on_described(self, entry: Entry, draft: Draft) -> None:
        if entry.id not in self._library.entries:
            return
        try:
            self.drafted.emit(entry.id, self._library.save_draft(entry.id, draft, replaces=entry.replaceable_text))
        except WorkspaceError as error:
            self._pause(error)
            return
        if draft.notice:  # it took no time, which says nothing of the pictures to come
            self._noticed += 1
        else:
            self._pace.record(draft.seconds)
        if self._waiting and time.monotonic() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self._reported_at = time.monotonic()
            self._services.announcer.report_progress(self.summary())

    def _on_failed(self, entry: Entry, error: AltsmithError) -> None:
        self._library.set_problem(entry.id, str(error))
        if not isinstance(error, PictureError | InferenceError | StyleError):  # the rest would fail too
            self._pause(error)
        elif self._discard(entry.id):
            self._skipped += 1

    def _discard(self, picture: int) -> bool:
        try:
            self._queue.discard(picture)
        except WorkspaceError as error:
            self._pause(error)
            return False
        self._members.discard(picture)
        return True

    def _finish(self) -> None:
        described = self.tr("Finished: %n picture(s) described.", None, self._described)
        if self._noticed:
            described += " " + self.tr("Blank, dark or blurred: {count}.").format(count=self._noticed)
        skipped = self.tr("%n skipped: choose the filter “With a problem”.", None, self._skipped)
        message = f"{described} {skipped}" if self._skipped else described
        self._halt()
        self._services.announcer.say(message)

    def _pause(self, error: AltsmithError) -> None:
        self._halt()
        paused = self.tr("Describe all has paused: {error}. {key} carries on.")
        self._services.announcer.fail(paused.format(error=error, key=key_of(self._services.commands.describe_all)))

    def _halt(self) -> None:
        """The stored queue stays as it is."""
        self.is_running, self._members = False, set()
        self._described = self._skipped = self._noticed = self._waiting = 0
        self._services.describer.withdraw(self._order)
        self._services.announcer.end_progress()
        self.progressed.emit()
