"""The foot of the window: the latest message, and what the model is doing."""

from PySide6.QtWidgets import QStatusBar, QStyle

from altsmith.gui.describer import ModelState
from altsmith.gui.services import Services
from altsmith.gui.widgets.text import ElidedLabel, Label


class StatusLine(QStatusBar):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._describer = services.describer
        self._warning, self.message, self.model = Label(), ElidedLabel(), Label()
        self._warning.setAccessibleName(self.tr("Error"))
        icon = self.style().standardIcon(QStyle.StandardPixmap.SP_MessageBoxWarning)
        self._warning.setPixmap(icon.pixmap(self.fontMetrics().height()))
        self.setAccessibleName(self.tr("Status"))
        self.setSizeGripEnabled(False)
        self.setContentsMargins(6, 0, 6, 0)
        self.addPermanentWidget(self._warning)
        self.addPermanentWidget(self.message, 1)
        self.addPermanentWidget(self.model)
        self._warning.hide()
        services.announcer.status_changed.connect(self._show_message)
        self._describer.state_changed.connect(self._show_model)
        self._describer.work_changed.connect(self._show_model)
        self._show_model()

    def _show_message(self, message: str, is_error: bool) -> None:
        self.message.setText(message)
        self._warning.setVisible(is_error)

    def _show_model(self) -> None:
        on_gpu = self._describer.device is not None and self._describer.device.name == "cuda"
        ready = self.tr("Ready, on the GPU") if on_gpu else self.tr("Ready, on the CPU")
        if self._describer.question:
            ready = self.tr("Answering…")
        elif self._describer.order:
            ready = self.tr("Describing…")
        texts = {
            ModelState.LOADING: self.tr("Loading the model…"),
            ModelState.ABSENT: self.tr("No model installed"),
            ModelState.BROKEN: self.tr("The model did not load"),
            ModelState.READY: ready,
        }
        self.model.setText(texts[self._describer.state])
