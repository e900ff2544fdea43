"""Shows a picture, as the model sees it, or says why there is none."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPalette, QPixmap
from PySide6.QtWidgets import QFrame, QSizePolicy

from altsmith.errors import AltsmithError
from altsmith.gui.operations import Operation, Operations
from altsmith.gui.widgets.text import Label
from altsmith.workspace import picture_jobs
from altsmith.workspace.files import printable
from altsmith.workspace.picture_jobs import Pixels, Preview
from altsmith.workspace.place import Source

_LONGEST_SIDE = 1400


def pixmap_of(pixels: Pixels) -> QPixmap:
    image = QImage(pixels.rgb, pixels.width, pixels.height, 3 * pixels.width, QImage.Format.Format_RGB888)
    return QPixmap.fromImage(image)


class PictureView(Label):
    loaded = Signal(str)
    """With the file's fingerprint."""
    failed = Signal(str)

    def __init__(self, chores: Operations) -> None:
        super().__init__(wrap=True)
        self._chores = chores
        self._loading: Operation | None = None
        self.original = QPixmap()
        self._fitted = QPixmap()
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setMargin(12)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(160)

    def show_message(self, message: str) -> None:
        self._chores.cancel(self._loading)
        self.original = self._fitted = QPixmap()
        self.setText(printable(message))
        self.setAccessibleName("")
        self.update()

    def show_picture(self, source: Source) -> None:
        self.show_message("")
        self.setAccessibleName(self.tr("The picture"))
        job = partial(picture_jobs.read_preview, source=source, longest_side=_LONGEST_SIDE)
        self._loading = self._chores.run(job, self._on_loaded, failed=self._on_failed)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.original.isNull():
            return
        room, density = self.contentsRect().adjusted(4, 4, -4, -4), self.devicePixelRatioF()
        largest = room.size().boundedTo(self.original.size() * 4)  # an icon made huge is only a blur
        size = self.original.size().scaled(largest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        if self._fitted.size() != size * density:
            self._fitted = self.original.scaled(size * density, mode=Qt.TransformationMode.SmoothTransformation)
        place = QRect(room.topLeft(), size)
        place.moveCenter(room.center())
        with QPainter(self) as painter:
            painter.drawPixmap(place, self._fitted)

    def _on_loaded(self, preview: Preview) -> None:
        self.original = pixmap_of(preview.pixels)
        self.update()
        self.loaded.emit(preview.fingerprint)

    def _on_failed(self, error: AltsmithError) -> None:
        self.show_message(str(error))
        self.failed.emit(printable(str(error)))
