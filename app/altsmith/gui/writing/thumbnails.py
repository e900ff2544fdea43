"""Thumbnails, made only for the rows that get painted, newest wish first."""

from collections import OrderedDict, deque
from functools import partial

from PySide6.QtCore import QObject, QRect, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QStyle

from altsmith.errors import AltsmithError, PictureError
from altsmith.gui.operations import Operations
from altsmith.gui.widgets.picture_view import pixmap_of
from altsmith.workspace import picture_jobs
from altsmith.workspace.files import printable
from altsmith.workspace.picture_jobs import Pixels
from altsmith.workspace.place import Source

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
        self._icons: OrderedDict[Source, QIcon] = OrderedDict()
        self._wishes: deque[Source] = deque(maxlen=_WISHES)
        self._loading: set[Source] = set()
        self.blank = _square(QPixmap())
        self._unreadable = QApplication.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxWarning)

    def icon(self, source: Source) -> QIcon:
        if source in self._icons:
            self._icons.move_to_end(source)
            return self._icons[source]
        if source not in self._loading and source not in self._wishes:
            self._wishes.append(source)
            self._load_more()
        return self.blank

    def forget(self, source: Source) -> None:
        self._icons.pop(source, None)
        self.ready.emit()

    def forget_failures(self) -> None:
        for source in [source for source, icon in self._icons.items() if icon is self._unreadable]:
            self.forget(source)

    def _load_more(self) -> None:
        if self._wishes and len(self._loading) < _AT_ONCE:
            source = self._wishes.pop()
            self._loading.add(source)
            job = partial(picture_jobs.read_pixels, source=source, longest_side=_SIDE)
            self._chores.run(job, partial(self._keep, source), failed=partial(self._on_failed, source))

    def _on_failed(self, source: Source, error: AltsmithError) -> None:
        self._keep(source, None)
        if isinstance(error, PictureError):
            self.unreadable.emit(source, printable(str(error)))

    def _keep(self, source: Source, pixels: Pixels | None) -> None:
        self._loading.discard(source)
        self._icons[source] = _square(pixmap_of(pixels)) if pixels else self._unreadable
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
