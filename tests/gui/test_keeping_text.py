"""Nothing that a person wrote or approved is lost, or passed off as true of another file."""

import shutil

import pytest

from altsmith.workspace import other_jobs, picture_jobs
from altsmith.workspace.errors import WorkspaceError
from gui.driver import files


@pytest.mark.parametrize("place", ["Alt+A", "Alt+C"])
def test_undo_brings_back_displaced_text_after_a_restart(start_held, drafted, place):
    app = start_held()
    app.type(" One")
    app.press("Ctrl+2")
    app.type(" Two")
    app.press("Ctrl+1")
    app.close()
    app = start_held()
    app.press(place, "Ctrl+Z")
    app.hear("Your earlier text: Another balloon here. Two")
    app.press("Ctrl+Z")
    assert (app.editor.alt_text.text(), app.library.front.typed) == ("A balloon. One", True)
    app.press("Ctrl+Z")
    assert app.library.front.alt_text == "Another balloon here. Two"


def test_an_approved_draft_counts_as_the_users_text(start_held, drafted):
    app = start_held()
    app.press("Ctrl+Shift+Return", "Ctrl+2", "Ctrl+PgDown", "Ctrl+PgUp", "Ctrl+Z")
    assert app.library.front.alt_text == "A balloon."


def test_undo_back_to_a_draft_leaves_it_the_models(start_held, drafted):
    app = start_held()
    app.type("!")
    app.press("Ctrl+Z")
    assert app.library.front.replaceable_text == "A balloon."


def test_approval_outlasts_decorative_pressed_twice(start_held, drafted):
    app = start_held()
    app.press("Ctrl+Shift+Return", "Ctrl+D", "Ctrl+R")
    app.hear("A decorative picture needs no draft")
    app.press("Ctrl+D")
    assert app.states[0] == "approved"


def test_a_late_result_never_overwrites_typing(start_held, model, pictures, workspace):
    workspace.pictures.add(pictures)
    app = start_held()
    app.wait(lambda: model.is_asked)
    app.type("My own words")
    model.finish()
    app.hear("Your text is kept")
    assert app.editor.alt_text.text() == workspace.pictures.entry(1).alt_text == "My own words"
    assert app.writing.candidates.count() == 1


def test_refused_text_is_held_and_saved_before_approval(start_held, drafted, workspace, write_lock):
    app = start_held()
    with write_lock():
        app.type(" Mine")
        app.press("Ctrl+Return")
        assert (app.library.front_id, app.states[0]) == (1, "draft")
        app.press("Ctrl+PgDown")
        app.hear("Error: Not saved")
        assert app.editor.problem.text().startswith("Not saved")
        assert "not saved" in app.writing.rows.spoken(app.library.entries[1])
        app.press("Ctrl+PgUp")
        assert app.editor.alt_text.text() == "A balloon. Mine"
    app.press("Ctrl+Return")
    stored = workspace.pictures.entry(1)
    assert (stored.alt_text, stored.state, app.editor.problem.text()) == ("A balloon. Mine", "approved", "")


def test_quitting_asks_about_unsaved_text_and_tries_again(start_held, drafted, workspace, write_lock):
    app = start_held()
    with write_lock():
        app.press("Alt+O")
        app.type("Mine")
        app.answer(app.window.close, lambda dialog: dialog.reject())
        assert app.window.isVisible()
    assert app.window.close()
    assert workspace.pictures.entry(1).long_description == "Mine"


def test_quitting_waits_for_an_export(start_held, chores, drafted, tmp_path):
    app = start_held()
    app.choose_file(lambda: app.press("Ctrl+E"), tmp_path / "list.csv")
    assert not app.window.close()
    chores.run(other_jobs.export_list)
    assert (tmp_path / "list.csv").exists()
    assert not app.window.isVisible()


def test_a_paste_that_fails_while_quitting_keeps_the_window_open(start_held, chores):
    app, offered = start_held(), files()
    offered.setData("image/png", b"data")
    app.drop(offered)
    assert not app.window.close()
    chores.fail(picture_jobs.keep_pasted, WorkspaceError("the disk is full"))
    app.hear("the disk is full")
    assert app.window.isVisible()


@pytest.mark.parametrize("met_by", ["preview", "model"])
def test_a_replaced_file_loses_approval_and_stays_flagged(start_held, model, chores, drafted, met_by):
    app = start_held()
    app.press("Ctrl+Shift+Return")
    shutil.copy(drafted[2], drafted[0])
    if met_by == "preview":
        chores.run(picture_jobs.read_preview)
    else:
        app.press("Ctrl+R")
        model.finish()
    app.hear("Check the text")
    app.close()

    app = start_held()
    assert (app.states[0], app.library.front.alt_text, app.library.front.typed) == ("draft", "A balloon.", True)
    assert "has changed" in app.editor.problem.text()
    app.writing.pictures.filter.choose("problem")
    assert app.writing.rows.shown == [1]
    app.press("Ctrl+Shift+Return")
    assert (app.states[0], app.editor.problem.text()) == ("approved", "")
