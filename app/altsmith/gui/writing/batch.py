"""Runs "Describe all" whenever the model has nothing more urgent to do."""

import time
from functools import partial

from PySide6.QtCore import QObject, Signal

from altsmith.errors import AltsmithError, InferenceError, PictureError
from altsmith.gui import wording
from altsmith.gui.describer import Order
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.writing.library import Library
from altsmith.workspace.batch import Pace
from altsmith.workspace.entry import Entry
from altsmith.workspace.model_jobs import Draft

_SECONDS_BETWEEN_REPORTS = 30


class Batch(QObject):
    progressed = Signal()
    drafted = Signal(int, bool)
    """The picture, and whether the draft became its alt text."""

    def __init__(self, services: Services, library: Library) -> None:
        super().__init__(library)
        self._services, self._library, self._queue = services, library, services.workspace.batch
        self._order: Order | None = None
        self._pace = Pace()
        self._skipped = self._noticed = 0
        self._reported_at = 0.0
        self.total, self.finished = len(self._queue), 0
        self._soon = delayed(self, 0, self._advance)
        services.describer.idle.connect(self._soon.start)
        services.commands.describe_all.triggered.connect(self._start_or_stop)
        if self.is_running:
            services.announcer.say(self.tr("Carrying on with %n picture(s) to describe.", None, self.total))

    @property
    def is_running(self) -> bool:
        return self.total > 0

    def summary(self) -> str:
        counted = self.tr("Described {finished} of {total}").format(finished=self.finished, total=self.total)
        seconds = self._pace.seconds_for(self.total - self.finished)
        return f"{counted}." if seconds is None else f"{counted}, {wording.time_left(seconds)}."

    def _start_or_stop(self) -> None:
        announcer = self._services.announcer
        missing = [picture for picture, entry in self._library.entries.items() if entry.state == "missing"]
        if self.is_running:
            self._end(self.tr("Stopped after {finished} of {total}.").format(finished=self.finished, total=self.total))
        elif not missing:
            announcer.say(self.tr("No picture is without alt text."))
        elif self._services.require_model():
            self._queue.add(missing, self._services.workspace.settings.current.style)
            self.total, self._reported_at = len(missing), 0.0
            announcer.say(self.tr("Describing %n picture(s).", None, self.total))
            self._advance()

    def _advance(self) -> None:
        if not self.is_running:
            return
        while queued := self._queue.next(self._library.front_id):
            entry = self._library.entries.get(queued[0])
            if entry and entry.state == "missing":
                break
            self._queue.discard(queued[0])  # the user got there first
        self.finished = max(self.total - len(self._queue), 0)
        if not queued or not entry:
            described = self.tr("Finished: %n picture(s) described.", None, self.total - self._skipped)
            if self._noticed:
                described += " " + self.tr("Blank, dark or blurred: {count}.").format(count=self._noticed)
            skipped = self.tr("%n skipped: choose the filter “With a problem”.", None, self._skipped)
            self._end(f"{described} {skipped}" if self._skipped else described)
            return
        self.progressed.emit()
        if self._services.describer.is_idle:
            done, failed = partial(self._on_described, entry), partial(self._on_failed, entry)
            self._order = Order(entry.path, queued[1], done, failed)
            self._services.describer.ask(self._order)

    def _on_described(self, entry: Entry, draft: Draft) -> None:
        if entry.id in self._library.entries:
            self.drafted.emit(entry.id, self._library.save_draft(entry.id, draft, replaces=entry.replaceable_text))
        if draft.notice:  # it took no time, which says nothing of the pictures to come
            self._noticed += 1
        else:
            self._pace.record(draft.seconds)
        self.finished = max(self.total - len(self._queue), 0)
        if self.finished < self.total and time.monotonic() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self._reported_at = time.monotonic()
            self._services.announcer.say(self.summary())

    def _on_failed(self, entry: Entry, error: AltsmithError) -> None:
        self._library.set_problem(entry.id, str(error))
        if isinstance(error, PictureError | InferenceError):
            self._queue.discard(entry.id)
            self._skipped += 1
        else:  # the rest would fail too
            self._end(self.tr("Describe all has stopped. {error}").format(error=error), is_error=True)

    def _end(self, message: str, *, is_error: bool = False) -> None:
        self.total = self.finished = self._skipped = self._noticed = 0
        self._queue.clear()
        self._services.describer.withdraw(self._order)
        self.progressed.emit()
        (self._services.announcer.fail if is_error else self._services.announcer.say)(message)
