"""Thumbnails, made only for the rows that get painted, newest wish first."""

from collections import OrderedDict, deque
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QRect, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QStyle

from altsmith.errors import AltsmithError, PictureError
from altsmith.gui.operations import Operations
from altsmith.gui.widgets.picture_view import pixmap_of
from altsmith.workspace import picture_jobs
from altsmith.workspace.files import printable
from altsmith.workspace.picture_jobs import Pixels

_SIDE = 128
_KEPT = 400
_WISHES = 60  # about two screens; older ones have been scrolled past
_AT_ONCE = 2


class Thumbnails(QObject):
    ready = Signal()
    unreadable = Signal(object, str)

    def __init__(self, chores: Operations, parent: QObject) -> None:
        super().__init__(parent)
        self._chores = chores
        self._icons: OrderedDict[Path, QIcon] = OrderedDict()
        self._wishes: deque[Path] = deque(maxlen=_WISHES)
        self._loading: set[Path] = set()
        self._blank = _square(QPixmap())
        self._unreadable = QApplication.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxWarning)

    def icon(self, path: Path) -> QIcon:
        if path in self._icons:
            self._icons.move_to_end(path)
            return self._icons[path]
        if path not in self._loading and path not in self._wishes:
            self._wishes.append(path)
            self._load_more()
        return self._blank

    def forget(self, path: Path) -> None:
        self._icons.pop(path, None)
        self.ready.emit()

    def _load_more(self) -> None:
        if self._wishes and len(self._loading) < _AT_ONCE:
            path = self._wishes.pop()
            self._loading.add(path)
            job = partial(picture_jobs.read_pixels, source=path, longest_side=_SIDE)
            self._chores.run(job, partial(self._keep, path), failed=partial(self._on_failed, path))

    def _on_failed(self, path: Path, error: AltsmithError) -> None:
        self._keep(path, None)
        if isinstance(error, PictureError):
            self.unreadable.emit(path, printable(str(error)))

    def _keep(self, path: Path, pixels: Pixels | None) -> None:
        self._loading.discard(path)
        self._icons[path] = _square(pixmap_of(pixels)) if pixels else self._unreadable
        if len(self._icons) > _KEPT:
            self._icons.popitem(last=False)
        self.ready.emit()
        self._load_more()


def _square(picture: QPixmap) -> QIcon:
    """All are one size, so that the names line up."""
    square = QPixmap(_SIDE, _SIDE)
    square.fill(Qt.GlobalColor.transparent)
    place = QRect(square.rect().topLeft(), picture.size().scaled(square.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(square.rect().center())
    with QPainter(square) as painter:
        painter.drawPixmap(place, picture)
    icon = QIcon(square)
    icon.addPixmap(square, QIcon.Mode.Selected)  # or Qt tints it
    return icon
