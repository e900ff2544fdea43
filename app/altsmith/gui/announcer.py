"""Tells the user what happened: on the status line, in speech and in braille, once, and without moving the focus."""

import sys
from collections import deque
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QListView, QWidget

from altsmith.gui.timing import delayed
from altsmith.workspace.files import printable

_GATHER_MS = 100
# A message that came with a change of focus would be cut off by it.
# While the model has both cores of a small machine, Orca can take most of a second to read one.
_SETTLE_MS = 1200
_MOST_AT_ONCE = 3


@dataclass(frozen=True)
class _Result:
    text: str
    about: object


class Announcer(QObject):
    """Errors, results and progress wait apart, so that one kind cannot push out another."""

    announced = Signal(str, bool)
    """The message, and whether it is an error."""
    status_changed = Signal(str, bool)
    """The same, for the status line. Progress has its own place on the screen."""
    delivered = Signal(str)
    """What the screen reader was given."""
    settled = Signal()
    """The screen reader has had time to read the control that has the focus."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history: deque[str] = deque(maxlen=100)
        self.is_settling = False
        self._errors: dict[str, None] = {}
        self._results: list[_Result] = []
        self._progress = ""
        self._status_is_about: object = None
        self._timer = delayed(self, _SETTLE_MS, self._speak)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._on_focus_changed)

    def say(self, message: str, *, about: object = None) -> None:
        """`about` is the picture that the message is true of, if it could be mistaken for another's."""
        result = _Result(self._record(message), about)
        if QApplication.focusWidget() is None:  # back from another app, the user needs only the latest
            self._results = [each for each in self._results if each.about != about]
        self._results = [*(each for each in self._results if each != result), result]
        # The picture's own messages and the others are limited apart, as the former are what the user waits for.
        alike = [each for each in self._results if each.about == about]
        if len(alike) > _MOST_AT_ONCE:
            self._results.remove(alike[0])
        self._show(result.text, about=about)

    def fail(self, error: BaseException | str) -> None:
        message = self._record(self.tr("Error: {error}").format(error=error), is_error=True)
        self._errors[message] = None
        self._show(message, is_error=True)

    def report_progress(self, message: str) -> None:
        self._progress = self._record(message)

    def end_progress(self) -> None:
        self._progress = ""

    def turn_to(self, picture: object) -> None:
        """Drop what is still to be said about other pictures."""
        self._results = [each for each in self._results if each.about in (None, picture)]
        if self._status_is_about not in (None, picture):
            self._show("")

    def _record(self, message: str, *, is_error: bool = False) -> str:
        message = printable(message)
        self.history.append(message)
        self.announced.emit(message, is_error)
        self._timer.start(max(self._timer.remainingTime(), _GATHER_MS))
        return message

    def _show(self, message: str, *, about: object = None, is_error: bool = False) -> None:
        self._status_is_about = about
        self.status_changed.emit(message, is_error)

    def _take_unspoken(self) -> str:
        said = list(self._errors)[:_MOST_AT_ONCE]
        if more := len(self._errors) - len(said):
            said.append(self.tr("%n more error(s): F2 lists them.", None, more))
        said = [text if text.endswith(".") else f"{text}." for text in said]
        said += [*(result.text for result in self._results), self._progress]
        self._errors, self._results, self._progress = {}, [], ""
        return " ".join(filter(None, said))

    def _on_focus_changed(self) -> None:
        self.is_settling = True
        self._timer.start(_SETTLE_MS)

    def _speak(self) -> None:
        self.is_settling = False
        self.settled.emit()
        widget = QApplication.focusWidget()
        if widget is None or not (self._errors or self._results or self._progress):
            return
        if QApplication.activePopupWidget():  # the screen reader is in a menu, which cannot carry a message
            self._timer.start(_SETTLE_MS)
            return
        message = self._take_unspoken()
        if sys.platform in ("win32", "darwin"):
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, message))
        else:
            _pass_as_description(message, widget)
        self.delivered.emit(message)


def _pass_as_description(message: str, widget: QWidget) -> None:
    """Orca 43 ignores announcement events, but speaks and brailles a new description of whatever has the focus.

    The event carries the words, so they are taken back at once. Left there, they would be said again whenever Orca
    came late to read the control.
    """
    if isinstance(widget, QListView) and (row := widget.currentIndex()).isValid():  # to Orca the focus is on the row
        for text in message, "":
            widget.model().setData(row, text, Qt.ItemDataRole.AccessibleDescriptionRole)
        return
    tip = widget.toolTip()
    widget.setToolTip("")  # or Qt would give it in place of the empty description, and it would be spoken
    for text in message, "":
        widget.setAccessibleDescription(text)
    widget.setToolTip(tip)
