"""Later launches that macOS and Windows would keep from the window, because they start no second copy."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent, QWindow
from PySide6.QtWidgets import QApplication

from altsmith.gui.handover import Handover, Request
from altsmith.gui.timing import delayed

_WM_SETHOTKEY = 0x32


def accept_launches(application: QApplication, handover: Handover) -> None:
    if sys.platform == "darwin":
        application.installEventFilter(OpenedFiles(handover))
    elif sys.platform == "win32":
        application.focusWindowChanged.connect(_release_shortcut_key)


class OpenedFiles(QObject):
    """Finder gives files as an event each, never as arguments. Those that come together make one request."""

    def __init__(self, handover: Handover) -> None:
        super().__init__(handover)
        self._handover = handover
        self._paths: list[Path] = []
        self._gathered = delayed(self, 100, self._request)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return False
        self._paths.append(Path(event.file()))
        self._gathered.start()
        return True

    def _request(self) -> None:
        paths, self._paths = tuple(self._paths), []
        self._handover.requested.emit(Request(paths))


def _release_shortcut_key(window: QWindow | None) -> None:
    """Windows binds a shortcut's key to the window that it opened, and from then on the key only raises that."""
    if sys.platform == "win32" and window:
        import ctypes

        ctypes.windll.user32.SendMessageW(ctypes.c_void_p(window.winId()), _WM_SETHOTKEY, None, None)
