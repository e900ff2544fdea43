"""The right pane's upper half: the style asked for, and how near the text comes."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from altsmith.gui import wording
from altsmith.gui.operations import Operation
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.controls import WordedSlider, command_button
from altsmith.gui.widgets.text import Label, TextBox
from altsmith.gui.wording import percent_of
from altsmith.gui.writing.achieved import Achieved
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.more_options import MoreOptions
from altsmith.gui.writing.preset_box import PresetBox
from altsmith.gui.writing.style_state import StyleState
from altsmith.style import LONGEST, SHORTEST, Style
from altsmith.workspace import other_jobs

_PERCENT = range(0, 101, 5)


class StylePane(QWidget):
    def __init__(self, services: Services, library: Library, state: StyleState) -> None:
        super().__init__()
        self._services, self._state = services, state
        self._measuring: Operation | None = None
        commands = services.commands
        self.preset = PresetBox(services, state)
        self.verbosity = WordedSlider(self.tr("Verbosity"), wording.verbosity, range(SHORTEST, LONGEST + 1), page=10)
        self.detail = WordedSlider(self.tr("Detail"), wording.detail, _PERCENT, page=20)
        self.vocabulary = WordedSlider(self.tr("Vocabulary"), wording.vocabulary, _PERCENT, page=20)
        self.example = TextBox(self.tr("Example captions"), lines=2)
        self.example.setPlaceholderText(self.tr("Paste a caption, or one a line"))
        self.more = MoreOptions(services, state)
        self.achieved = Achieved(services, library, state)

        presets = QHBoxLayout()
        presets.addWidget(self.preset.label)
        presets.addWidget(self.preset, 1)
        presets.addWidget(command_button(self.tr("Save…"), commands.save_preset))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(Label(self.tr("Style"), bold=True))
        layout.addLayout(presets)
        example_label = Label(self.tr("Example captions (style only, never facts)"), wrap=True)
        for widget in self.verbosity, self.detail, self.vocabulary, example_label, self.example, self.more:
            layout.addWidget(widget)
        layout.addWidget(self.achieved)

        self.verbosity.moved.connect(state.set_words)
        self.detail.moved.connect(lambda percent: state.set(replace(state.style, detail=percent / 100)))
        self.vocabulary.moved.connect(lambda percent: state.set(replace(state.style, vocabulary=percent / 100)))
        self._typing_pause = delayed(self, 700, self._measure_examples)
        self.example.edited.connect(self._typing_pause.start)
        commands.go_verbosity.triggered.connect(lambda: self.verbosity.setFocus())
        commands.go_detail.triggered.connect(lambda: self.detail.setFocus())
        commands.go_vocabulary.triggered.connect(lambda: self.vocabulary.setFocus())
        commands.go_example.triggered.connect(lambda: self.example.setFocus())
        state.changed.connect(self._show_style)
        self._show_style()

    def _show_style(self) -> None:
        self._services.chores.cancel(self._measuring)  # a later choice wins over an example still being measured
        style = self._state.style
        self.verbosity.show_value(style.words)
        self.detail.show_value(percent_of(style.detail))
        self.vocabulary.show_value(percent_of(style.vocabulary))

    def _measure_examples(self) -> None:
        self._services.chores.cancel(self._measuring)
        if captions := captions_in(self.example.text()):
            model = self._services.workspace.settings.current.model
            job = partial(other_jobs.measure_style, captions=captions, model=model)
            self._measuring = self._services.chores.run(job, partial(self._match, len(captions)))

    def _match(self, count: int, measured: Style) -> None:
        self._state.set(replace(measured, max_chars=self._state.style.max_chars))
        matched = self.tr("Matched %n example(s): {style}.", None, count)
        self._services.announcer.say(matched.format(style=wording.style_summary(measured)))


def captions_in(text: str) -> list[str]:
    """One a line, or one a paragraph if there are blank lines. Rules and numbers alone are not captions."""
    paragraphs = re.split(r"\n\s*\n", text.strip())
    parts = paragraphs if len(paragraphs) > 1 else text.splitlines()
    return [" ".join(part.split()) for part in parts if any(map(str.isalpha, part))]
