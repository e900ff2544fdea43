"""Tells the user what happened: on the status line, in speech and in braille, once, and without moving the focus."""

import sys
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QListView, QWidget

from altsmith.gui.timing import delayed
from altsmith.workspace.files import printable

_GATHER_MS = 100
# A message that came with a change of focus would be cut off by it, or read again as part of the new control.
# While the model has both cores of a small machine, Orca can take most of a second to read one.
_SETTLE_MS = 1200
_MOST_AT_ONCE = 3


class Announcer(QObject):
    announced = Signal(str, bool)
    """The message, and whether it is an error."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history: deque[str] = deque(maxlen=100)
        self._unspoken: deque[str] = deque(maxlen=_MOST_AT_ONCE)
        self._timer = delayed(self, _SETTLE_MS, self._speak)
        self._carrier = _DescriptionCarrier(self)
        self._after_focus_event = delayed(self, 0, lambda: self._carrier.clear_unless_on(QApplication.focusWidget()))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus_changed)

    def say(self, message: str, *, is_error: bool = False) -> None:
        message = printable(message)
        self.history.append(message)
        self.announced.emit(message, is_error)
        if QApplication.focusWidget() is None:  # back from another app, the user needs only the latest
            self._unspoken.clear()
        if message not in self._unspoken:
            self._unspoken.append(message)
        self._timer.start(max(self._timer.remainingTime(), _GATHER_MS))

    def fail(self, error: BaseException | str) -> None:
        self.say(self.tr("Error: {error}").format(error=error), is_error=True)

    def forget_unspoken(self) -> None:
        """What has not been said yet is about something that the user has left."""
        self._unspoken.clear()

    def _on_focus_changed(self) -> None:
        self._after_focus_event.start()
        self._timer.start(_SETTLE_MS)

    def _speak(self) -> None:
        widget = QApplication.focusWidget()
        if widget is None or not self._unspoken:
            return
        if QApplication.activePopupWidget():  # the screen reader is in a menu, which cannot carry a message
            self._timer.start(_SETTLE_MS)
            return
        message = " ".join(self._unspoken)
        self._unspoken.clear()
        if sys.platform in ("win32", "darwin"):
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, message))
        else:
            self._carrier.carry(message, widget)


class _DescriptionCarrier(QObject):
    """Orca 43 ignores announcement events, but speaks and brailles a new description of whatever has the focus."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._widget: QWidget | None = None
        self._describe: Callable[[str], object] = lambda _: None
        self._last = ""
        self._row_expiry = delayed(self, 1000, self._clear)

    def carry(self, message: str, widget: QWidget) -> None:
        if isinstance(widget, QListView) or widget is not self._widget:
            self._clear()
            self._hold(widget)
        self._last = f"{message} " if message == self._last else message  # only a change is spoken
        self._describe(self._last)

    def clear_unless_on(self, focused: QWidget | None) -> None:
        """Clearing brings back a button's tool tip as its description, which is silent only once the focus has left."""
        if focused is not self._widget:
            self._clear()

    def _hold(self, widget: QWidget) -> None:
        self._widget, self._describe = widget, widget.setAccessibleDescription
        widget.destroyed.connect(self._forget)
        if isinstance(widget, QListView) and widget.currentIndex().isValid():  # to Orca the focus is on the row
            row, model = QPersistentModelIndex(widget.currentIndex()), widget.model()
            self._describe = lambda text: model.setData(row, text, Qt.ItemDataRole.AccessibleDescriptionRole)
            self._row_expiry.start()

    def _clear(self) -> None:
        if self._widget is not None:
            self._widget.destroyed.disconnect(self._forget)
            self._describe("")
        self._forget()

    def _forget(self) -> None:
        self._widget = None
        self._row_expiry.stop()
