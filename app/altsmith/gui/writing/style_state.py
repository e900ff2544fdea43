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
        self._before_resizing = self.style

    @property
    def style(self) -> Style:
        return self._settings.current.style

    def set(self, style: Style) -> None:
        self._before_resizing = style
        self._save(style)

    def set_words(self, words: int) -> None:
        """The noun count is scaled from where the slider began, since rounding at each step would hold it still."""
        self._save(self._before_resizing.resized(words))

    def _save(self, style: Style) -> None:
        if style != self.style:
            self._settings.save_if_possible(replace(self._settings.current, style=style))
            self.changed.emit()
