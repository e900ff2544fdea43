"""The left pane: the pictures, their filter, and "Describe all"."""

from collections import Counter

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QListView, QVBoxLayout, QWidget

from altsmith.gui import wording
from altsmith.gui.services import Services
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.controls import Choice, ProgressBar, command_button
from altsmith.gui.widgets.layouts import WrappingRow
from altsmith.gui.widgets.text import Label, LineEdit
from altsmith.gui.writing.batch import Batch
from altsmith.gui.writing.library import Library
from altsmith.gui.writing.picture_list import PictureList
from altsmith.workspace.entry import STATES


class ListPane(QWidget):
    def __init__(self, services: Services, library: Library, rows: PictureList, batch: Batch) -> None:
        super().__init__()
        self._announcer, self._library, self._rows, self._batch = services.announcer, library, rows, batch
        self._is_following = False
        commands = services.commands
        self.search, self.filter = LineEdit(self.tr("Search")), Choice(self.tr("Filter"))
        self.search.setPlaceholderText(self.tr("Search names and alt text"))
        self.filter.addItem(self.tr("All pictures"), "all")
        for state in STATES:
            self.filter.addItem(wording.state_name(state), state)
        self.filter.addItem(self.tr("To save"), "to save")
        self.filter.addItem(self.tr("With a problem"), "problem")
        self.list = self._make_list()
        self.tally, self.progress, self.bar = Label(wrap=True), Label(wrap=True), ProgressBar(self.tr("Describe all"))
        self.open = command_button(self.tr("Open…"), commands.open)
        self.describe_all = command_button("", commands.describe_all)
        self.save = command_button(self.tr("Save Files"), commands.save)

        layout = QVBoxLayout(self)
        filter_row = QHBoxLayout()
        filter_row.addWidget(self.filter.label)
        filter_row.addWidget(self.filter, 1)
        layout.addWidget(Label(self.tr("Pictures"), bold=True))
        layout.addWidget(self.search)
        layout.addLayout(filter_row)
        for widget in self.list, self.tally, self.bar, self.progress:
            layout.addWidget(widget)
        layout.addLayout(WrappingRow(self.open, self.describe_all, self.save))

        self._say_shown = delayed(self, 700, self._announce_shown)
        self._recount = delayed(self, 100, self._show_tally)
        self.search.textChanged.connect(self._apply_filter)
        self.search.returnPressed.connect(self.list.setFocus)
        self.filter.currentIndexChanged.connect(self._apply_filter)
        self.list.selectionModel().currentChanged.connect(self._on_row_chosen)
        self.list.activated.connect(commands.go_alt_text.trigger)
        delete = QShortcut(QKeySequence(Qt.Key.Key_Delete), self.list, context=Qt.ShortcutContext.WidgetShortcut)
        delete.setAutoRepeat(False)
        delete.activated.connect(commands.remove.trigger)
        commands.go_search.triggered.connect(lambda: self.search.setFocus(Qt.FocusReason.ShortcutFocusReason))
        commands.go_filter.triggered.connect(lambda: self.filter.setFocus())
        commands.go_list.triggered.connect(lambda: self.list.setFocus())
        for signal in library.front_moved, library.list_changed, rows.rowsInserted:
            signal.connect(self._follow_front)
        for signal in library.entry_changed, library.list_changed:
            signal.connect(lambda: self._recount.start())
        batch.progressed.connect(self._show_batch)
        self._follow_front()
        self._show_tally()
        self._show_batch()

    def show_everything(self) -> None:
        self.search.clear()
        self.filter.choose("all")
        self._say_shown.stop()

    def _make_list(self) -> QListView:
        view = QListView()
        view.setAccessibleName(self.tr("Pictures"))
        view.setModel(self._rows)
        view.setUniformItemSizes(True)
        view.setIconSize(QSize(1, 1) * max(48, 5 * self.fontMetrics().height() // 2))
        view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        view.setMinimumHeight(2 * view.iconSize().height())
        return view

    def _apply_filter(self) -> None:
        self._rows.show_only(self.filter.currentData(), self.search.text())
        self._follow_front()
        self._say_shown.start()

    def _announce_shown(self) -> None:
        self._announcer.say(self.tr("%n picture(s) shown.", None, len(self._rows.shown)))

    def _on_row_chosen(self, row: QModelIndex) -> None:
        if row.isValid() and not self._is_following:
            self._library.bring_to_front(self._rows.shown[row.row()])

    def _follow_front(self) -> None:
        row = self._rows.row_of(self._library.front_id)
        self._is_following = True
        self.list.setCurrentIndex(QModelIndex() if row is None else self._rows.index(row))
        self._is_following = False

    def _show_tally(self) -> None:
        states = Counter(entry.state for entry in self._library.entries.values())
        done = states["approved"] + states["decorative"]
        tally = self.tr("{done} of {count} done").format(done=done, count=states.total())
        if unwritten := sum(map(bool, map(self._library.edit_of, self._library.entries.values()))):
            tally = self.tr("{tally}, {count} to save").format(tally=tally, count=unwritten)
        self.tally.setText(tally)
        self.tally.setVisible(bool(states))

    def _show_batch(self) -> None:
        self.describe_all.setText(self.tr("Stop") if self._batch.is_running else self.tr("Describe All"))
        self.bar.show_value(self._batch.finished, max(self._batch.total, 1))
        self.progress.setText(self._batch.summary())
        for widget in self.bar, self.progress:
            widget.setVisible(self._batch.is_running)
