import re
import subprocess
import sys
from contextlib import closing

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from altsmith.gui.handover import Handover, Request
from gui.driver import files


def description(app):
    """Waits for the text, and for its announcement."""
    app.wait(app.listening.description.text)
    text = app.listening.description.text()
    assert app.services.announcer.history[-1] == text
    return text


def test_one_key_each_for_longer_shorter_repeat_copy_and_next(start, model, pictures, workspace):
    app = start(model_worker=model)
    app.press("Ctrl+L")
    app.drop(files(pictures[2], pictures[0]))
    app.hear("lighthouse.png, 1 of 2")
    app.wait(lambda: model.is_asked)
    model.finish()
    assert (short := description(app)) == "lighthouse in 4."
    app.press("L", "L")
    model.finish()
    assert description(app) == "lighthouse in 15."
    app.press("S", "S")
    assert description(app) == short
    app.press("S")
    app.hear("That is the shortest")
    app.press("C", "R")
    assert QApplication.clipboard().text() == description(app) == short
    app.press("N", "C")
    app.hear("no description yet")
    model.finish()
    assert description(app) == "balloon in 4."
    app.press("N")
    app.hear("last picture")
    assert app.focus is app.listening.description
    assert workspace.pictures.entries() == []
    assert workspace.settings.current.listening


def test_the_screen_is_captured_described_and_not_stored(start, home, qtbot):
    app, desktop = start(model=True), QWidget()
    qtbot.addWidget(desktop)
    app.press("Ctrl+L", "Ctrl+G")
    assert not app.window.isVisible()
    desktop.show()  # takes the focus from the hidden window, as a window manager would
    app.wait(app.listening.description.text)
    app.hear(re.escape(app.listening.description.text()))
    assert "captured picture" in app.listening.name.text()
    assert app.window.isVisible()
    assert not (home / "pasted").exists()


def test_a_second_launch_hands_the_clipboard_to_the_running_window(start, pictures, home, workspace):
    app = start(model=True)
    QApplication.clipboard().setImage(QImage(str(pictures[2])))
    with closing(Handover(home)) as handover:
        assert not handover.pass_on(Request())
        handover.requested.connect(app.window.take)
        with subprocess.Popen([sys.executable, "-m", "altsmith", "--clipboard"]) as second:
            try:
                app.wait(lambda: second.poll() is not None)
            finally:
                second.kill()
        assert second.returncode == 0
        assert description(app)
    assert app.window.page is app.listening
    assert not workspace.settings.current.listening


def test_a_second_launch_hands_over_paths_from_its_own_folder(start, pictures, home):
    app = start()
    with closing(Handover(home)) as handover:
        assert not handover.pass_on(Request())
        handover.requested.connect(app.window.take)
        with subprocess.Popen([sys.executable, "-m", "altsmith", "house.png"], cwd=pictures[0].parent) as second:
            try:
                app.hear("1 of 1, house.png")
            finally:
                second.kill()
    assert app.library.front.path == pictures[1]


def test_listening_keys_are_only_letters_in_writing_mode(start, drafted):
    app = start()
    app.press("Ctrl+L")
    app.hear("balloon.png, 1 of 3")
    app.hear("model is not installed")
    app.press("Ctrl+D", "Ctrl+L")
    app.type("lsrcnpd")
    assert (app.library.front.alt_text, app.states[0]) == ("A balloon.lsrcnpd", "draft")
