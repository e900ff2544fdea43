from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def delayed(owner: QObject, milliseconds: int, action: Callable[[], object]) -> QTimer:
    """A timer that does `action` once its `start` has not been called for this long."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(action)
    return timer
