"""A name or term that the drafts of the picture in front must use."""

from PySide6.QtCore import Qt, Signal

from altsmith.engine.mentions import LONGEST_MENTION
from altsmith.gui.services import Services
from altsmith.gui.widgets.text import LineEdit
from altsmith.gui.writing.library import Library


class MentionBox(LineEdit):
    settled = Signal()
    """The user has changed it, and has pressed Enter or left."""

    def __init__(self, services: Services, library: Library) -> None:
        super().__init__("")
        self._library = library
        self.setAccessibleName(self.tr("Mention"))
        self.setPlaceholderText(self.tr("A name or term for this picture"))
        self.setMaxLength(LONGEST_MENTION)
        self.textEdited.connect(self._save)
        self.editingFinished.connect(self._settle)
        library.front_moved.connect(self._show)
        services.commands.go_mention.triggered.connect(lambda: self.setFocus(Qt.FocusReason.ShortcutFocusReason))
        self._show()

    def _show(self) -> None:
        front = self._library.front
        self.setText(front.mention if front else "")
        self.setEnabled(front is not None)

    def _save(self, text: str) -> None:
        if front := self._library.front:
            self._library.set_mention(front.id, text)

    def _settle(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.settled.emit()
