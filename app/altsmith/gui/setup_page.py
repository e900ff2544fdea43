"""The first run: what the model is, and getting it onto this computer."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from altsmith.engine import base_files
from altsmith.errors import AltsmithError
from altsmith.gui.operations import Operation
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import Button, ProgressBar
from altsmith.gui.widgets.layouts import ScrollingPane, WrappingRow
from altsmith.gui.widgets.text import Label, Readout
from altsmith.workspace import model_jobs
from altsmith.workspace.files import printable
from altsmith.workspace.model_jobs import InstallProgress

_ANNOUNCED_EVERY_PERCENT = 25


class SetupPage(ScrollingPane):
    left = Signal()

    def __init__(self, services: Services) -> None:
        content = QWidget()
        super().__init__(content)
        self._services = services
        self._installing: Operation | None = None
        self._announced = "", 0
        title = self.tr("Install the model")
        content.setAccessibleName(title)
        self.explanation = Readout(
            self.tr(
                "Altsmith describes pictures on this computer, with a model that it needs to get once.\n\n"
                "The download is {size}, from Hugging Face. The model is {name}, under the {licence} licence. "
                "If the download stops, it carries on from the same place. Afterwards Altsmith never goes online, "
                "and your pictures never leave this computer.\n\n"
                "No connection here? Choose Install from a File, and open the .pack file that is published with "
                "Altsmith. Another computer can also make one, with “altsmith setup --save-pack altsmith.pack”."
            ).format(size=_size(base_files.DOWNLOAD_BYTES), name=base_files.NAME, licence=base_files.LICENCE)
        )
        self.explanation.setMargin(self.fontMetrics().height() // 2)
        self.download = Button(self.tr("&Download"))
        self.from_file = Button(self.tr("&Install from a File…"))
        self.not_now = Button(self.tr("Not No&w"))
        self.bar, self.progress = ProgressBar(self.tr("Installation")), Label(wrap=True)
        self.bar.hide()
        self.download.clicked.connect(self._download_or_stop)
        self.from_file.clicked.connect(self._choose_pack)
        self.not_now.clicked.connect(self.left)

        column = QWidget()
        column.setMaximumWidth(40 * self.fontMetrics().height())
        layout = QVBoxLayout(column)
        layout.setSpacing(self.fontMetrics().height())
        layout.addStretch(1)
        layout.addWidget(Label(title, bold=True))
        layout.addWidget(self.explanation)
        layout.addLayout(WrappingRow(self.download, self.from_file, self.not_now))
        layout.addWidget(self.bar)
        layout.addWidget(self.progress)
        layout.addStretch(2)
        QHBoxLayout(content).addWidget(column)

    def take_focus(self) -> None:
        self.explanation.setFocus()

    def _download_or_stop(self) -> None:
        if self._installing:
            self._services.model_operations.cancel(self._installing)
            stopped = self.tr("Stopped. What has been downloaded is kept.")
            self._end(stopped)
            self._services.announcer.say(stopped)
        else:
            self._install(None)

    def _choose_pack(self) -> None:
        kinds = self.tr("Model packs (*.pack);;All files (*)")
        name, _ = QFileDialog.getOpenFileName(self, self.tr("Install from a File"), "", kinds)
        if name:
            self._install(Path(name))

    def _install(self, pack: Path | None) -> None:
        self._installing = self._services.model_operations.run(
            partial(model_jobs.install_model, pack=pack),
            self._on_installed,
            failed=self._on_failed,
            progress=self._on_progress,
            instead_of=self._installing,
        )
        self._announced = "", 0
        self.download.setText(self.tr("S&top"))
        self.progress.setText(self.tr("Starting…"))
        self.bar.show_value(0, 100)
        self.bar.show()

    def _on_progress(self, step: InstallProgress) -> None:
        stages = {
            "Copying": self.tr("Copying"),
            "Downloading": self.tr("Downloading"),
            "Preparing": self.tr("Preparing"),
            "Unpacking": self.tr("Unpacking"),
            "Waiting for another setup": self.tr("Waiting for another setup"),
        }
        text = self.tr("{stage}: {done} of {total}.").format(
            stage=stages.get(step.stage, step.stage), done=_size(step.done), total=_size(step.total)
        )
        self.progress.setText(text)
        self.bar.show_value(min(100 * step.done // max(step.total, 1), 100), 100)
        milestone = step.stage, min(self.bar.value(), 99) // _ANNOUNCED_EVERY_PERCENT
        if milestone != self._announced:
            self._announced = milestone
            self._services.announcer.report_progress(text)

    def _on_installed(self, _: None) -> None:
        self._end("")
        self._services.announcer.say(self.tr("The model is installed."))
        self._services.describer.load()
        if self.isVisible():  # the user may have gone on to write meanwhile
            self.left.emit()

    def _on_failed(self, error: AltsmithError) -> None:
        self._end(printable(str(error)))
        self._services.announcer.fail(error)

    def _end(self, message: str) -> None:
        self._installing = None
        self._services.announcer.end_progress()
        self.download.setText(self.tr("&Download"))
        self.progress.setText(message)
        self.bar.hide()


def _size(count: int) -> str:
    return QLocale().formattedDataSize(count, 1 if count >= 1e9 else 0, QLocale.DataSizeFormat.DataSizeSIFormat)
