"""The text that was read in the picture in front. It appears when asked for, and can be copied from."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QScrollArea

from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.text import TextBox
from altsmith.gui.writing.library import Library


class SeenTextBox(TextBox):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__("", lines=5, read_only=True)
        self._services, self._library = services, library
        self.setAccessibleName(self.tr("Text in the picture"))
        library.front_moved.connect(self._put_away)
        library.file_changed.connect(self._on_file_changed)
        self._laid_out = delayed(self, 0, self._scroll_into_view)
        self.hide()

    def tell(self, lines: list[str]) -> None:
        self.show_text(wording.seen_text(lines))
        self.show()
        self._laid_out.start()
        self._services.announcer.say(" ".join(self.text().splitlines()), about=self._library.front_id)

    def _scroll_into_view(self) -> None:
        """With large text it is below the fold, and the focus stays elsewhere."""
        for pane in self.window().findChildren(QScrollArea):
            if pane.isAncestorOf(self):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
                middle = self.mapTo(pane.widget() or pane, self.rect().center())
                pane.ensureVisible(middle.x(), middle.y(), 0, self.height() // 2 + 1)

    def _on_file_changed(self, picture: int) -> None:
        if picture == self._library.front_id:
            self._put_away()

    def _put_away(self) -> None:
        if self.hasFocus():
            self._services.commands.go_alt_text.trigger()
        self.hide()
