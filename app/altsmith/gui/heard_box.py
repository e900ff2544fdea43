"""The box that shows what a listener was last told about a picture."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication

from altsmith.gui.announcer import Announcer
from altsmith.gui.widgets.text import TextBox


class HeardBox(TextBox):
    def __init__(self, name: str, announcer: Announcer) -> None:
        super().__init__(name, lines=4, read_only=True)
        self._announcer = announcer
        self._doubted: Sequence[tuple[int, int]] = ()
        self.told = ""
        """What it shows, or is about to."""
        font = self.font()
        font.setPointSizeF(1.3 * font.pointSizeF())
        self.setFont(font)
        announcer.settled.connect(self._catch_up)

    def tell(self, text: str, doubted: Sequence[tuple[int, int]] = ()) -> None:
        """A screen reader reads the box as it gains the focus, so words that are also announced wait for that."""
        self.told, self._doubted = text, doubted
        self.show_text("")
        if not (self._announcer.is_settling and QApplication.focusWidget() in (self, None)):
            self._catch_up()

    def _catch_up(self) -> None:
        if self.told and not self.text():
            self.show_text(self.told)
            self.underline(list(self._doubted))
