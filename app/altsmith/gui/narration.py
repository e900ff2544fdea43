"""What a listener is told about one picture: its description, the author's text, the text in it, or an answer."""

from typing import Literal

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from altsmith.engine.notices import SHORTENED, notice_with_hint
from altsmith.engine.results import People
from altsmith.gui import wording
from altsmith.gui.commands import key_of
from altsmith.gui.describer import ModelState, Order
from altsmith.gui.heard_box import HeardBox
from altsmith.gui.listening_stops import Stop
from altsmith.gui.question_box import QuestionBox, written_reply
from altsmith.gui.services import Services
from altsmith.style import Style
from altsmith.workspace.doubts import spans
from altsmith.workspace.model_jobs import Draft, Reply
from altsmith.workspace.place import Place, Source

LENGTHS = 4, 8, 15, 28, 45, 70, 100
_STEP = 1.4  # a smaller change often gives the same sentence
# The listener cannot check the text, and rare words are the likeliest to be false.
_VOCABULARY = 0.3


class Narration(QObject):
    def __init__(self, services: Services, box: HeardBox, question: QuestionBox) -> None:
        super().__init__(box)
        self._services, self._announcer, self._box, self._question = services, services.announcer, box, question
        self._source: Source = b""
        self._place, self._words, self._text_to_copy = Place(), 0, ""
        self._heard: dict[tuple[Source, int, People], Draft] = {}
        self._wants: Literal["description", "author's text", "seen text", "answer"] = "description"
        self._order: Order | None = None
        question.answered.connect(self._tell_answer)

    def begin(self, stop: Stop, name: str) -> None:
        self._source, self._place = stop.source, stop.place or Place()
        self._words = self._services.workspace.settings.current.listening_words
        self._box.tell("")  # Repeat and Copy must never give the last picture's words
        caption = self._place.caption and wording.sentence(self.tr("Caption: {text}").format(text=self._place.caption))
        introduction = f"{name}. {caption}".strip()
        if self._place.authors_text or self._place.decorative:
            self._say(introduction)
            self._tell_authors_text()
        else:
            self._describe(self._words, introduction)

    def take_place(self, place: Place) -> None:
        """A picture file's own text is read after its description has been asked for."""
        self._place = place
        if place.authors_text and self._wants == "description":
            self._tell_authors_text()

    def stop(self) -> None:
        self._question.cancel()
        self._services.describer.withdraw(self._order)

    def forget_descriptions(self) -> None:
        self._heard.clear()

    def change_length(self, *, longer: bool) -> None:
        # Or the model's words would pass for more of the author's, or for more of the answer.
        whose = self.tr("Altsmith's description.") + " " if self._wants in ("author's text", "answer") else ""
        if longer and (words := min((length for length in LENGTHS if length >= self._words * _STEP), default=0)):
            self._describe(words, whose + self.tr("Longer."))
        elif not longer and (words := max((length for length in LENGTHS if length <= self._words / _STEP), default=0)):
            self._describe(words, whose + self.tr("Shorter."))
        else:
            self._say(self.tr("That is the longest.") if longer else self.tr("That is the shortest."))

    def switch_text(self) -> None:
        if self._wants != "description":
            self._describe(self._words, self.tr("Altsmith's description."))
        elif self._place.authors_text or self._place.decorative:
            self._tell_authors_text()
        else:
            self._say(self.tr("The author gave this picture no description."))

    def read_text(self) -> None:
        self._describe(self._words, self.tr("Reading."), for_text=True)

    def ask(self) -> None:
        if self._place.unopened:
            self._say(wording.unopened(self._place.unopened))
        elif self._question.ask(self._source, about=self._source):
            self._services.describer.withdraw(self._order)  # it would take the answer's place
            self._wants = "answer"
            self._box.tell("")
            self._box.setFocus()  # so that single keys are commands again

    def repeat(self) -> None:
        if self._box.told:
            self._say(" ".join(self._box.told.splitlines()))
        elif self._question.is_waiting:
            self._say(self.tr("There is no answer yet."))
        else:
            self._describe(self._words, self.tr("Describing."))

    def copy(self) -> None:
        if self._box.told and self._text_to_copy:
            QApplication.clipboard().setText(self._text_to_copy)
            self._announcer.say(self.tr("Copied."))
        elif self._box.told:
            self._announcer.say(self.tr("There is nothing to copy."))
        elif self._question.is_waiting:
            self._say(self.tr("There is no answer yet."))
        else:
            self._announcer.say(self.tr("There is no description yet."))

    def _tell_authors_text(self) -> None:
        """The description waits to be asked for, or it would cut this short."""
        self._services.describer.withdraw(self._order)
        place = self._place
        self._wants, self._text_to_copy = "author's text", place.authors_text
        if place.decorative:
            text = self.tr("The author marked this picture as decorative.")
        else:
            text = wording.sentence(self.tr("The author's text: {text}").format(text=place.authors_text.strip()))
            if long := place.long_description.strip():
                text += " " + wording.sentence(self.tr("The author's long description: {text}").format(text=long))
        self._box.tell(text)
        hint = self.tr("{key} describes the picture.").format(key=key_of(self._services.commands.authors_text))
        self._say(text if place.unopened else f"{text} {hint}")

    def _tell_answer(self, reply: Reply) -> None:
        self._text_to_copy = reply.answer.text
        self._box.tell(*written_reply(reply))
        self._say(wording.answer(reply.answer))

    def _describe(self, words: int, introduction: str, *, for_text: bool = False) -> None:
        self._question.cancel()
        self._words, self._wants = words, "seen text" if for_text else "description"
        self._say(introduction)
        if self._place.unopened:
            self._say(wording.unopened(self._place.unopened))
            return
        if draft := self._heard.get(self._wanted()):
            self._services.describer.withdraw(self._order)
            self._tell(draft)
            return
        style = Style(words=words, vocabulary=_VOCABULARY)
        self._order = Order(self._source, style, self._on_described, self._announcer.fail, context=self._place.context)
        self._services.describer.ask(self._order)
        if self._services.require_model() and self._services.describer.state is ModelState.LOADING:
            self._say(self.tr("Loading the model."))

    def _wanted(self) -> tuple[Source, int, People]:
        return self._source, self._words, self._services.workspace.settings.current.people

    def _on_described(self, draft: Draft) -> None:
        self._heard[self._wanted()] = draft
        self._tell(draft)

    def _tell(self, draft: Draft) -> None:
        if self._wants == "seen text" and not draft.notice:
            self._text_to_copy = "\n".join(draft.seen_text)
            self._box.tell(wording.seen_text(draft.seen_text))
            self.repeat()
            return
        is_the_same = bool(self._box.told) and draft.text == self._text_to_copy
        self._text_to_copy = draft.text
        text = wording.draft(draft.text, draft.doubts, is_shortened=draft.is_shortened)
        self._box.tell(notice_with_hint(draft.notice) if draft.notice else text, spans(draft.text, draft.doubts))
        if draft.is_shortened and is_the_same:  # or the listener would sit through it again for the news at its end
            self._say(self.tr("The description is the same. {notice}").format(notice=SHORTENED))
        else:
            self._say(self._box.told)

    def _say(self, message: str) -> None:
        self._announcer.say(message, about=self._source)
