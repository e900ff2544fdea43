"""Keeps the window open while closing it would lose something."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from altsmith.gui.dialogs.questions import confirm
from altsmith.gui.services import Services
from altsmith.gui.writing.unsaved import UnsavedTexts


class QuitGuard(QObject):
    def __init__(self, services: Services, unsaved: UnsavedTexts, window: QWidget) -> None:
        super().__init__(window)
        self._services, self._unsaved, self._window = services, unsaved, window
        self._is_waiting = False
        services.chores.essential_ended.connect(self._on_essential_ended)
        services.announcer.announced.connect(self._on_announced)

    def allows_quitting(self) -> bool:
        was_waiting, self._is_waiting = self._is_waiting, False
        if self._services.chores.has_essential_work:
            if not was_waiting:
                self._is_waiting = True
                self._services.announcer.say(self.tr("Altsmith will quit when it has finished writing a file."))
                return False
            if not self._confirm(self.tr("A file is still being written. Quit without it?")):
                return False
        if self._unsaved.try_to_save():
            return True
        question = self.tr(
            "The text of %n picture(s) is not saved: {reason}. Quit and lose it?", None, len(self._unsaved.pictures)
        )
        return self._confirm(question.format(reason=self._unsaved.reason))

    def _confirm(self, question: str) -> bool:
        return confirm(self._window, question, self.tr("&Quit"))

    def _on_announced(self, _: str, is_error: bool) -> None:
        if is_error:  # the window stays, or the error would go with it
            self._is_waiting = False

    def _on_essential_ended(self) -> None:
        if self._is_waiting and not self._services.chores.has_essential_work:
            self._window.close()
