"""Uses the window as a person would: keys go to whatever has the focus, and drops to a point on the screen."""

import re

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit
from shiboken6 import isValid

from altsmith.engine.notices import SHORTENED

PATIENCE_MS = 180_000
DELIVERY_PATIENCE_MS = 20_000


class Driver:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot
        self.services, self.commands = window.services, window.services.commands
        self.writing, self.listening = window.writing, window.listening
        self.library, self.editor, self.styling = self.writing.library, self.writing.editor, self.writing.styling
        self._unheard = list(self.services.announcer.history)
        self.services.announcer.announced.connect(lambda message, _: self._unheard.append(message))
        self._undelivered, self.spoken = [], []
        self.services.announcer.status_changed.connect(lambda message, _: self._undelivered.append(message))
        self.services.announcer.delivered.connect(self._on_delivered)
        window.show()
        self.activate(window)

    @property
    def focus(self):
        return QApplication.focusWidget()

    @property
    def states(self):
        return [entry.state for entry in self.library.entries.values()]

    def activate(self, window):
        window.activateWindow()
        self.wait(lambda: QApplication.activeWindow() is window)

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def hear(self, pattern):
        """The next announcement that matches. Those before it are passed over.

        It must reach the screen reader too, unless it is progress, which later news may replace.
        """

        def is_heard():
            assert any(re.search(pattern, message) for message in self._unheard), (pattern, self._unheard)

        self._qtbot.waitUntil(is_heard, timeout=PATIENCE_MS)
        while not (found := re.search(pattern, self._unheard.pop(0))):
            pass
        self._qtbot.waitUntil(lambda: self._is_delivered(found.string), timeout=DELIVERY_PATIENCE_MS)
        return found

    def hear_draft(self, label="Draft"):
        """Without the doubts and the notice, which the real model may or may not give."""
        return self.hear(f"^{label}: (.+?)(?: Unsure: .*| {SHORTENED})?$")[1]

    def _is_delivered(self, message):
        if self.focus is None:  # a window manager would give the focus back after a dialog
            (QApplication.activeModalWidget() or self.window).activateWindow()
        return message not in self._undelivered

    def _on_delivered(self, speech):
        self.spoken.append(speech)
        self._undelivered = [message for message in self._undelivered if message not in speech]

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.focus, QKeySequence(key))

    def type(self, text):
        QTest.keyClicks(self.focus, text)

    def drop(self, offered, on=None):
        """Gives the action that the window took, or None if it refused the drag."""
        target = on or self.window
        point = target.mapTo(self.window, target.rect().center())
        actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        details = actions, offered, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
        for kind in QDragEnterEvent, QDragMoveEvent, QDropEvent:
            event = kind(QPointF(point), *details)
            event.ignore()
            QApplication.sendEvent(self.window.windowHandle(), event)
            if not event.isAccepted():
                return None
        return event.dropAction()

    def dialog(self):
        self.wait(QApplication.activeModalWidget)
        self.activate(dialog := QApplication.activeModalWidget())
        return dialog

    def answer(self, open_dialog, respond):
        """For a dialog that does not return until it is answered."""
        QTimer.singleShot(0, lambda: respond(self.dialog()))
        open_dialog()
        self.activate(self.window)

    def choose_file(self, open_dialog, path):
        def respond(dialog):
            assert isinstance(dialog, QFileDialog)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        self.answer(open_dialog, respond)

    def close(self):
        if isValid(self.window):
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def files(*paths):
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    return offered
