"""Starts the window, or hands the request to the one that is running."""

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QMessageLogContext, QtMsgType, QTranslator, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from altsmith.gui.handover import ACTIVATION_TOKEN, Handover, Request
from altsmith.gui.launches import accept_launches
from altsmith.paths import RESOURCES, home


def run(paths: Sequence[Path], *, clipboard: bool = False) -> int:
    request = Request(tuple(path.absolute() for path in paths), clipboard, os.environ.get(ACTIVATION_TOKEN, ""))
    application = _connect_to_display()
    handover = Handover(home())
    if handover.pass_on(request):
        return 0

    from altsmith.gui.session import run_session  # a copy that only hands over is quicker without it

    set_up(application)
    accept_launches(application, handover)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not notice Ctrl+C, and all work is already saved
    try:
        return run_session(request, handover)
    finally:
        handover.close()


def _connect_to_display() -> QApplication:
    """Qt aborts the process if it cannot. Its last message is the only chance to end in a better way."""

    def on_message(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            advice = "cannot open a window: there is no usable display. `altsmith describe PICTURE` needs none."
            print(f"altsmith: {advice}", file=sys.stderr, flush=True)
            os._exit(1)
        print(message, file=sys.stderr)

    qInstallMessageHandler(on_message)
    try:
        return QApplication(sys.argv[:1])
    finally:
        qInstallMessageHandler(None)


def set_up(application: QApplication) -> None:
    application.setApplicationName("Altsmith")
    application.setDesktopFileName("altsmith")
    application.setWindowIcon(QIcon(str(RESOURCES / "altsmith.svg")))
    # The last one installed is asked first. English comes first because it holds the source's plural forms.
    for locale, name, folder in [
        (QLocale(QLocale.Language.English), "altsmith", str(RESOURCES / "translations")),
        (QLocale(), "qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        (QLocale(), "altsmith", str(RESOURCES / "translations")),
    ]:
        translator = QTranslator(application)
        if translator.load(locale, name, "_", folder):
            application.installTranslator(translator)
