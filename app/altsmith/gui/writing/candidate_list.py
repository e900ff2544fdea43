"""The ranked candidates of the picture in front."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from altsmith.engine.results import Candidate
from altsmith.gui import wording
from altsmith.gui.writing.library import Library


class CandidateList(QListWidget):
    chosen = Signal(int)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._shown: list[Candidate] = []
        self.setAccessibleName(self.tr("Candidates"))
        self.setWordWrap(True)
        self.setAlternatingRowColors(True)
        self.setSpacing(2)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doubleClicked.connect(lambda index: self.chosen.emit(index.row()))
        library.front_moved.connect(self._refill)
        library.front_changed.connect(self._refill)
        self._refill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Not `activated`, which some desktops send on a single click and macOS does not send for Enter."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            if not event.isAutoRepeat():
                self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(8, 7) * self.fontMetrics().height()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _refill(self) -> None:
        if (candidates := self._library.candidates()) != self._shown:
            self._show(candidates)
        if not self.hasFocus() and (front := self._library.front):  # the highlight marks the one in the editor
            in_use = [row for row, candidate in enumerate(candidates) if candidate.text == front.alt_text]
            self.setCurrentRow(in_use[0] if in_use else 0)
            if not in_use:
                self.clearSelection()

    def _show(self, candidates: list[Candidate]) -> None:
        self._shown = candidates
        # Rows are reused, so that a screen reader in the list keeps its place.
        while self.count() > len(candidates):
            self.takeItem(self.count() - 1)
        while self.count() < len(candidates):
            self.addItem(QListWidgetItem())
        directions = {"forward": self.tr("forward"), "backward": self.tr("backward")}
        for row, candidate in enumerate(candidates):
            facts = self.tr("{direction}, score {score}").format(
                direction=directions[candidate.direction], score=self.locale().toString(candidate.score, "f", 2)
            )
            text = wording.with_doubts(candidate.text, self._library.doubts_of(candidate))
            self.item(row).setText(f"{row + 1}. {text} ({facts})")
