"""What every part of the window is given."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from altsmith.gui.announcer import Announcer
from altsmith.gui.commands import Commands
from altsmith.gui.describer import Describer, ModelState
from altsmith.gui.operations import Operations
from altsmith.workspace.worker import Worker
from altsmith.workspace.workspace import Workspace


class Services(QObject):
    def __init__(self, workspace: Workspace, model_worker: Worker, chore_worker: Worker, window: QWidget) -> None:
        super().__init__(window)
        self.workspace = workspace
        self.commands = Commands(window)
        self.announcer = Announcer(self)
        self.model_operations = Operations(model_worker, self.announcer.fail, self)
        self.chores = Operations(chore_worker, self.announcer.fail, self)
        """Everything slow that is not the model, so that it never waits behind a description."""
        self.describer = Describer(self.model_operations, workspace.settings, self)
        self.describer.left_the_gpu.connect(
            lambda cause: self.announcer.say(self.tr("Going on with the CPU, because {cause}").format(cause=cause))
        )

    def require_model(self) -> bool:
        """Whether a description will come. If not, the user is told why."""
        if self.describer.state is ModelState.ABSENT:
            self.announcer.fail(self.tr("The model is not installed. Choose Install the Model in the File menu."))
        elif self.describer.state is ModelState.BROKEN:
            self.describer.load()  # the cause may have passed; if not, it is announced again
        return self.describer.state is not ModelState.ABSENT
