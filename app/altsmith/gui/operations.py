"""The one way to do slow work: a job runs in a worker process, and its outcome arrives on the interface thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from altsmith.errors import AltsmithError
from altsmith.workspace.worker import Control, Outcome, Worker

Result = TypeVar("Result")
OnFailure = Callable[[AltsmithError], object]


@dataclass(eq=False)
class Operation:
    handlers: dict[Outcome, Callable[[Any], object] | None]
    must_finish: bool = False
    ticket: int = -1


class Operations(QObject):
    essential_ended = Signal()
    """A job that must finish has ended."""
    _arrived = Signal(object, str, object)

    def __init__(self, worker: Worker, on_failure: OnFailure, parent: QObject) -> None:
        super().__init__(parent)
        self._worker, self._on_failure = worker, on_failure
        self._running: set[Operation] = set()
        self._is_closed = False
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    @property
    def has_essential_work(self) -> bool:
        return any(operation.must_finish for operation in self._running)

    def run(
        self,
        job: Callable[[Control], Result],
        done: Callable[[Result], object],
        *,
        failed: OnFailure | None = None,
        progress: Callable[[Any], object] | None = None,
        instead_of: Operation | None = None,
        must_finish: bool = False,
    ) -> Operation:
        """A failure is announced unless `failed` takes it. Quitting waits for a job that must finish."""
        self.cancel(instead_of)
        operation = Operation({"done": done, "failed": failed or self._on_failure, "progress": progress}, must_finish)
        if self._is_closed:
            return operation
        self._running.add(operation)
        # In a box, since Qt would convert a bare list or dictionary on its way through the signal.
        operation.ticket = self._worker.submit(
            job, lambda outcome, value: self._arrived.emit(operation, outcome, _Box(value))
        )
        return operation

    def cancel(self, operation: Operation | None) -> None:
        """None of its handlers is called after this, even if the job has just finished."""
        if operation in self._running:
            self._running.remove(operation)
            self._worker.cancel(operation.ticket)

    def close(self) -> None:
        """No job starts after this: its outcome would reach an object that is being destroyed."""
        self._is_closed = True
        for operation in list(self._running):
            self.cancel(operation)

    def _deliver(self, operation: Operation, outcome: Outcome, box: "_Box") -> None:
        if operation in self._running:
            if outcome != "progress":
                self._running.remove(operation)
            if handler := operation.handlers[outcome]:
                handler(box.value)
            if operation.must_finish and outcome != "progress":
                self.essential_ended.emit()


@dataclass(frozen=True)
class _Box:
    value: object
