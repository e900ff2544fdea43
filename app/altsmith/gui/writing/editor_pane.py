"""The middle pane: the picture in front, and its texts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from altsmith.engine.notices import SHORTENED, notice_with_hint
from altsmith.gui import wording
from altsmith.gui.commands import key_of
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import command_button
from altsmith.gui.widgets.layouts import WrappingRow
from altsmith.gui.widgets.text import ElidedLabel, Label, Readout, TextBox
from altsmith.gui.writing.checks_box import ChecksBox
from altsmith.gui.writing.front_picture import FrontPicture
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.problem_label import ProblemLabel
from altsmith.gui.writing.surroundings import Surroundings
from altsmith.workspace.doubts import spans


class EditorPane(QWidget):
    def __init__(self, services: Services, library: Library) -> None:
        super().__init__()
        self._services, self._library = services, library
        self._model_texts: set[str] = set()
        commands = services.commands
        self.name, self.state, self.counts = ElidedLabel(bold=True), Label(), ElidedLabel()
        self.counts.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.view = FrontPicture(services, library)
        self.surroundings = Surroundings(services, library)
        self.problem = ProblemLabel(services, library, self.view)
        self.notice = Readout()
        self.notice.setFont(self.problem.font())
        self.alt_text = TextBox(self.tr("Alt text"), lines=3)
        self.checks = ChecksBox(services, library)
        self.long_description = TextBox(self.tr("Long description"), lines=3)
        self.long_description.setPlaceholderText(self.tr("Optional: for a chart, a map or anything complex"))
        self.decorative = QCheckBox(self.tr("Decorative"))
        self.decorative.setToolTip(key_of(commands.decorative))
        self._lay_out()

        self.alt_text.edited.connect(self._save_alt_text)
        self.alt_text.undo_exhausted.connect(self._bring_back_displaced)
        self.long_description.edited.connect(self._save_long_description)
        self.decorative.clicked.connect(commands.decorative.trigger)
        commands.decorative.triggered.connect(self.refresh)  # with no picture, the tick must not stay
        commands.undo.triggered.connect(lambda: self._step_history(back=True))
        commands.redo.triggered.connect(lambda: self._step_history(back=False))
        commands.go_alt_text.triggered.connect(lambda: self.alt_text.setFocus())
        commands.go_long.triggered.connect(lambda: self.long_description.setFocus())
        library.front_moved.connect(self._show_front)
        library.front_changed.connect(self.refresh)
        self._show_front()

    def enter(self) -> None:
        self._texts_area.setEnabled(True)
        self.alt_text.setFocus()

    def refresh(self) -> None:
        front = self._library.front
        if front and not front.typed:
            self._model_texts.add(front.alt_text)
        for box, text in self._texts():
            if box.text() != text:
                box.show_text(text, undoable=True)
        self.alt_text.underline(spans(front.alt_text, front.standing_doubts) if front else [])
        self.name.setText(front.name if front else self.tr("No picture"))
        self.state.setText(wording.state_name(front.state) if front else "")
        self.counts.setText(
            wording.counts(self.alt_text.text(), self._services.workspace.settings.current.style.max_chars)
        )
        self.problem.refresh()
        self.notice.setText(self._notice())
        if self.notice.hasFocus() and not self.notice.text():
            self.alt_text.setFocus()
        self.notice.setVisible(bool(self.notice.text()))
        for switch in self.decorative, self._services.commands.decorative:
            switch.setChecked(front is not None and front.state == "decorative")

    def _notice(self) -> str:
        front = self._library.front
        if front and front.notice:
            return notice_with_hint(front.notice)
        return SHORTENED if front and front.state == "draft" and self._library.is_shortened(front.alt_text) else ""

    def _lay_out(self) -> None:
        commands = self._services.commands
        heading, above_text = QHBoxLayout(), QHBoxLayout()
        heading.addWidget(self.name, 1)
        heading.addWidget(self.state)
        above_text.addWidget(Label(self.tr("Alt text"), bold=True))
        above_text.addWidget(self.counts, 1)
        self._texts_area = QWidget()
        texts = QVBoxLayout(self._texts_area)
        texts.setContentsMargins(0, 0, 0, 0)
        texts.addLayout(above_text)
        texts.addWidget(self.alt_text)
        texts.addLayout(
            WrappingRow(
                command_button(self.tr("Approve"), commands.approve),
                command_button(self.tr("Draft Again"), commands.redraft),
                command_button(self.tr("Copy"), commands.copy_text),
                self.decorative,
            )
        )
        texts.addWidget(Label(self.tr("Checks")))
        texts.addWidget(self.checks)
        texts.addWidget(Label(self.tr("Long description")))
        texts.addWidget(self.long_description)
        layout = QVBoxLayout(self)
        layout.addLayout(heading)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.surroundings)
        layout.addWidget(self.problem)
        layout.addWidget(self.notice)
        layout.addWidget(self._texts_area)

    def _texts(self) -> list[tuple[TextBox, str]]:
        front = self._library.front
        return [
            (self.alt_text, front.alt_text if front else ""),
            (self.long_description, front.long_description if front else ""),
        ]

    def _show_front(self) -> None:
        front = self._library.front
        self._model_texts.clear()
        for box, text in self._texts():
            box.show_text(text)  # with no history: undo must not bring in another picture's words
        self._texts_area.setEnabled(front is not None)
        self.refresh()

    def _save_alt_text(self) -> None:
        if (front := self._library.front) and front.alt_text != self.alt_text.text():
            text = self.alt_text.text()
            self._library.set_alt_text(front.id, text, typed=text not in self._model_texts)  # undo leads back to them

    def _save_long_description(self) -> None:
        if front := self._library.front:
            self._library.set_long_description(front.id, self.long_description.text())

    def _step_history(self, *, back: bool) -> None:
        """From outside the text boxes, which have their own undo, it is about the alt text."""
        box = self.long_description if self.long_description.hasFocus() else self.alt_text
        if box.document().isUndoAvailable() if back else box.document().isRedoAvailable():
            box.undo() if back else box.redo()
            self._services.announcer.say(box.text() or self.tr("Empty."), about=self._library.front_id)
        elif back and box is self.alt_text:
            self._bring_back_displaced()
        else:
            self._services.announcer.say(self.tr("Nothing to undo.") if back else self.tr("Nothing to redo."))

    def _bring_back_displaced(self) -> None:
        front = self._library.front
        if front and self._library.bring_back_displaced(front.id):
            text = self.alt_text.text()
            self.alt_text.show_text(text)  # with no history, so that the next Undo goes further back
            self.refresh()  # for its underlines
            self._services.announcer.say(self.tr("Your earlier text: {text}").format(text=text), about=front.id)
        else:
            self._services.announcer.say(self.tr("Nothing to undo."))
