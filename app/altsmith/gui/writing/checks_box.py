"""The checker's findings for the picture in front. They follow the text in silence, and are spoken when asked for."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from altsmith.checks import Finding
from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.controls import command_button
from altsmith.gui.widgets.text_list import TextList
from altsmith.gui.writing.library import Library
from altsmith.workspace.doubts import Unsure
from altsmith.workspace.files import printable

_PAUSE_MS = 300  # a half-typed word is not worth a finding


class ChecksBox(QWidget):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__()
        self._library, self._announcer = library, services.announcer
        self._shown: list[Finding | Unsure] = []
        self._pause = delayed(self, _PAUSE_MS, self._refill)
        commands = services.commands
        self.list = _Rows(self.tr("Checks"))
        self.dismiss = command_button(self.tr("Dismiss"), commands.dismiss_finding)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.dismiss, 0, Qt.AlignmentFlag.AlignTop)

        self.list.delete_pressed.connect(self._dismiss)
        commands.go_checks.triggered.connect(self._enter)
        commands.say_findings.triggered.connect(self._say)
        commands.dismiss_finding.triggered.connect(self._dismiss)
        commands.restore_findings.triggered.connect(self._restore)
        library.front_moved.connect(self._refill)
        library.entry_changed.connect(self.refresh_soon)  # of any picture, since it may now be a duplicate
        library.list_changed.connect(self.refresh_soon)
        self._refill()

    def refresh_soon(self, *_: object) -> None:
        self._pause.start()

    def _refill(self) -> None:
        self._pause.stop()
        selected = self._selected()
        self._shown = self._library.findings()
        self.list.show_rows([printable(wording.finding(finding)) for finding in self._shown] or [self._all_clear()])
        if selected in self._shown:
            self.list.setCurrentRow(self._shown.index(selected))
        # The highlight shows what Dismiss would take. With no choice to show, it is only noise.
        self.list.currentItem().setSelected(self.list.hasFocus() or len(self._shown) > 1)

    def _selected(self) -> Finding | Unsure | None:
        row = self.list.currentRow()
        return self._shown[row] if 0 <= row < len(self._shown) else None

    def _all_clear(self) -> str:
        front = self._library.front
        if front is None:
            return self.tr("No picture is open.")
        return (
            self.tr("No findings, apart from any that you dismissed.") if front.dismissed else self.tr("No findings.")
        )

    def _tell(self, message: str) -> None:
        self._announcer.say(message, about=self._library.front_id)

    def _enter(self) -> None:
        self._refill()
        self.list.setFocus()

    def _say(self) -> None:
        self._refill()
        self._tell(wording.findings(self._shown, with_reasons=True) or self._all_clear())

    def _dismiss(self) -> None:
        self._refill()
        front, finding = self._library.front, self._selected()
        if front is None or finding is None:
            self._tell(self._all_clear())
        elif not finding.is_dismissible:
            self._tell(self.tr("An error cannot be dismissed. {message}").format(message=finding.message))
        else:
            self._library.set_dismissed(front.id, front.dismissed | {finding.key})
            self._refill()
            self._tell(self.tr("Dismissed: {message}").format(message=finding.message))

    def _restore(self) -> None:
        if (front := self._library.front) and front.dismissed:
            self._library.set_dismissed(front.id, frozenset())
            self._say()
        else:
            self._tell(self.tr("Nothing was dismissed for this picture."))


class _Rows(TextList):
    delete_pressed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def minimumSizeHint(self) -> QSize:
        """The same whatever it holds, so that the editor does not move while the user types."""
        return QSize(8 * self.fontMetrics().height(), 4 * self.fontMetrics().lineSpacing() + 4 * self.frameWidth())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()
