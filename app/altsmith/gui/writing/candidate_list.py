"""The ranked candidates of the picture in front."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent

from altsmith.engine.results import Candidate
from altsmith.gui import wording
from altsmith.gui.widgets.text_list import TextList
from altsmith.gui.writing.library import Library


class CandidateList(TextList):
    chosen = Signal(int)

    def __init__(self, library: Library) -> None:
        super().__init__("")
        self._library = library
        self._shown: list[Candidate] = []
        self.setAccessibleName(self.tr("Candidates"))
        self.setAlternatingRowColors(True)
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
            self._shown = candidates
            self.show_rows([self._row(rank, candidate) for rank, candidate in enumerate(candidates, 1)])
        if not self.hasFocus() and (front := self._library.front):  # the highlight marks the one in the editor
            in_use = [row for row, candidate in enumerate(candidates) if candidate.text == front.alt_text]
            self.setCurrentRow(in_use[0] if in_use else 0)
            if not in_use:
                self.clearSelection()

    def _row(self, rank: int, candidate: Candidate) -> str:
        directions = {"forward": self.tr("forward"), "backward": self.tr("backward")}
        facts = self.tr("{direction}, score {score}").format(
            direction=directions[candidate.direction], score=self.locale().toString(candidate.score, "f", 2)
        )
        return f"{rank}. {wording.with_doubts(candidate.text, candidate.doubts)} ({facts})"
