"""The style that drafts are asked for."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from altsmith.style import Style
from altsmith.workspace.settings import SettingsStore


class StyleState(QObject):
    changed = Signal()

    def __init__(self, settings: SettingsStore, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._nouns_are_inferred = False

    @property
    def style(self) -> Style:
        return self._settings.current.style

    def set(self, style: Style, *, from_example: bool = False) -> None:
        if from_example or style.nouns != self.style.nouns:
            self._nouns_are_inferred = from_example
        if style != self.style:
            self._settings.save(replace(self._settings.current, style=style))
            self.changed.emit()

    def set_words(self, words: int) -> None:
        """An example's noun count suits only its own length, so it does not follow the slider."""
        self.set(replace(self.style, words=words, nouns=None if self._nouns_are_inferred else self.style.nouns))
