"""Text on its way to the workspace. What the disk refuses is held here, and offered again until it is taken."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from altsmith.gui.timing import delayed
from altsmith.workspace.entry import Entry
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.text_store import TextStore

_RETRY_MS = 2000


class UnsavedTexts(QObject):
    saved = Signal(int)
    refused = Signal(str)
    """With the reason. It is sent once, and not at every keystroke."""
    recovered = Signal()

    def __init__(self, store: TextStore, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._alt_texts: dict[int, tuple[str, bool]] = {}
        self._long_descriptions: dict[int, str] = {}
        self._retry = delayed(self, _RETRY_MS, self.try_to_save)
        self.reason = ""
        """Why the last try failed, if it did."""

    @property
    def pictures(self) -> set[int]:
        return self._alt_texts.keys() | self._long_descriptions.keys()

    def hold_alt_text(self, picture: int, text: str, *, typed: bool) -> None:
        self._alt_texts[picture] = text, typed

    def hold_long_description(self, picture: int, text: str) -> None:
        self._long_descriptions[picture] = text

    def laid_over(self, entry: Entry) -> Entry:
        if entry.id in self._alt_texts:
            text, typed = self._alt_texts[entry.id]
            entry = replace(entry, alt_text=text, typed=typed, mark=None)
        if entry.id in self._long_descriptions:
            entry = replace(entry, long_description=self._long_descriptions[entry.id])
        return entry

    def save(self) -> None:
        for picture in sorted(self.pictures):
            if picture in self._alt_texts:
                text, typed = self._alt_texts[picture]
                self._store.set_alt_text(picture, text, typed=typed)
                del self._alt_texts[picture]
            if picture in self._long_descriptions:
                self._store.set_long_description(picture, self._long_descriptions[picture])
                del self._long_descriptions[picture]
            self.saved.emit(picture)
        if self.reason:
            self.reason = ""
            self.recovered.emit()

    def try_to_save(self) -> bool:
        try:
            self.save()
        except WorkspaceError as error:
            is_news, self.reason = not self.reason, str(error)
            self._retry.start()
            if is_news:
                self.refused.emit(self.reason)
            return False
        return True
