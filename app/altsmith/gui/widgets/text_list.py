"""A list of wrapped sentences that a screen reader can follow."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TextList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rows(self, texts: list[str]) -> None:
        """Rows are reused, so that a screen reader in the list keeps its place."""
        while self.count() > len(texts):
            self.takeItem(self.count() - 1)
        while self.count() < len(texts):
            self.addItem(QListWidgetItem())
        for row, text in enumerate(texts):
            self.item(row).setText(text)
        if self.currentRow() < 0:  # a list with no current row is entered in silence
            self.setCurrentRow(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Orca reads neither a row that is not selected, nor the messages that it carries."""
        if self.currentRow() >= 0:
            self.currentItem().setSelected(True)
        super().focusInEvent(event)
