from pathlib import Path

from PySide6.QtGui import QFileOpenEvent

from altsmith.gui.handover import Handover, Request
from altsmith.gui.launches import OpenedFiles


def test_files_that_finder_opens_together_make_one_request(application, home, qtbot):
    handover = Handover(home)
    application.installEventFilter(opened := OpenedFiles(handover))
    with qtbot.waitSignal(handover.requested) as signal:
        for name in "/photos/a.jpg", "/photos/b é.pdf":
            application.sendEvent(application, QFileOpenEvent(name))
    application.removeEventFilter(opened)
    assert signal.args == [Request((Path("/photos/a.jpg"), Path("/photos/b é.pdf")))]
