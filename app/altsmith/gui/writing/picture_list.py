"""The rows of the picture list: the library, through the filter."""

from bisect import bisect
from typing import Any, Literal

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from altsmith.gui import wording
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.thumbnails import Thumbnails
from altsmith.workspace.entry import Entry, State

Filter = State | Literal["all", "to save", "problem"]
Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_SIGNS: dict[State, str] = {"missing": "○", "draft": "◐", "existing": "●", "approved": "✓", "decorative": "◇"}


class PictureList(QAbstractListModel):
    """A row that starts to match appears at once. One that stops stays until the filter or the list changes, so that
    it does not vanish while being written."""

    def __init__(self, library: Library, thumbnails: Thumbnails) -> None:
        super().__init__(library)
        self._library, self._thumbnails = library, thumbnails
        self._filter: Filter = "all"
        self._search = ""
        self._announcement = -1, ""
        self.shown: list[int] = []
        self._rows: dict[int, int] = {}
        library.list_changed.connect(self._refill)
        library.entry_changed.connect(self._on_entry_changed)
        self._refill()

    def show_only(self, chosen: Filter, search: str) -> None:
        self._filter, self._search = chosen, search.strip().casefold()
        self._refill()

    def row_of(self, picture: int | None) -> int | None:
        return None if picture is None else self._rows.get(picture)

    def entries(self) -> list[Entry]:
        return [self._library.entries[picture] for picture in self.shown]

    def matching(self) -> list[Entry]:
        """Without the rows that only linger."""
        return [entry for entry in self.entries() if self._matches(entry)]

    def spoken(self, entry: Entry) -> str:
        said = [entry.name, wording.state_name(entry.state)]
        if entry.state in ("draft", "existing", "approved"):
            said[-1] += f": {wording.with_doubts(entry.alt_text.strip(), entry.standing_doubts)}"
        elif entry.state == "missing" and entry.place and not entry.place.is_description and entry.place.alt.strip():
            said.append(self.tr("only “{text}”").format(text=entry.place.alt.strip()))
        if self._library.has_problem(entry):
            said.insert(1, self._problem(entry))
        reason = None if entry.is_gone else entry.unopened
        return f"{wording.sentence(', '.join(said))} {wording.unopened(reason)}" if reason else ", ".join(said)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        entry = self._library.entries.get(self.shown[index.row()]) if index.isValid() else None
        if entry is None:
            return None
        if role == _Role.DisplayRole:
            state = f"{_SIGNS[entry.state]} {wording.state_name(entry.state)}"
            if self._library.has_problem(entry):
                state += f", {self._problem(entry)}"
            elif self._library.edit_of(entry):
                state += ", " + self.tr("to save")
            elif entry.unopened:
                state += ", " + self.tr("not opened")
            return f"{' '.join(entry.name.split())}\n{state}"
        if role == _Role.DecorationRole:
            return self._thumbnails.blank if entry.unopened else self._thumbnails.icon(entry.source)
        if role == _Role.AccessibleTextRole:
            return self.spoken(entry)
        if role == _Role.AccessibleDescriptionRole and entry.id == self._announcement[0]:
            return self._announcement[1]
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        """Only the announcer writes to a row."""
        if role != _Role.AccessibleDescriptionRole:
            return False
        self._announcement = self.shown[index.row()] if index.isValid() else -1, value
        if index.isValid():
            self.dataChanged.emit(index, index, [role])
        return True

    def _problem(self, entry: Entry) -> str:
        if entry.id in self._library.unsaved.pictures:
            return self.tr("not saved")
        if entry.is_gone:
            return self.tr("no longer in the document")
        return self.tr("file has changed") if entry.is_outdated else self.tr("has a problem")

    def _matches(self, entry: Entry) -> bool:
        if self._search and self._search not in f"{entry.name}\n{entry.file_name}\n{entry.alt_text}".casefold():
            return False
        if self._filter == "to save":
            return self._library.edit_of(entry) is not None
        return self._library.has_problem(entry) if self._filter == "problem" else self._filter in ("all", entry.state)

    def _refill(self) -> None:
        shown = [picture for picture, entry in self._library.entries.items() if self._matches(entry)]
        if shown == self.shown:
            return
        is_longer = shown[: len(self.shown)] == self.shown  # a reset would lose the screen reader's place
        if is_longer:
            self.beginInsertRows(_ROOT, len(self.shown), len(shown) - 1)
        else:
            self.beginResetModel()
        self.shown, self._rows = shown, {picture: row for row, picture in enumerate(shown)}
        if is_longer:
            self.endInsertRows()
        else:
            self.endResetModel()

    def _on_entry_changed(self, picture: int) -> None:
        if (row := self.row_of(picture)) is not None:
            self.dataChanged.emit(self.index(row), self.index(row), [_Role.DisplayRole])
        elif self._matches(self._library.entries[picture]):
            row = bisect(self.shown, picture)
            self.beginInsertRows(_ROOT, row, row)
            self.shown.insert(row, picture)
            self._rows = {each: place for place, each in enumerate(self.shown)}
            self.endInsertRows()
