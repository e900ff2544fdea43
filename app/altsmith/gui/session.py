"""One run of the window, from opening the workspace to closing it."""

import sys
import traceback
from contextlib import closing
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QApplication

from altsmith.errors import AltsmithError
from altsmith.gui.dialogs.questions import confirm, refuse
from altsmith.gui.handover import Handover, Request
from altsmith.gui.window import MainWindow
from altsmith.paths import home
from altsmith.workspace.database import set_aside
from altsmith.workspace.errors import DamagedWorkspaceError, WorkspaceError
from altsmith.workspace.worker import Worker
from altsmith.workspace.workspace import Workspace


def run_session(request: Request, handover: Handover) -> int:
    try:
        workspace = open_workspace(home())
    except WorkspaceError as error:
        print(f"altsmith: {error}", file=sys.stderr)
        refuse(str(error))
        return 1
    with closing(workspace), closing(Worker()) as model_worker, closing(Worker(jobs_at_once=3)) as chore_worker:
        window = MainWindow(workspace, model_worker=model_worker, chore_worker=chore_worker)

        def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
            """Qt hands every exception in a slot to this hook: above all, a save that a full disk refused."""
            if not isinstance(error, AltsmithError):
                traceback.print_exception(error)
            window.services.announcer.fail(error)

        sys.excepthook = report
        handover.requested.connect(window.take)
        window.take(request)
        return QApplication.exec()


def open_workspace(folder: Path) -> Workspace:
    try:
        return Workspace(folder)
    except DamagedWorkspaceError as error:
        question = QCoreApplication.translate(
            "session", "{error}. Start a new one? The damaged file will be kept in the same folder."
        )
        if not confirm(None, question.format(error=error), QCoreApplication.translate("session", "Start a &New One")):
            raise
    set_aside(folder)
    return Workspace(folder)
