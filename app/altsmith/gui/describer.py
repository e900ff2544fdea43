"""The model as the window sees it: whether it is ready, and the one description or question that it has in hand."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from altsmith.engine.results import Device
from altsmith.errors import AltsmithError
from altsmith.gui.operations import OnFailure, Operation, Operations
from altsmith.style import Style
from altsmith.workspace import model_jobs
from altsmith.workspace.entry import Entry
from altsmith.workspace.model_jobs import Draft, ModelChoice, Reply
from altsmith.workspace.place import Source
from altsmith.workspace.settings import SettingsStore

_Work = TypeVar("_Work")


class ModelState(Enum):
    LOADING = auto()
    ABSENT = auto()
    BROKEN = auto()
    READY = auto()


@dataclass(frozen=True)
class Order:
    """Two orders are equal if they would give the same text."""

    source: Source
    style: Style
    done: Callable[[Draft], object] = field(compare=False)
    failed: OnFailure = field(compare=False)
    seed: int = 0
    context: str = ""
    mention: str = ""


@dataclass(frozen=True)
class Question:
    source: Source
    text: str
    done: Callable[[Reply], object] = field(compare=False)
    failed: OnFailure = field(compare=False)


def order_for(entry: Entry, style: Style, done: Callable[[Draft], object], failed: OnFailure, seed: int = 0) -> Order:
    return Order(entry.source, style, done, failed, seed, entry.place.context if entry.place else "", entry.mention)


class Describer(QObject):
    state_changed = Signal()
    work_changed = Signal()
    idle = Signal()
    left_the_gpu = Signal(str)
    """With the cause."""

    def __init__(self, operations: Operations, settings: SettingsStore, parent: QObject) -> None:
        super().__init__(parent)
        self._operations, self._settings = operations, settings
        self._loading: Operation | None = None
        self._describing: Operation | None = None
        self._answering: Operation | None = None
        self.state = ModelState.LOADING
        self.device: Device | None = None
        self.error: AltsmithError | None = None
        self.order: Order | None = None
        self.question: Question | None = None

    @property
    def is_idle(self) -> bool:
        return self.state is ModelState.READY and self.order is None and self.question is None

    def load(self) -> None:
        """Load the model that the settings name. The work in hand waits for it."""
        self._operations.cancel(self._describing)
        self._operations.cancel(self._answering)
        self._enter(ModelState.LOADING)
        self._loading = self._operations.run(
            model_jobs.check_installed, self._on_checked, failed=self._on_broken, instead_of=self._loading
        )

    def ask(self, order: Order) -> None:
        """Work on this from now on. The order before it is dropped, unless it is the same work."""
        is_in_hand, self.order = order == self.order, order
        if not is_in_hand:
            self._start_order()
        self.work_changed.emit()

    def withdraw(self, order: Order | None) -> None:
        if order is not None and order is self.order:
            self._operations.cancel(self._describing)
            self._finish(lambda _: None)

    def put_question(self, question: Question) -> None:
        """It goes ahead of any order, which starts again afterwards. The question before it is dropped."""
        is_in_hand, self.question = question == self.question, question
        if not is_in_hand:
            self._operations.cancel(self._describing)
            self._start_question()
        self.work_changed.emit()

    def withdraw_question(self, question: Question | None) -> None:
        if question is not None and question is self.question:
            self._operations.cancel(self._answering)
            self._finish_question(lambda _: None)

    def _model(self) -> ModelChoice:
        return ModelChoice(self._settings.current.device, self._settings.current.model)

    def _on_checked(self, is_installed: bool) -> None:
        if is_installed:
            job = partial(model_jobs.load_model, model=self._model())
            self._loading = self._operations.run(job, self._on_loaded, failed=self._on_broken)
        else:
            self._enter(ModelState.ABSENT)

    def _on_loaded(self, device: Device) -> None:
        self.device = device
        self._enter(ModelState.READY)
        self._start_question()
        self._start_order()
        if self.is_idle:
            self.idle.emit()

    def _on_broken(self, error: AltsmithError) -> None:
        self.error = error
        self._enter(ModelState.BROKEN)

    def _enter(self, state: ModelState) -> None:
        self.state = state
        if state in (ModelState.ABSENT, ModelState.BROKEN):  # or its answer would come long after it was forgotten
            self.question = None
        self.state_changed.emit()

    def _start_question(self) -> None:
        if self.question and self.state is ModelState.READY:
            job = partial(
                model_jobs.ask,
                model=self._model(),
                source=self.question.source,
                question=self.question.text,
                people=self._settings.current.people,
            )
            self._answering = self._operations.run(
                job,
                self._on_reply,
                failed=lambda error: self._finish_question(lambda question: question.failed(error)),
                instead_of=self._answering,
            )

    def _start_order(self) -> None:
        if self.order and not self.question and self.state is ModelState.READY:
            job = partial(
                model_jobs.describe,
                model=self._model(),
                source=self.order.source,
                style=self.order.style,
                effort=self._settings.current.effort,
                seed=self.order.seed,
                context=self.order.context,
                mention=self.order.mention,
                people=self._settings.current.people,
            )
            self._describing = self._operations.run(
                job,
                self._on_draft,
                failed=lambda error: self._finish(lambda order: order.failed(error)),
                instead_of=self._describing,
            )

    def _on_draft(self, draft: Draft) -> None:
        self._notice(draft.device)
        self._finish(lambda order: order.done(draft))

    def _on_reply(self, reply: Reply) -> None:
        self._notice(reply.device)
        self._finish_question(lambda question: question.done(reply))

    def _notice(self, device: Device | None) -> None:
        before, self.device = self.device, device or self.device
        if before and device and (before.name, device.name) == ("cuda", "cpu"):
            self.left_the_gpu.emit(device.reason)

    def _finish(self, tell: Callable[[Order], object]) -> None:
        order, self.order = self.order, None
        self._hand_over(order, tell)

    def _finish_question(self, tell: Callable[[Question], object]) -> None:
        question, self.question = self.question, None
        self._start_order()
        self._hand_over(question, tell)

    def _hand_over(self, work: _Work | None, tell: Callable[[_Work], object]) -> None:
        self.work_changed.emit()
        try:
            if work:
                tell(work)
        finally:  # a result that cannot be saved must not strand the work that waits behind it
            if self.is_idle:
                self.idle.emit()
