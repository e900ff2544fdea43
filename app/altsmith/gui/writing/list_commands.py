"""The commands that change or export the list as a whole."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from altsmith.gui import wording
from altsmith.gui.dialogs.questions import ask_where_to_save, confirm
from altsmith.gui.intake import Arrival
from altsmith.gui.services import Services
from altsmith.gui.timing import Turns
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.picture_list import PictureList
from altsmith.workspace import file_jobs, other_jobs, picture_jobs
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.file_jobs import Found
from altsmith.workspace.files import printable
from altsmith.workspace.other_jobs import ListFormat
from altsmith.workspace.place import Reading

_MOST_NAMED = 2


class ListCommands(QObject):
    arrived = Signal(int)
    """The first of the pictures that the user has just opened."""
    removed = Signal()
    files_added = Signal()
    """Some of them may not have been read yet."""

    def __init__(self, services: Services, library: Library, rows: PictureList, page: QWidget) -> None:
        super().__init__(page)
        self._services, self._library, self._rows, self._page = services, library, rows, page
        self._announcer = services.announcer
        self._removals: list[list[int]] = []
        self._turns = Turns(self)
        self._activity = 0
        library.front_moved.connect(self.note_activity)
        commands = services.commands
        commands.remove.triggered.connect(lambda: self._remove([library.front_id] if library.front_id else []))
        commands.remove_shown.triggered.connect(lambda: self._remove([entry.id for entry in rows.matching()]))
        commands.restore.triggered.connect(self._restore)
        commands.forget.triggered.connect(self._forget)
        commands.locate.triggered.connect(self._locate)
        commands.export_csv.triggered.connect(lambda: self._export("csv", self.tr("CSV tables (*.csv)")))
        commands.export_json.triggered.connect(lambda: self._export("json", self.tr("JSON files (*.json)")))

    def note_activity(self) -> None:
        """The user has typed or moved, so pictures that are still on their way must not take the front."""
        self._activity += 1

    def add(self, arrival: Arrival) -> None:
        activity = self._activity

        def present(first: int, count: int) -> None:
            is_awaited = self._activity == activity or self._library.front is None
            if count > 1 or not is_awaited:
                self._announcer.say(self.tr("Opened %n picture(s).", None, count))
            if is_awaited:
                before = self._activity
                self.arrived.emit(first)
                self._activity = before  # that move was not the user's

        if arrival.data is not None:
            folder = self._services.workspace.pictures.pasted_folder
            job = partial(picture_jobs.keep_pasted, data=arrival.data, folder=folder)
            self._services.chores.run(job, lambda path: present(self._library.add([path])[0].id, 1), must_finish=True)
            return
        found: dict[int, None] = {}

        def on_some(some: list[Found]) -> None:
            for _, group in groupby(some, type):  # in their order
                alike = list(group)
                if readings := [each for each in alike if isinstance(each, Reading)]:
                    found.update(dict.fromkeys(self._library.take(readings, relist=True)))
                else:
                    added = self._library.add(each for each in alike if isinstance(each, Path))
                    found.update(dict.fromkeys(entry.id for entry in added))

        def on_all(refused: list[str]) -> None:
            if first := next((picture for picture in found if picture in self._library.entries), None):
                present(first, len(found))
            self._say_unwritable(found)
            self.files_added.emit()
            if refused or not found:
                self._announcer.fail(wording.skipped(refused) if refused else self.tr("There are no pictures there."))

        self._services.chores.run(
            partial(file_jobs.find, paths=arrival.paths),
            lambda refused: self._turns.add(partial(on_all, refused)),
            progress=lambda some: self._turns.add(partial(on_some, some)),
        )

    def _say_unwritable(self, pictures: Iterable[int]) -> None:
        """Before the user spends time on a document, if none of it can be saved."""
        reasons: dict[Path, dict[str | None, None]] = defaultdict(dict)
        for entry in filter(None, map(self._library.entries.get, pictures)):
            if entry.place and entry.in_document:
                reasons[entry.path][entry.place.unwritable] = None
        said = self.tr("{name} cannot be written: {reason}")
        closed = [said.format(name=path.name, reason=next(iter(why))) for path, why in reasons.items() if all(why)]
        for message in closed[:_MOST_NAMED]:
            self._announcer.say(wording.sentence(message))

    def _remove(self, pictures: list[int]) -> None:
        if not pictures:
            self._announcer.say(self.tr("There is nothing to remove."))
            return
        self._removals.append(pictures)
        gone = set(pictures)
        left = [each for each in self._rows.shown if each not in gone] or sorted(self._library.entries.keys() - gone)
        following = next((picture for picture in left if picture > pictures[0]), left[-1] if left else None)
        self._library.remove(pictures, new_front=following)
        self._announcer.say(self.tr("Removed %n picture(s) from the list.", None, len(pictures)))
        self.removed.emit()

    def _restore(self) -> None:
        if self._removals and (restored := self._library.restore(self._removals.pop())):
            self._announcer.say(self.tr("Brought back %n picture(s).", None, len(restored)))
            self.arrived.emit(restored[0].id)
        else:
            self._announcer.say(self.tr("Nothing to bring back. Opening a removed picture brings back its text."))

    def _forget(self) -> None:
        question = self.tr(
            "Delete the texts of all the pictures removed from the list, and the copies of those that were pasted? "
            "This cannot be undone. Your own files are not touched."
        )
        if confirm(self._page, question, self.tr("&Forget")):
            self._removals.clear()
            count = self._services.workspace.pictures.forget_removed()
            self._announcer.say(self.tr("Forgot %n picture(s).", None, count))

    def _locate(self) -> None:
        if (front := self._library.front) is None:
            self._announcer.say(self.tr("No picture is open."))
            return
        title = self.tr("Where Is {name}?").format(name=printable(front.path.name))
        if name := QFileDialog.getOpenFileName(self._page, title, printable(front.path.parent))[0]:
            new = Path(name).resolve()
            # Whatever else was in or under its folder has probably moved with it.
            guesses = {
                entry.path: new.parent / entry.path.relative_to(front.path.parent)
                for entry in self._library.entries.values()
                if entry.path.is_relative_to(front.path.parent)
            }
            job = partial(picture_jobs.find_moved, guesses=guesses)
            self._services.chores.run(job, lambda moved: self._relocate(moved | {front.path: new}))

    def _relocate(self, moved: dict[Path, Path]) -> None:
        refused, count = [], 0
        for old, new in moved.items():
            try:
                count += self._library.relocate(old, new)
            except WorkspaceError as error:
                refused.append(str(error))
        self._library.bring_to_front(self._library.front_id or next(iter(self._library.entries), None))
        self._announcer.say(self.tr("Found %n moved picture(s).", None, count))
        if refused:
            self._announcer.fail(wording.skipped(refused))

    def _export(self, list_format: ListFormat, kinds: str) -> None:
        entries = self._rows.matching()
        if not entries:
            self._announcer.say(self.tr("There are no pictures to export."))
            return
        folder = entries[0].path.parent
        if folder == self._services.workspace.pictures.pasted_folder:
            folder = Path.home()
        if path := ask_where_to_save(self._page, self.tr("Export the List"), folder / f"alt-text.{list_format}", kinds):
            done = self.tr("Exported %n picture(s) to {name}.", None, len(entries)).format(name=path.name)
            job = partial(other_jobs.export_list, path=path, entries=entries, list_format=list_format)
            self._services.chores.run(job, lambda _: self._announcer.say(done), must_finish=True)
