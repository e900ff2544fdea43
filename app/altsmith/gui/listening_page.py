"""Listening mode: a picture is described as soon as it arrives. Nothing here is stored, screenshots least of all."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QApplication, QHBoxLayout, QVBoxLayout, QWidget

from altsmith.engine.notices import SHORTENED, notice_with_hint
from altsmith.engine.results import People
from altsmith.errors import AltsmithError
from altsmith.gui import wording
from altsmith.gui.commands import key_of
from altsmith.gui.describer import ModelState, Order
from altsmith.gui.intake import Arrival
from altsmith.gui.listening_stops import Stop, stop_for, stops_in
from altsmith.gui.operations import Operation
from altsmith.gui.question_box import QuestionBox, show_reply
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import command_button
from altsmith.gui.widgets.layouts import ScrollingPane, WrappingRow
from altsmith.gui.widgets.picture_view import PictureView
from altsmith.gui.widgets.text import ElidedLabel, Label, TextBox
from altsmith.style import Style
from altsmith.workspace import file_jobs
from altsmith.workspace.doubts import spans
from altsmith.workspace.entry import Entry
from altsmith.workspace.file_jobs import Found
from altsmith.workspace.model_jobs import Draft, Reply
from altsmith.workspace.place import Place, Reading, Unreadable

LENGTHS = 4, 8, 15, 28, 45, 70, 100
_STEP = 1.4  # a smaller change often gives the same sentence
# The listener cannot check the text, and rare words are the likeliest to be false.
_VOCABULARY = 0.3


class ListeningPage(ScrollingPane):
    def __init__(self, services: Services) -> None:
        content = QWidget()
        super().__init__(content)
        self._services, self._announcer = services, services.announcer
        self._stops: list[Stop] = []
        self._position = self._words = 0
        self._heard: dict[tuple[int, int, People], Draft] = {}
        self._text_to_copy = ""
        self._wants: Literal["description", "author's text", "seen text", "answer"] = "description"
        self._order: Order | None = None
        self._finding: Operation | None = None
        content.setAccessibleName(self.tr("Listening mode"))
        self._invitation = self.tr(
            "Open a picture or a document with Ctrl+O, paste with Ctrl+V, or capture the screen with Ctrl+G."
        )
        self.name, self.view = ElidedLabel(self.tr("Listening mode"), bold=True), PictureView(services.chores)
        self.view.show_message(self._invitation)
        self.description = TextBox(self.tr("Description"), lines=4, read_only=True)
        font = self.description.font()
        font.setPointSizeF(1.3 * font.pointSizeF())
        self.description.setFont(font)
        self.question = QuestionBox(services)
        self.question.entered.connect(self._ask)
        self.question.escaped.connect(self.take_focus)
        self.question.answered.connect(self._tell_answer)

        commands = services.commands
        buttons = []
        for text, command, action in [
            (self.tr("Longer"), commands.longer, lambda: self._change_length(longer=True)),
            (self.tr("Shorter"), commands.shorter, lambda: self._change_length(longer=False)),
            (self.tr("Repeat"), commands.repeat, self._repeat),
            (self.tr("Author's Text"), commands.authors_text, self._switch_text),
            (self.tr("Read All Text"), commands.hear_text, self._read_text),
            (self.tr("Copy"), commands.copy_heard, self._copy),
            (self.tr("Next"), commands.next_heard, lambda: self._step(1)),
            (self.tr("Previous"), commands.previous_heard, lambda: self._step(-1)),
        ]:
            command.triggered.connect(action)
            buttons.append(command_button(text, command))
        commands.go_description.triggered.connect(self.take_focus)
        commands.ask_heard.triggered.connect(self.question.enter)
        buttons += [
            command_button(self.tr("Open…"), commands.open),
            command_button(self.tr("Paste"), commands.paste),
            command_button(self.tr("Capture the Screen"), commands.capture),
        ]
        layout, question_row = QVBoxLayout(content), QHBoxLayout()
        question_row.addWidget(Label(self.tr("Question")))
        question_row.addWidget(self.question, 1)
        layout.addWidget(self.name)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.description)
        layout.addLayout(question_row)
        layout.addLayout(WrappingRow(*buttons))

    def take_focus(self) -> None:
        self.description.setFocus()

    def take(self, arrival: Arrival) -> None:
        self.clear()
        if arrival.data is not None:
            self._listen_to([Stop(arrival.data)])
            return
        found: list[Found] = []

        def on_found(refused: list[str]) -> None:
            if stops := [stop for each in found for stop in stops_in(each)]:
                self._listen_to(stops)
            if refused or not stops:
                self._announcer.fail(wording.skipped(refused) if refused else self.tr("There are no pictures there."))

        job = partial(file_jobs.find, paths=arrival.paths)
        self._finding = self._services.chores.run(job, on_found, progress=found.extend)

    def start_from(self, entries: Sequence[Entry], position: int) -> None:
        """On coming from writing mode, go on from its picture, or else from the listener's last."""
        if entries:
            self._listen_to([stop_for(entry) for entry in entries], position)
        elif self._has_picture():
            self._go_to(self._position)

    def clear(self) -> None:
        """The listener has asked for another picture. If it never comes, the last one must not pass for it."""
        self.stop()
        self._stops = []
        self._announcer.turn_to(None)
        self.name.setText(self.tr("Listening mode"))
        self.view.show_message(self._invitation)
        self.description.show_text("")
        if self.question.hasFocus():  # where the listener's next keys would be typed as letters
            self.take_focus()

    def stop(self) -> None:
        self.question.cancel()
        self._services.chores.cancel(self._finding)
        self._services.describer.withdraw(self._order)

    def _listen_to(self, stops: list[Stop], position: int = 0) -> None:
        self._stops, self._heard = stops, {}
        self._go_to(position)

    def _go_to(self, position: int) -> None:
        self.stop()
        self._position, self._words = position, self._services.workspace.settings.current.listening_words
        stop = self._stops[position]
        name, place = stop.name or self.tr("Pasted or captured picture"), stop.place or Place()
        if len(self._stops) > 1:
            name = self.tr("{name}, {position} of {count}").format(
                name=name, position=position + 1, count=len(self._stops)
            )
        self._announcer.turn_to(stop.source)
        self.name.setText(name)
        if place.unopened:
            self.view.show_message(wording.unopened(place.unopened))
        else:
            self.view.show_picture(stop.source)
        self.description.show_text("")  # Repeat and Copy must never give the last picture's words
        caption = wording.sentence(self.tr("Caption: {text}").format(text=place.caption)) if place.caption else ""
        introduction = f"{name}. {caption}".strip()
        if place.authors_text or place.decorative:
            self._say(introduction)
            self._tell_authors_text(place)
            return
        self._describe(self._words, introduction)
        if stop.place is None and isinstance(stop.source, Path):
            job = partial(file_jobs.reread, trees={stop.source: None})
            self._finding = self._services.chores.run(job, lambda _: None, progress=self._on_own_text)

    def _on_own_text(self, outcomes: list[Reading | Unreadable]) -> None:
        if isinstance(reading := outcomes[0], Reading) and reading.is_picture:
            self._stops[self._position] = replace(self._stops[self._position], place=reading.places[0])
            if reading.places[0].authors_text and self._wants == "description":
                self._tell_authors_text(reading.places[0])

    def _tell_authors_text(self, place: Place) -> None:
        """The description waits to be asked for, or it would cut this short."""
        self._services.describer.withdraw(self._order)
        self._wants, self._text_to_copy = "author's text", place.authors_text
        if place.decorative:
            text = self.tr("The author marked this picture as decorative.")
        else:
            text = wording.sentence(self.tr("The author's text: {text}").format(text=place.authors_text.strip()))
            if long := place.long_description.strip():
                text += " " + wording.sentence(self.tr("The author's long description: {text}").format(text=long))
        self.description.show_text(text)
        hint = self.tr("{key} describes the picture.").format(key=key_of(self._services.commands.authors_text))
        self._say(text if place.unopened else f"{text} {hint}")

    def _switch_text(self) -> None:
        if not self._has_picture():
            return
        place = self._stops[self._position].place or Place()
        if self._wants != "description":
            self._describe(self._words, self.tr("Altsmith's description."))
        elif place.authors_text or place.decorative:
            self._tell_authors_text(place)
        else:
            self._say(self.tr("The author gave this picture no description."))

    def _read_text(self) -> None:
        if self._has_picture():
            self._describe(self._words, self.tr("Reading."), for_text=True)

    def _ask(self) -> None:
        if not self._has_picture():
            return
        stop = self._stops[self._position]
        if stop.place and stop.place.unopened:
            self._say(wording.unopened(stop.place.unopened))
        elif self.question.ask(stop.source, about=stop.source):
            self._services.describer.withdraw(self._order)  # it would take the answer's place
            self._wants = "answer"
            self.description.show_text("")
            self.take_focus()  # so that single keys are commands again

    def _tell_answer(self, reply: Reply) -> None:
        self._text_to_copy = reply.answer.text
        show_reply(self.description, reply)
        self._say(wording.answer(reply.answer))

    def _describe(self, words: int, introduction: str, *, for_text: bool = False) -> None:
        self.question.cancel()
        stop, self._wants = self._stops[self._position], "seen text" if for_text else "description"
        self._words, place = words, stop.place or Place()
        self._say(introduction)
        if place.unopened:
            self._say(wording.unopened(place.unopened))
            return
        if draft := self._heard.get(self._wanted()):
            self._services.describer.withdraw(self._order)
            self._tell(draft)
            return
        style = Style(words=words, vocabulary=_VOCABULARY)
        self._order = Order(stop.source, style, self._on_described, self._on_failed, context=place.context)
        self._services.describer.ask(self._order)
        if self._services.require_model() and self._services.describer.state is ModelState.LOADING:
            self._say(self.tr("Loading the model."))

    def _wanted(self) -> tuple[int, int, People]:
        return self._position, self._words, self._services.workspace.settings.current.people

    def _on_described(self, draft: Draft) -> None:
        self._heard[self._wanted()] = draft
        self._tell(draft)

    def _on_failed(self, error: AltsmithError) -> None:
        self._announcer.fail(error)

    def _tell(self, draft: Draft) -> None:
        if self._wants == "seen text" and not draft.notice:
            self._text_to_copy = "\n".join(draft.seen_text)
            self.description.show_text(wording.seen_text(draft.seen_text))
            self._repeat()
            return
        is_the_same = bool(self.description.text()) and draft.text == self._text_to_copy
        self._text_to_copy = draft.text
        text = wording.draft(draft.text, draft.doubts, is_shortened=draft.is_shortened)
        self.description.show_text(notice_with_hint(draft.notice) if draft.notice else text)
        self.description.underline(spans(draft.text, draft.doubts))
        if draft.is_shortened and is_the_same:  # or the listener would sit through it again for the news at its end
            self._say(self.tr("The description is the same. {notice}").format(notice=SHORTENED))
        else:
            self._say(self.description.text())

    def _say(self, message: str) -> None:
        self._announcer.say(message, about=self._stops[self._position].source)

    def _has_picture(self) -> bool:
        if not self._stops:
            self._announcer.say(self._invitation)
        return bool(self._stops)

    def _change_length(self, *, longer: bool) -> None:
        if not self._has_picture():
            return
        # Or the model's words would pass for more of the author's, or for more of the answer.
        whose = self.tr("Altsmith's description.") + " " if self._wants in ("author's text", "answer") else ""
        if longer and (words := min((length for length in LENGTHS if length >= self._words * _STEP), default=0)):
            self._describe(words, whose + self.tr("Longer."))
        elif not longer and (words := max((length for length in LENGTHS if length <= self._words / _STEP), default=0)):
            self._describe(words, whose + self.tr("Shorter."))
        else:
            self._say(self.tr("That is the longest.") if longer else self.tr("That is the shortest."))

    def _step(self, by: int) -> None:
        if not self._has_picture():
            return
        if 0 <= self._position + by < len(self._stops):
            self._go_to(self._position + by)
        else:
            self._say(self.tr("This is the last picture.") if by > 0 else self.tr("This is the first picture."))

    def _repeat(self) -> None:
        if text := self.description.text():
            self._say(" ".join(text.splitlines()))
        elif self.question.is_waiting:
            self._say(self.tr("There is no answer yet."))
        elif self._has_picture():
            self._describe(self._words, self.tr("Describing."))

    def _copy(self) -> None:
        if self.description.text() and self._text_to_copy:
            QApplication.clipboard().setText(self._text_to_copy)
            self._announcer.say(self.tr("Copied."))
        elif self.description.text():
            self._announcer.say(self.tr("There is nothing to copy."))
        elif self.question.is_waiting:
            self._say(self.tr("There is no answer yet."))
        else:
            self._announcer.say(self.tr("There is no description yet."))
