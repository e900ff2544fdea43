"""What the dialogs share."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget


class Dialog(QDialog):
    """Content above standard buttons. It fits the screen at any text size, and is deleted on closing."""

    def __init__(self, parent: QWidget, title: str, content: QWidget, *, saves: bool, lines: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Save | standard.Cancel if saves else standard.Close)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.column = QVBoxLayout(self)
        self.column.addWidget(content, 1)
        self.column.addWidget(self.buttons)
        wanted = QSize(*lines) * self.fontMetrics().height()
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.9))
        content.setFocus()
