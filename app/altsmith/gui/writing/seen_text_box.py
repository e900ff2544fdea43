"""The text that was read in the picture in front. It appears when asked for, and can be copied from."""

from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.layouts import scroll_into_view
from altsmith.gui.widgets.text import TextBox
from altsmith.gui.writing.library import Library


class SeenTextBox(TextBox):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__("", lines=5, read_only=True)
        self._services, self._library = services, library
        self.setAccessibleName(self.tr("Text in the picture"))
        library.front_moved.connect(self._put_away)
        library.file_changed.connect(self._on_file_changed)
        self._laid_out = delayed(self, 0, lambda: scroll_into_view(self))
        self.hide()

    def tell(self, lines: list[str]) -> None:
        self.show_text(wording.seen_text(lines))
        self.show()
        self._laid_out.start()
        self._services.announcer.say(" ".join(self.text().splitlines()), about=self._library.front_id)

    def _on_file_changed(self, picture: int) -> None:
        if picture == self._library.front_id:
            self._put_away()

    def _put_away(self) -> None:
        if self.hasFocus():
            self._services.commands.go_alt_text.trigger()
        self.hide()
