"""The box in which a question about a picture is typed, and that question until it is answered."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from altsmith.engine.questions import tidy_question
from altsmith.errors import QuestionError
from altsmith.gui import wording
from altsmith.gui.describer import ModelState, Question
from altsmith.gui.intake import offers_only_picture
from altsmith.gui.services import Services
from altsmith.gui.widgets.text import LineEdit, TextBox
from altsmith.workspace.doubts import spans
from altsmith.workspace.model_jobs import Reply
from altsmith.workspace.place import Source


class QuestionBox(LineEdit):
    entered = Signal()
    escaped = Signal()
    answered = Signal(Reply)

    def __init__(self, services: Services) -> None:
        super().__init__("")
        self._services = services
        self._question: Question | None = None
        self.setAccessibleName(self.tr("Question"))
        self.setPlaceholderText(self.tr("Ask about this picture"))

    @property
    def is_waiting(self) -> bool:
        return self._question is not None and self._question is self._services.describer.question

    def enter(self) -> None:
        """The last question is still there for another picture, and typing replaces it."""
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.selectAll()

    def ask(self, source: Source, *, about: object) -> bool:
        """Says whether an answer will come. If not, the user is told why."""
        services = self._services
        try:
            text = tidy_question(self.text())
        except QuestionError as error:
            services.announcer.fail(error)
            return False
        if not services.require_model():
            return False
        self._question = Question(source, text, self.answered.emit, services.announcer.fail)
        services.describer.put_question(self._question)
        is_loading = services.describer.state is ModelState.LOADING
        services.announcer.say(self.tr("Loading the model.") if is_loading else self.tr("Asking."), about=about)
        return True

    def cancel(self) -> None:
        self._services.describer.withdraw_question(self._question)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.matches(QKeySequence.StandardKey.Paste) and _has_picture_to_paste():
            if not event.isAutoRepeat():
                self._services.commands.paste.trigger()
        else:
            super().keyPressEvent(event)


def written_reply(reply: Reply) -> tuple[str, list[tuple[int, int]]]:
    """With its doubts' spans, and under its question: a bare "Yes." would pass for the answer to the next one typed."""
    text = f"{wording.question(reply.question)}\n{wording.answer(reply.answer)}"
    at = text.rindex(wording.answer_with_doubts(reply.answer))
    return text, [(at + start, at + end) for start, end in spans(reply.answer.text, reply.answer.doubts)]


def show_reply(box: TextBox, reply: Reply) -> None:
    text, doubted = written_reply(reply)
    box.show_text(text)
    box.underline(doubted)


def _has_picture_to_paste() -> bool:
    offered = QApplication.clipboard().mimeData()
    return offered is not None and offers_only_picture(offered)
