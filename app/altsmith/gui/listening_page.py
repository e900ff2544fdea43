"""Listening mode: a picture is described as soon as it arrives. Nothing here is stored, screenshots least of all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from altsmith.gui import wording
from altsmith.gui.heard_box import HeardBox
from altsmith.gui.intake import Arrival
from altsmith.gui.listening_stops import Stop, stop_for, stops_in
from altsmith.gui.narration import LENGTHS, Narration
from altsmith.gui.operations import Operation
from altsmith.gui.question_box import QuestionBox
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import command_button
from altsmith.gui.widgets.layouts import ScrollingPane, WrappingRow
from altsmith.gui.widgets.picture_view import PictureView
from altsmith.gui.widgets.text import ElidedLabel, Label
from altsmith.workspace import file_jobs
from altsmith.workspace.entry import Entry
from altsmith.workspace.file_jobs import Found
from altsmith.workspace.place import Reading, Unreadable

__all__ = ["LENGTHS", "ListeningPage"]


class ListeningPage(ScrollingPane):
    def __init__(self, services: Services) -> None:
        content = QWidget()
        super().__init__(content)
        self._services, self._announcer = services, services.announcer
        self._stops: list[Stop] = []
        self._position = 0
        self._finding: Operation | None = None
        content.setAccessibleName(self.tr("Listening mode"))
        self._invitation = self.tr(
            "Open a picture or a document with Ctrl+O, paste with Ctrl+V, or capture the screen with Ctrl+G."
        )
        self.name, self.view = ElidedLabel(self.tr("Listening mode"), bold=True), PictureView(services.chores)
        self.view.show_message(self._invitation)
        self.description = HeardBox(self.tr("Description"), services.announcer)
        self.question = QuestionBox(services)
        self._narration = Narration(services, self.description, self.question)
        self._lay_out(content)
        self._connect()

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
        else:
            self._on_picture(partial(self._go_to, self._position))

    def clear(self) -> None:
        """The listener has asked for another picture. If it never comes, the last one must not pass for it."""
        self.stop()
        self._stops = []
        self._announcer.turn_to(None)
        self.name.setText(self.tr("Listening mode"))
        self.view.show_message(self._invitation)
        self.description.tell("")
        if self.question.hasFocus():  # where the listener's next keys would be typed as letters
            self.take_focus()

    def stop(self) -> None:
        self._narration.stop()
        self._services.chores.cancel(self._finding)

    def _lay_out(self, content: QWidget) -> None:
        commands = self._services.commands
        buttons = [
            command_button(self.tr("Longer"), commands.longer),
            command_button(self.tr("Shorter"), commands.shorter),
            command_button(self.tr("Repeat"), commands.repeat),
            command_button(self.tr("Author's Text"), commands.authors_text),
            command_button(self.tr("Read All Text"), commands.hear_text),
            command_button(self.tr("Copy"), commands.copy_heard),
            command_button(self.tr("Next"), commands.next_heard),
            command_button(self.tr("Previous"), commands.previous_heard),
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

    def _connect(self) -> None:
        commands, narration = self._services.commands, self._narration
        actions: dict[QAction, Callable[[], None]] = {
            commands.longer: partial(narration.change_length, longer=True),
            commands.shorter: partial(narration.change_length, longer=False),
            commands.repeat: narration.repeat,
            commands.authors_text: narration.switch_text,
            commands.hear_text: narration.read_text,
            commands.next_heard: partial(self._step, 1),
            commands.previous_heard: partial(self._step, -1),
        }
        for command, action in actions.items():
            command.triggered.connect(partial(self._on_picture, action))
        commands.copy_heard.triggered.connect(narration.copy)
        commands.go_description.triggered.connect(self.take_focus)
        commands.ask_heard.triggered.connect(self.question.enter)
        self.question.entered.connect(partial(self._on_picture, narration.ask))
        self.question.escaped.connect(self.take_focus)

    def _on_picture(self, action: Callable[[], None], *_: object) -> None:
        if self._stops:
            action()
        else:
            self._announcer.say(self._invitation)

    def _listen_to(self, stops: list[Stop], position: int = 0) -> None:
        self._stops = stops
        self._narration.forget_descriptions()
        self._go_to(position)

    def _step(self, by: int) -> None:
        if 0 <= self._position + by < len(self._stops):
            self._go_to(self._position + by)
        else:
            end = self.tr("This is the last picture.") if by > 0 else self.tr("This is the first picture.")
            self._announcer.say(end, about=self._stops[self._position].source)

    def _go_to(self, position: int) -> None:
        self.stop()
        self._position, stop = position, self._stops[position]
        name = stop.name or self.tr("Pasted or captured picture")
        if len(self._stops) > 1:
            name = self.tr("{name}, {position} of {count}").format(
                name=name, position=position + 1, count=len(self._stops)
            )
        self._announcer.turn_to(stop.source)
        self.name.setText(name)
        if stop.place and stop.place.unopened:
            self.view.show_message(wording.unopened(stop.place.unopened))
        else:
            self.view.show_picture(stop.source)
        self._narration.begin(stop, name)
        if stop.place is None and isinstance(stop.source, Path):
            job = partial(file_jobs.reread, trees={stop.source: None})
            self._finding = self._services.chores.run(job, lambda _: None, progress=self._on_own_text)

    def _on_own_text(self, outcomes: list[Reading | Unreadable]) -> None:
        if isinstance(reading := outcomes[0], Reading) and reading.is_picture:
            self._stops[self._position] = replace(self._stops[self._position], place=reading.places[0])
            self._narration.take_place(reading.places[0])
