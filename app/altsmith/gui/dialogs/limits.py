"""Edits the platforms' character limits."""

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from altsmith.gui.dialogs.base import Dialog
from altsmith.gui.services import Services
from altsmith.gui.widgets.text import Label, TextBox
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.files import printable
from altsmith.workspace.limits import shipped_source


class LimitsDialog(Dialog):
    def __init__(self, services: Services, parent: QWidget) -> None:
        self.editor = TextBox("", lines=6)
        super().__init__(parent, "", self.editor, saves=True, lines=(44, 22))
        self._services = services
        self.setWindowTitle(self.tr("Platform Limits"))
        self.editor.setAccessibleName(self.tr("Limits, one platform a line"))
        self.problem = Label(wrap=True, bold=True)
        self.problem.hide()
        self.column.insertWidget(1, self.problem)
        defaults = self.buttons.addButton(QDialogButtonBox.StandardButton.RestoreDefaults)
        defaults.clicked.connect(lambda: self.editor.show_text(shipped_source(), undoable=True))
        try:
            self.editor.show_text(services.workspace.limits.source())
        except WorkspaceError as error:
            self.editor.show_text(shipped_source())
            self._show_problem(
                self.tr("{error}. These are the shipped limits; Save replaces that file.").format(error=error)
            )

    def accept(self) -> None:
        try:
            self._services.workspace.limits.save(self.editor.text())
        except WorkspaceError as error:
            self._show_problem(str(error))
        else:
            super().accept()

    def _show_problem(self, problem: str) -> None:
        self.problem.setText(printable(problem))
        self.problem.show()
        self._services.announcer.fail(problem)
