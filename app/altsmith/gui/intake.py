"""The ways a picture comes in: a dialog, a drop, the clipboard, or the screen."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.workspace import picture_jobs

_ENCODED_TYPES = "image/png", "image/jpeg", "image/webp", "image/heic", "image/avif", "image/gif", "image/svg+xml"
_FADE_MS = 400


@dataclass(frozen=True)
class Arrival:
    """Files and folders, or else one picture's data."""

    paths: tuple[Path, ...] = ()
    data: bytes | None = None


class Intake(QObject):
    arrived = Signal(Arrival)
    refused = Signal()

    def __init__(self, services: Services, window: QWidget) -> None:
        super().__init__(window)
        self._services, self._window = services, window
        self._folder = ""
        self._hidden = delayed(self, _FADE_MS, self._grab_screen)
        self._suffixes: list[str] = []
        commands = services.commands
        commands.open.triggered.connect(self._open)
        commands.open_folder.triggered.connect(self._open_folder)
        commands.paste.triggered.connect(self.paste)
        commands.capture.triggered.connect(self._capture)
        services.chores.run(picture_jobs.list_suffixes, self._suffixes.extend)

    def take(self, offered: QMimeData | None) -> None:
        if offered and (arrival := _arrival_of(offered)):
            self.arrived.emit(arrival)
        elif offered and offered.hasUrls():
            self._refuse(
                self.tr("That is a web address, and Altsmith does not go online. Copy or save the picture itself.")
            )
        else:
            self._refuse(self.tr("There is no picture on the clipboard."))

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def _refuse(self, reason: str) -> None:
        self.refused.emit()
        self._services.announcer.fail(reason)

    def _open(self) -> None:
        # Some systems match patterns by case, and cameras write IMG_1.JPG.
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in self._suffixes) or "*"
        kinds = ";;".join(
            [self.tr("Pictures and documents ({patterns})").format(patterns=patterns), self.tr("All files (*)")]
        )
        title, plain = self.tr("Open Pictures or Documents"), QFileDialog.Option.HideNameFilterDetails
        names, _ = QFileDialog.getOpenFileNames(self._window, title, self._folder, kinds, "", plain)
        self._opened(names)

    def _open_folder(self) -> None:
        name = QFileDialog.getExistingDirectory(self._window, self.tr("Open a Folder"), self._folder)
        self._opened([name] if name else [])

    def _opened(self, names: list[str]) -> None:
        if names:
            self._folder = str(Path(names[0]).parent)
            self.arrived.emit(Arrival(tuple(map(Path, names))))

    def _capture(self) -> None:
        self._window.hide()  # or it would describe itself
        self._hidden.start()

    def _grab_screen(self) -> None:
        screen = self._window.screen().grabWindow()
        self._window.show()
        self._window.activateWindow()
        if screen.isNull():
            self._refuse(
                self.tr("This desktop does not let apps capture the screen. Copy a screenshot, then paste it here.")
            )
        else:
            self.arrived.emit(Arrival(data=_packed(screen.toImage())))


def offers_picture(offered: QMimeData) -> bool:
    return offered.hasUrls() or _has_picture_data(offered)


def offers_only_picture(offered: QMimeData) -> bool:
    """For a paste into a text box. Word processors put a picture of copied text beside the text."""
    return bool(_local_files(offered)) or (_has_picture_data(offered) and not offered.hasFormat("text/plain"))


def _has_picture_data(offered: QMimeData) -> bool:
    return offered.hasImage() or any(map(offered.hasFormat, _ENCODED_TYPES))


def _local_files(offered: QMimeData) -> tuple[Path, ...]:
    return tuple(Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile())


def _arrival_of(offered: QMimeData) -> Arrival | None:
    if paths := _local_files(offered):
        return Arrival(paths)
    for kind in _ENCODED_TYPES:  # as it is, with its orientation and colours, and with no work on this thread
        if offered.hasFormat(kind) and (data := bytes(offered.data(kind).data())):
            return Arrival(data=data)
    image = offered.imageData()
    if isinstance(image, QImage | QPixmap) and not image.isNull():
        return Arrival(data=_packed(image.toImage() if isinstance(image, QPixmap) else image))
    copied_path = offered.text().strip().strip('"')
    if "\n" not in copied_path and Path(copied_path).is_absolute():
        return Arrival((Path(copied_path),))
    return None


def _packed(image: QImage) -> bytes:
    """Without compression, which takes most of a second for a large screen."""
    buffer = QBuffer()
    image.save(buffer, "PNG" if image.hasAlphaChannel() else "BMP", 100)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
