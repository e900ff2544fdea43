"""Held keys, the wheel and slow jobs do nothing that the user has not seen."""

import json

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QApplication

from altsmith.errors import PictureError
from altsmith.workspace import file_jobs, other_jobs, picture_jobs
from gui.driver import files


def repeat(app, key):
    """What a held key sends after its first press."""
    held = QKeySequence(key)[0]
    QApplication.sendEvent(app.focus, QKeyEvent(QEvent.Type.KeyPress, held.key(), held.keyboardModifiers(), "", True))


def test_only_moves_repeat(start_held, drafted):
    app = start_held()
    app.press("Alt+L")
    for key in "Ctrl+Return", "Ctrl+W", "Del", "Ctrl+D", "Ctrl+Shift+B":
        repeat(app, key)
    app.press("Alt+A", "Tab")
    repeat(app, "Return")  # on the Approve button
    assert (app.states, app.writing.batch.is_running) == (["draft"] * 3, False)
    repeat(app, "Ctrl+PgDown")
    assert app.library.front_id == 2


def test_the_wheel_changes_only_a_focused_control(start_held, workspace):
    app = start_held()
    app.press("Alt+M", "Alt+V")
    more, before = app.styling.more, workspace.settings.current.style

    def scroll(control):
        still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(control, QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, 120), *still))

    for control in app.styling.preset, app.styling.detail.slider, more.nouns, more.cap:
        scroll(control)
        assert control.focusPolicy() == Qt.FocusPolicy.StrongFocus
    assert workspace.settings.current.style == before
    scroll(app.focus)
    assert workspace.settings.current.style.words > before.words


@pytest.mark.parametrize(("meanwhile", "front"), [([], 3), (["X"], 1), (["Ctrl+PgDown"], 2)])
def test_opened_pictures_take_the_front_only_if_the_user_waited(start_held, chores, drafted, meanwhile, front):
    app = start_held()
    app.drop(files(drafted[2]))
    app.press(*meanwhile)
    chores.run(file_jobs.find)
    app.hear("Opened 1 picture" if meanwhile else "3 of 3")
    assert app.library.front_id == front


def test_the_filter_follows_changes_of_state(start_held, chores, drafted, workspace, tmp_path):
    for picture in 1, 3:
        workspace.texts.set_mark(picture, "approved")
    app = start_held()
    app.writing.pictures.filter.choose("approved")
    app.type("!")
    app.library.set_mark(2, "approved")
    assert (app.writing.rows.shown, app.library.front_id) == ([1, 2, 3], 1)
    app.choose_file(lambda: app.press("Ctrl+Shift+E"), tmp_path / "list.json")
    chores.run(other_jobs.export_list)
    exported = json.loads((tmp_path / "list.json").read_bytes())["pictures"]
    assert [row["file"] for row in exported] == [str(path) for path in drafted[1:]]
    app.commands.remove_shown.trigger()
    assert list(app.library.entries) == [1]


def test_a_failed_thumbnail_is_a_problem(start_held, chores, drafted):
    app = start_held()
    app.wait(lambda: chores.held(picture_jobs.read_pixels))
    chores.fail(picture_jobs.read_pixels, PictureError("damaged"))
    assert list(app.library.problems.values()) == ["damaged"]
