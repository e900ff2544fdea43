"""The window: its menus, and which of its three pages is showing."""

import os
from dataclasses import replace

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedLayout, QWidget

from altsmith.gui.contrast import outline_if_needed
from altsmith.gui.describer import ModelState
from altsmith.gui.dialogs.help import show_about, show_keys, show_messages
from altsmith.gui.dialogs.settings import SettingsDialog
from altsmith.gui.handover import ACTIVATION_TOKEN, Request
from altsmith.gui.intake import Arrival, Intake, offers_picture
from altsmith.gui.listening_page import ListeningPage
from altsmith.gui.quitting import QuitGuard
from altsmith.gui.services import Services
from altsmith.gui.setup_page import SetupPage
from altsmith.gui.status_line import StatusLine
from altsmith.gui.timing import delayed
from altsmith.gui.widgets.text import TextBox
from altsmith.gui.writing.page import WritingPage
from altsmith.workspace.worker import Worker
from altsmith.workspace.workspace import Workspace

_ACTIVATION_MS = 500


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, *, model_worker: Worker, chore_worker: Worker) -> None:
        super().__init__()
        self.setWindowTitle("Altsmith")  # it never changes, since screen readers speak each change
        self.setAcceptDrops(True)
        workspace.wait_only_briefly()
        self.services = Services(workspace, model_worker, chore_worker, self)
        self.intake = Intake(self.services, self)
        self.writing = WritingPage(self.services)
        self.listening = ListeningPage(self.services)
        self.setup = SetupPage(self.services)
        self.status = StatusLine(self.services)
        self._quit_guard = QuitGuard(self.services, self.writing.library.unsaved, self)
        middle = QWidget()
        self.setCentralWidget(middle)
        self._pages = QStackedLayout(middle)  # Orca would call a QStackedWidget a "layered pane"
        for page in self.writing, self.listening, self.setup:
            self._pages.addWidget(page)
        self.setStatusBar(self.status)
        self.menuBar().setAccessibleName(self.tr("Menus"))
        for menu in self.services.commands.menus:
            self.menuBar().addMenu(menu)
        # Wayland shows the clipboard only to the active window, so a paste waits a little for that.
        self._paste_when_active = delayed(self, _ACTIVATION_MS, self.intake.paste)
        outline_if_needed(self)
        self._connect()
        self._restore()
        self.services.describer.load()

    @property
    def page(self) -> WritingPage | ListeningPage | SetupPage:
        page = self._pages.currentWidget()
        assert isinstance(page, WritingPage | ListeningPage | SetupPage)
        return page

    def take(self, request: Request) -> None:
        """Come to the front and do what a command line asked."""
        if request.clipboard and not self._mode.isChecked():
            self._mode.setChecked(True)  # for now: a writer's next start is in writing mode again
            self._show_mode()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        if request.activation_token:
            os.environ[ACTIVATION_TOKEN] = request.activation_token
        self.activateWindow()
        if request.paths:
            self._on_arrival(Arrival(request.paths))
        if request.clipboard:
            self._paste_when_active.start(0 if self.isActiveWindow() else _ACTIVATION_MS)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self._paste_when_active.isActive():
            self._paste_when_active.start(50)
        elif event.type() == QEvent.Type.WindowActivate:
            self.writing.follower.check_front()  # the user may be back from editing it
        elif event.type() == QEvent.Type.ApplicationPaletteChange:
            outline_if_needed(self)
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if offers_picture(event.mimeData()):
            _accept_as_copy(event)

    def dragMoveEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        self.intake.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._quit_guard.allows_quitting():
            event.ignore()
            return
        self.services.model_operations.close()
        self.services.chores.close()
        settings = self.services.workspace.settings
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        settings.save_if_possible(replace(settings.current, geometry=geometry))

    def _connect(self) -> None:
        services, commands = self.services, self.services.commands
        self._mode = commands.listening_mode
        self._mode.triggered.connect(self._on_mode_chosen)
        self.intake.arrived.connect(self._on_arrival)
        self.intake.refused.connect(self._on_refusal)
        for box in self.findChildren(TextBox):
            box.picture_pasted.connect(self.intake.paste)
        self.setup.left.connect(self._show_mode)
        services.describer.state_changed.connect(self._on_model_state)
        commands.install.triggered.connect(lambda: self._show(self.setup))
        commands.settings.triggered.connect(lambda: SettingsDialog(services, self).open())
        commands.keys.triggered.connect(lambda: show_keys(commands, self))
        commands.messages.triggered.connect(lambda: show_messages(services.announcer, self))
        commands.about.triggered.connect(lambda: show_about(services.describer, self))
        commands.quit.triggered.connect(self.close)

    def _restore(self) -> None:
        settings = self.services.workspace.settings.current
        if not self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode())):
            line = self.fontMetrics().height()
            self.resize(QSize(84 * line, 50 * line).boundedTo(self.screen().availableSize() - QSize(16, 48)))
        self._mode.setChecked(settings.listening)
        self._show_mode()

    def _on_arrival(self, arrival: Arrival) -> None:
        (self.listening if self._mode.isChecked() else self.writing).take(arrival)

    def _on_refusal(self) -> None:
        if self._mode.isChecked():
            self.listening.clear()

    def _on_mode_chosen(self, listening: bool) -> None:
        settings = self.services.workspace.settings
        settings.save_if_possible(replace(settings.current, listening=listening))
        self._show_mode()
        self.services.announcer.say(self.tr("Listening mode.") if listening else self.tr("Writing mode."))
        if listening:
            self.listening.start_from(*self.writing.shown_entries())

    def _on_model_state(self) -> None:
        describer = self.services.describer
        if describer.state is ModelState.ABSENT:
            self._show(self.setup)
        elif describer.state is ModelState.BROKEN:
            advice = self.tr("The model did not load. {error}").format(error=describer.error)
            self.services.announcer.fail(advice)
            QApplication.alert(self)

    def _show_mode(self) -> None:
        self._show(self.listening if self._mode.isChecked() else self.writing)

    def _show(self, page: WritingPage | ListeningPage | SetupPage) -> None:
        self._pages.setCurrentWidget(page)
        self.services.commands.for_writing.setVisible(page is self.writing)
        self.services.commands.for_listening.setVisible(page is self.listening)
        self.writing.set_in_use(not self._mode.isChecked())
        if not self._mode.isChecked():
            self.listening.stop()
        page.take_focus()


def _accept_as_copy(event: QDropEvent) -> None:
    """Accepting a move would tell the other app to delete the user's file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
