"""A question about the picture in front, and its answer. Neither is stored, and neither touches the alt text."""

from PySide6.QtWidgets import QApplication, QHBoxLayout, QVBoxLayout, QWidget

from altsmith.gui import wording
from altsmith.gui.question_box import QuestionBox, show_reply
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.layouts import scroll_into_view
from altsmith.gui.widgets.text import Label, TextBox
from altsmith.gui.writing.library import Library
from altsmith.workspace.model_jobs import Reply


class QuestionPane(QWidget):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__()
        self._services, self._library = services, library
        self._text_to_copy = ""
        self.box = QuestionBox(services)
        self.answer = TextBox(self.tr("Answer"), lines=4, read_only=True)
        self._laid_out = delayed(self, 0, lambda: scroll_into_view(self.answer))
        row, column = QHBoxLayout(), QVBoxLayout(self)
        row.addWidget(Label(self.tr("Question")))
        row.addWidget(self.box, 1)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self.answer)
        self.answer.hide()

        commands = services.commands
        self.box.entered.connect(self._ask)
        self.box.escaped.connect(commands.go_alt_text.trigger)
        self.box.answered.connect(self._tell)
        commands.go_question.triggered.connect(self.box.enter)
        commands.copy_answer.triggered.connect(self._copy)
        for newer_request in commands.redraft, commands.draft_long, commands.read_text:
            newer_request.triggered.connect(self.box.cancel)
        library.front_moved.connect(self._put_away)
        library.file_changed.connect(self._on_file_changed)
        library.front_reread.connect(self._on_front_reread)

    def _ask(self) -> None:
        if (front := self._library.front) is None:
            self._services.announcer.say(self.tr("No picture is open."))
        elif front.unopened:
            self._services.announcer.say(wording.unopened(front.unopened), about=front.id)
        elif self.box.ask(front.source, about=front.id):
            self._hide_answer()

    def _tell(self, reply: Reply) -> None:
        if (front := self._library.front) is None:
            return
        # If the model met a changed file first, the window must show that picture before its answer.
        self._library.set_fingerprint(front.id, reply.fingerprint)
        self._text_to_copy = reply.answer.text
        show_reply(self.answer, reply)
        self.answer.show()
        self._laid_out.start()
        self._services.announcer.say(wording.answer(reply.answer), about=front.id)

    def _copy(self) -> None:
        if self._text_to_copy:
            QApplication.clipboard().setText(self._text_to_copy)
            self._services.announcer.say(self.tr("Copied the answer."))
        else:
            self._services.announcer.say(self.tr("There is no answer to copy."))

    def _on_file_changed(self, picture: int) -> None:
        if picture == self._library.front_id:
            self._put_away()

    def _on_front_reread(self) -> None:
        if (front := self._library.front) is None or front.unopened:
            self._put_away()

    def _put_away(self) -> None:
        self.box.cancel()
        self._hide_answer()

    def _hide_answer(self) -> None:
        if self.answer.hasFocus():
            self.box.setFocus()
        self._text_to_copy = ""
        self.answer.hide()
