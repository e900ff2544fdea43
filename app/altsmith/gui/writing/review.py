"""The commands of a review: moving about, marking, choosing a candidate and copying."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QListView

from altsmith.engine.notices import SHORTENED
from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.picture_list import PictureList
from altsmith.workspace import snippets
from altsmith.workspace.doubts import without
from altsmith.workspace.entry import Entry, State
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.place import Place


class Review(QObject):
    def __init__(self, services: Services, library: Library, rows: PictureList) -> None:
        super().__init__(library)
        self._library, self._rows, self._announcer = library, rows, services.announcer
        commands = services.commands
        actions: dict[QAction, Callable[[Entry], None]] = {
            commands.next: partial(self._step, 1),
            commands.previous: partial(self._step, -1),
            commands.next_missing: partial(self._seek, "missing", self.tr("No other picture is without alt text.")),
            commands.next_draft: partial(self._seek, "draft", self.tr("There is no other draft.")),
            commands.approve: self._approve_and_go_on,
            commands.toggle_approval: self._toggle_approval,
            commands.decorative: self._toggle_decorative,
            commands.remove_doubts: self._remove_doubts,
            commands.copy_text: partial(self._copy, snippets.as_text, self.tr("Copied.")),
            commands.copy_html: partial(self._copy, snippets.as_html, self.tr("Copied as HTML.")),
            commands.copy_markdown: partial(self._copy, snippets.as_markdown, self.tr("Copied as Markdown.")),
            **{command: partial(self._use_candidate, rank) for rank, command in enumerate(commands.use_candidate)},
        }
        for command, action in actions.items():
            command.triggered.connect(partial(self._on_front, action))

    def use_candidate(self, rank: int) -> None:
        self._on_front(partial(self._use_candidate, rank))

    def go_to(self, picture: int) -> None:
        self._library.bring_to_front(picture)
        self.introduce_front()

    def introduce_front(self) -> None:
        focused, front = QApplication.focusWidget(), self._library.front
        row = self._rows.row_of(self._library.front_id)
        # In the list, the screen reader reads the new row by itself.
        if front and not (isinstance(focused, QListView) and focused.model() is self._rows and row is not None):
            place = (
                "" if row is None else self.tr("{row} of {count}, ").format(row=row + 1, count=len(self._rows.shown))
            )
            said = place + self._rows.spoken(front)
            self._announcer.say(wording.sentence(said), about=front.id)
        if front and front.state == "draft" and self._library.is_shortened(front.alt_text):
            self._announcer.say(SHORTENED, about=front.id)
        if front and front.is_outdated:
            self._announcer.say(wording.outdated(front), about=front.id)

    def _on_front(self, action: Callable[[Entry], None], *_: object) -> None:
        """Commands stay enabled and explain themselves, since a disabled one is only silence to a listener."""
        if (front := self._library.front) is None:
            self._announcer.say(self.tr("No picture is open."))
            return
        try:
            action(front)
        except WorkspaceError as error:
            self._announcer.fail(self.tr("Not saved: {reason}").format(reason=error))

    def _step(self, by: int, front: Entry) -> None:
        beyond = [picture for picture in self._rows.shown[::by] if (picture - front.id) * by > 0]
        if beyond:
            self.go_to(beyond[0])
        else:
            self._announcer.say(
                self.tr("This is the last picture.") if by > 0 else self.tr("This is the first picture."),
                about=front.id,
            )

    def _next_in(self, states: tuple[State, ...], front: Entry) -> int | None:
        """Among the pictures shown, going round to the top."""
        wanted = [
            entry.id
            for entry in self._rows.entries()
            if entry.state in states and entry.id != front.id and not entry.is_gone
        ]
        return next((picture for picture in wanted if picture > front.id), wanted[0] if wanted else None)

    def _seek(self, state: State, none_left: str, front: Entry) -> None:
        if picture := self._next_in((state,), front):
            self.go_to(picture)
        else:
            self._announcer.say(none_left + self._filter_note(), about=front.id)

    def _filter_note(self) -> str:
        hidden = len(self._library.entries) - len(self._rows.shown)
        return " " + self.tr("The filter hides %n picture(s).", None, hidden) if hidden else ""

    def _approve(self, front: Entry, *, about: int | None = None) -> bool:
        if front.state == "missing":
            self._announcer.say(self.tr("There is no alt text to approve."), about=front.id)
        elif front.state != "decorative":
            self._library.set_mark(front.id, "approved")
            found = wording.findings(self._library.findings(), with_reasons=False)
            said = self.tr("Approved, but note. {findings}").format(findings=found) if found else self.tr("Approved.")
            edit = self._library.edit_of(self._library.entries[front.id])
            if edit and edit.long_description and front.long_description != (front.place or Place()).long_description:
                said += " " + self.tr("Saving writes its long description too.")
            self._announcer.say(said, about=about)
        return front.state != "missing"

    def _approve_and_go_on(self, front: Entry) -> None:
        if not self._approve(front):
            return
        if picture := self._next_in(("missing", "draft", "existing"), front):
            self.go_to(picture)
        else:
            self._announcer.say(self.tr("That was the last one to review.") + self._filter_note())

    def _toggle_approval(self, front: Entry) -> None:
        if front.state == "approved":
            self._library.set_mark(front.id, None)
            self._announcer.say(self.tr("Approval withdrawn."), about=front.id)
        elif front.state == "decorative":
            self._announcer.say(self.tr("A decorative picture needs no approval."), about=front.id)
        else:
            self._approve(front, about=front.id)

    def _toggle_decorative(self, front: Entry) -> None:
        was_decorative = front.state == "decorative"
        self._library.set_mark(front.id, None if was_decorative else "decorative")
        self._announcer.say(
            self.tr("No longer decorative.") if was_decorative else self.tr("Decorative: its alt text will be empty."),
            about=front.id,
        )
        if not was_decorative and (reason := self._library.entries[front.id].refusal):
            self._announcer.say(self.tr("Cannot be written: {reason}").format(reason=reason), about=front.id)

    def _use_candidate(self, rank: int, front: Entry) -> None:
        candidates = self._library.candidates()
        if rank < len(candidates):
            self._library.use_candidate(front.id, chosen := candidates[rank])
            doubts = self._library.entries[front.id].standing_doubts
            text = wording.draft(chosen.text, doubts, is_shortened=self._library.is_shortened(chosen.text))
            self._announcer.say(self.tr("Using: {text}").format(text=text), about=front.id)
        else:
            self._announcer.say(self.tr("There is no candidate {rank}.").format(rank=rank + 1), about=front.id)

    def _remove_doubts(self, front: Entry) -> None:
        if doubts := front.standing_doubts:
            self._library.set_alt_text(front.id, text := without(front.alt_text, doubts), typed=True)
            self._announcer.say(self.tr("Now: {text}").format(text=text or self.tr("Empty.")), about=front.id)
        else:
            self._announcer.say(self.tr("No words are marked as unsure."), about=front.id)

    def _copy(self, written_as: Callable[[Entry], str], copied: str, front: Entry) -> None:
        if front.state != "missing" and (text := written_as(front)):
            QApplication.clipboard().setText(text)
            self._announcer.say(copied)
        else:
            self._announcer.say(self.tr("There is no alt text to copy."), about=front.id)
