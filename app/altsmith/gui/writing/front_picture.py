"""Shows the picture in front, and tells the library what reading it found."""

from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.widgets.picture_view import PictureView
from altsmith.gui.writing.library import Library


class FrontPicture(PictureView):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__(services.chores)
        self._services, self._library = services, library
        self._shown: object = None
        self._shown_fingerprint: str | None = None
        self.loaded.connect(self._on_read)
        self.failed.connect(self._on_unreadable)
        library.front_moved.connect(self._show)
        library.front_changed.connect(self._show_if_another)
        library.document_back.connect(self._show)
        library.file_changed.connect(self._on_file_changed)
        self._show()

    def _wanted(self) -> object:
        front = self._library.front
        return front and (front.source, front.unopened)

    def _show_if_another(self) -> None:
        if self._wanted() != self._shown:
            self._show()

    def _show(self) -> None:
        front = self._library.front
        self._shown_fingerprint, self._shown = None, self._wanted()
        if front is None:
            self.show_message(
                self.tr("Drop pictures, documents or a folder here.\nOr open them with Ctrl+O, or paste with Ctrl+V.")
            )
        elif front.unopened:
            self.show_message(f"{front.file_name}\n{wording.unopened(front.unopened)}".strip())
        else:
            self.show_picture(front.source)

    def _on_read(self, fingerprint: str) -> None:
        if (front := self._library.front) is None:
            return
        self._shown_fingerprint = fingerprint
        if front.id in self._library.problems:
            self._library.set_problem(front.id, None)
        self._library.set_fingerprint(front.id, fingerprint)

    def _on_file_changed(self, picture: int) -> None:
        front = self._library.front
        if front and front.id == picture and front.fingerprint != self._shown_fingerprint:  # the model met it first
            self._show()

    def _on_unreadable(self, problem: str) -> None:
        if front := self._library.front:
            self._library.set_problem(front.id, problem)
            if not self._services.commands.listening_mode.isChecked():
                self._services.announcer.fail(problem)
