from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def delayed(owner: QObject, milliseconds: int, action: Callable[[], object]) -> QTimer:
    """A timer that does `action` once its `start` has not been called for this long."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(action)
    return timer


class Turns(QObject):
    """A large folder's reports come in a burst, and Qt would deliver them all before the next key or repaint."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: deque[Callable[[], None]] = deque()
        self._next_turn = delayed(self, 1, self._take_step)

    def add(self, step: Callable[[], None]) -> None:
        self._steps.append(step)
        self._next_turn.start()

    def _take_step(self) -> None:
        try:
            self._steps.popleft()()
        finally:
            if self._steps:
                self._next_turn.start()
