"""Listening mode: a picture is described as soon as it arrives. Nothing here is stored, screenshots least of all."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from altsmith.engine.notices import notice_with_hint
from altsmith.errors import AltsmithError
from altsmith.gui import wording
from altsmith.gui.describer import ModelState, Order
from altsmith.gui.intake import Arrival
from altsmith.gui.operations import Operation
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import command_button
from altsmith.gui.widgets.layouts import ScrollingPane, WrappingRow
from altsmith.gui.widgets.picture_view import PictureView
from altsmith.gui.widgets.text import ElidedLabel, TextBox
from altsmith.style import Style
from altsmith.workspace import picture_jobs
from altsmith.workspace.files import printable
from altsmith.workspace.model_jobs import Draft
from altsmith.workspace.picture_jobs import Source

LENGTHS = 4, 8, 15, 28, 45, 70, 100
_STEP = 1.4  # a smaller change often gives the same sentence
# The listener cannot check the text, and rare words are the likeliest to be false.
_VOCABULARY = 0.3


class ListeningPage(ScrollingPane):
    def __init__(self, services: Services) -> None:
        content = QWidget()
        super().__init__(content)
        self._services, self._announcer = services, services.announcer
        self._sources: list[Source] = []
        self._position = self._words = 0
        self._heard: dict[tuple[int, int], Draft] = {}
        self._text_to_copy = ""
        self._order: Order | None = None
        self._finding: Operation | None = None
        content.setAccessibleName(self.tr("Listening mode"))
        self._invitation = self.tr(
            "Open a picture with Ctrl+O, paste one with Ctrl+V, or capture the screen with Ctrl+G."
        )
        self.name, self.view = ElidedLabel(self.tr("Listening mode"), bold=True), PictureView(services.chores)
        self.view.show_message(self._invitation)
        self.description = TextBox(self.tr("Description"), lines=4, read_only=True)
        font = self.description.font()
        font.setPointSizeF(1.3 * font.pointSizeF())
        self.description.setFont(font)

        commands = services.commands
        buttons = []
        for text, command, action in [
            (self.tr("Longer"), commands.longer, lambda: self._change_length(longer=True)),
            (self.tr("Shorter"), commands.shorter, lambda: self._change_length(longer=False)),
            (self.tr("Repeat"), commands.repeat, self._repeat),
            (self.tr("Copy"), commands.copy_heard, self._copy),
            (self.tr("Next"), commands.next_heard, lambda: self._step(1)),
            (self.tr("Previous"), commands.previous_heard, lambda: self._step(-1)),
        ]:
            command.triggered.connect(action)
            buttons.append(command_button(text, command))
        commands.go_description.triggered.connect(self.take_focus)
        buttons += [
            command_button(self.tr("Open…"), commands.open),
            command_button(self.tr("Paste"), commands.paste),
            command_button(self.tr("Capture the Screen"), commands.capture),
        ]
        layout = QVBoxLayout(content)
        layout.addWidget(self.name)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.description)
        layout.addLayout(WrappingRow(*buttons))

    def take_focus(self) -> None:
        self.description.setFocus()

    def take(self, arrival: Arrival) -> None:
        self.clear()
        if arrival.data is not None:
            self._listen_to([arrival.data])
            return
        found: list[Path] = []

        def on_found(refused: list[str]) -> None:
            if found:
                self._listen_to(found)
            if refused or not found:
                self._announcer.fail(wording.skipped(refused) if refused else self.tr("There are no pictures there."))

        job = partial(picture_jobs.find, paths=arrival.paths)
        self._finding = self._services.chores.run(job, on_found, progress=found.extend)

    def start_from(self, paths: Sequence[Path], position: int) -> None:
        """On coming from writing mode, go on from its picture, or else from the listener's last."""
        if paths:
            self._listen_to(paths, position)
        elif self._has_picture():
            self._go_to(self._position)

    def clear(self) -> None:
        """The listener has asked for another picture. If it never comes, the last one must not pass for it."""
        self.stop()
        self._sources = []
        self._announcer.turn_to(None)
        self.name.setText(self.tr("Listening mode"))
        self.view.show_message(self._invitation)
        self.description.show_text("")

    def stop(self) -> None:
        self._services.chores.cancel(self._finding)
        self._services.describer.withdraw(self._order)

    def _listen_to(self, sources: Sequence[Source], position: int = 0) -> None:
        self._sources, self._heard = list(sources), {}
        self._go_to(position)

    def _go_to(self, position: int) -> None:
        self._position, source = position, self._sources[position]
        name = printable(source.name) if isinstance(source, Path) else self.tr("Pasted or captured picture")
        if len(self._sources) > 1:
            name = self.tr("{name}, {position} of {count}").format(
                name=name, position=position + 1, count=len(self._sources)
            )
        self._announcer.turn_to(source)
        self.name.setText(name)
        self.view.show_picture(source)
        self.description.show_text("")  # Repeat and Copy must never give the last picture's words
        self._describe(self._services.workspace.settings.current.listening_words, f"{name}.")

    def _describe(self, words: int, introduction: str) -> None:
        self._words = words
        self._say(introduction)
        if draft := self._heard.get((self._position, words)):
            self._services.describer.withdraw(self._order)
            self._tell(draft)
            return
        style = Style(words=words, vocabulary=_VOCABULARY)
        self._order = Order(self._sources[self._position], style, self._on_described, self._on_failed)
        self._services.describer.ask(self._order)
        if self._services.require_model() and self._services.describer.state is ModelState.LOADING:
            self._say(self.tr("Loading the model."))

    def _on_described(self, draft: Draft) -> None:
        self._heard[self._position, self._words] = draft
        self._tell(draft)

    def _on_failed(self, error: AltsmithError) -> None:
        self._announcer.fail(error)

    def _tell(self, draft: Draft) -> None:
        self._text_to_copy = draft.text
        text = notice_with_hint(draft.notice) if draft.notice else draft.text
        self.description.show_text(text)
        self._say(text)

    def _say(self, message: str) -> None:
        self._announcer.say(message, about=self._sources[self._position])

    def _has_picture(self) -> bool:
        if not self._sources:
            self._announcer.say(self._invitation)
        return bool(self._sources)

    def _change_length(self, *, longer: bool) -> None:
        if not self._has_picture():
            return
        if longer and (words := min((length for length in LENGTHS if length >= self._words * _STEP), default=0)):
            self._describe(words, self.tr("Longer."))
        elif not longer and (words := max((length for length in LENGTHS if length <= self._words / _STEP), default=0)):
            self._describe(words, self.tr("Shorter."))
        else:
            self._say(self.tr("That is the longest.") if longer else self.tr("That is the shortest."))

    def _step(self, by: int) -> None:
        if not self._has_picture():
            return
        if 0 <= self._position + by < len(self._sources):
            self._go_to(self._position + by)
        else:
            self._say(self.tr("This is the last picture.") if by > 0 else self.tr("This is the first picture."))

    def _repeat(self) -> None:
        if text := self.description.text():
            self._say(text)
        elif self._has_picture():
            self._describe(self._words, self.tr("Describing."))

    def _copy(self) -> None:
        if text := self.description.text():
            QApplication.clipboard().setText(self._text_to_copy)
        self._announcer.say(self.tr("Copied.") if text else self.tr("There is no description yet."))
