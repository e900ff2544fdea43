"""Puts the three panes side by side, and joins the parts of writing mode."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from altsmith.gui.intake import Arrival
from altsmith.gui.services import Services
from altsmith.gui.widgets.layouts import ScrollingPane
from altsmith.gui.widgets.text import Label
from altsmith.gui.writing.batch import Batch
from altsmith.gui.writing.candidate_list import CandidateList
from altsmith.gui.writing.drafting import Drafting
from altsmith.gui.writing.editor_pane import EditorPane
from altsmith.gui.writing.file_follower import FileFollower
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.list_commands import ListCommands
from altsmith.gui.writing.list_pane import ListPane
from altsmith.gui.writing.mention_box import MentionBox
from altsmith.gui.writing.picture_list import PictureList
from altsmith.gui.writing.question_pane import QuestionPane
from altsmith.gui.writing.review import Review
from altsmith.gui.writing.saving import Saving
from altsmith.gui.writing.seen_text_box import SeenTextBox
from altsmith.gui.writing.style_pane import StylePane
from altsmith.gui.writing.style_state import StyleState
from altsmith.gui.writing.thumbnails import Thumbnails
from altsmith.workspace.entry import Entry
from altsmith.workspace.place import Source


class WritingPage(QSplitter):
    def __init__(self, services: Services) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._announcer = services.announcer
        self._listening_mode = services.commands.listening_mode
        self._is_divided = False
        self.library = library = Library(services.workspace, self)
        self._thumbnails = Thumbnails(services.chores, self)
        self.rows = PictureList(library, self._thumbnails)
        self.batch = Batch(services, library)
        self._drafting = Drafting(services, library)
        self._review = Review(services, library, self.rows)
        self._list_commands = ListCommands(services, library, self.rows, self)
        self.follower = FileFollower(services, library)
        self._saving = Saving(services, library, self.follower)
        style = StyleState(services.workspace.settings, self)

        self.pictures = ListPane(services, library, self.rows, self.batch)
        self.editor = EditorPane(services, library)
        self.styling = StylePane(services, library, style)
        self.mention = MentionBox(services, library)
        self.candidates = CandidateList(library)
        self.seen_text = SeenTextBox(services, library)
        self.question = QuestionPane(services, library)
        self._lay_out()

        style.changed.connect(self._drafting.redraft)
        style.changed.connect(self.editor.refresh)
        style.changed.connect(self.editor.checks.refresh_soon)
        style.changed.connect(self.question.box.cancel)
        self.mention.settled.connect(self._drafting.redraft)
        self.mention.settled.connect(self.question.box.cancel)
        self.question.box.textEdited.connect(self._list_commands.note_activity)
        self.mention.textEdited.connect(self._list_commands.note_activity)
        self._drafting.text_read.connect(self.seen_text.tell)
        self.batch.drafted.connect(self._drafting.announce)
        self.candidates.chosen.connect(self._review.use_candidate)
        library.file_changed.connect(self._on_file_changed)
        library.front_reread.connect(self._on_front_reread)
        library.document_back.connect(self._thumbnails.forget_failures)
        self._thumbnails.ready.connect(self.pictures.list.viewport().update)
        self._thumbnails.unreadable.connect(self._on_unreadable)
        for box in self.editor.alt_text, self.editor.long_description, self.styling.example:
            box.edited.connect(self._list_commands.note_activity)
        self.pictures.search.textEdited.connect(self._list_commands.note_activity)
        self._list_commands.arrived.connect(self._on_arrived)
        self._list_commands.removed.connect(self._on_removed)
        self._list_commands.files_added.connect(self.follower.catch_up)
        services.commands.go_candidates.triggered.connect(lambda: self.candidates.setFocus())
        services.commands.report.triggered.connect(self._report)

    def take(self, arrival: Arrival) -> None:
        self._list_commands.add(arrival)

    def take_focus(self) -> None:
        (self.editor.alt_text if self.library.front else self.pictures.open).setFocus()

    def set_in_use(self, is_in_use: bool) -> None:
        self._drafting.set_in_use(is_in_use)
        if not is_in_use:
            self.question.box.cancel()

    def shown_entries(self) -> tuple[list[Entry], int]:
        """With the place of the one in front."""
        front, row = self.library.front, self.rows.row_of(self.library.front_id)
        if front and row is None:  # the filter hides it
            return [front], 0
        return self.rows.entries(), row or 0

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._is_divided:
            self._is_divided = True
            self.setSizes([self.width() * percent // 100 for percent in (23, 45, 32)])

    def _lay_out(self) -> None:
        right = QWidget()
        column = QVBoxLayout(right)
        mention_row = QHBoxLayout()
        mention_row.addWidget(Label(self.tr("Mention")))
        mention_row.addWidget(self.mention, 1)
        column.addWidget(self.styling)
        column.addLayout(mention_row)
        column.addWidget(Label(self.tr("Candidates, best first"), bold=True))
        column.addWidget(self.candidates, 1)
        column.addWidget(self.seen_text, 1)
        column.addWidget(self.question)
        self.setChildrenCollapsible(False)
        for pane in self.pictures, self.editor, right:
            self.addWidget(ScrollingPane(pane))
        for place, stretch in enumerate((1, 3, 2)):
            self.setStretchFactor(place, stretch)
            self.handle(place).setAccessibleName(self.tr("Pane divider"))

    def _on_arrived(self, picture: int) -> None:
        if self.rows.row_of(picture) is None:
            self.pictures.show_everything()
        if self.library.front is None and self.pictures.open.hasFocus():
            self.editor.enter()  # first, since Orca does not speak a change of focus that follows a change of text
        self.library.bring_to_front(picture)
        self._review.introduce_front()

    def _on_removed(self) -> None:
        if self.library.front:
            self._review.introduce_front()
        else:
            self.take_focus()

    def _on_unreadable(self, source: Source, problem: str) -> None:
        for picture in [entry.id for entry in self.library.entries.values() if entry.source == source]:
            self.library.set_problem(picture, problem)

    def _on_front_reread(self) -> None:
        if not self._listening_mode.isChecked():
            self._announcer.turn_to(None)  # what is waiting tells of the old text
            self._on_removed()

    def _on_file_changed(self, picture: int) -> None:
        entry = self.library.entries[picture]
        self._thumbnails.forget(entry.source)
        if picture != self.library.front_id or self._listening_mode.isChecked():
            return
        self._announcer.turn_to(None)  # what is waiting describes the old file
        self._review.introduce_front()
        if entry.state == "missing" and not entry.is_outdated:
            self._announcer.say(self.tr("This file has changed, so it gets a new draft."), about=picture)
        if entry.state == "missing":
            self._drafting.redraft()

    def _report(self) -> None:
        editor = self.editor
        about_front = [f"{editor.name.text()}, {editor.state.text()}, {editor.counts.text()}."]
        about_front += editor.notice.text().splitlines()
        about_front += editor.problem.text().splitlines()
        about_front += [*self.styling.achieved.text().splitlines(), f"{self.pictures.tally.text()}."]
        said = about_front if self.library.front else [self.tr("No picture is open.")]
        said += [self.batch.summary()] if self.batch.is_running else []
        self._announcer.say(" ".join(said), about=self.library.front_id)
