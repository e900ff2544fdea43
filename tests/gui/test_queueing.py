"""The order of the model's work, and what happens when it is interrupted."""

import pytest

from altsmith.workspace import model_jobs
from altsmith.workspace.worker import WorkerDiedError


def finish(app, model, count):
    for _ in range(count):
        app.wait(lambda: model.is_asked)
        model.finish()


def texts(app):
    return [entry.alt_text for entry in app.library.entries.values()]


@pytest.mark.parametrize("fault", ["save", "worker"])
def test_a_batch_that_cannot_go_on_pauses_and_keeps_its_queue(start_held, model, drafted, workspace, write_lock, fault):
    app = start_held()
    app.press("Ctrl+Shift+B")
    if fault == "save":
        with write_lock():
            model.finish()
    else:
        model.fail(model_jobs.describe, WorkerDiedError("stopped"))
    app.hear("has paused")
    assert (app.writing.batch.is_running, len(workspace.batch)) == (False, 3)
    app.press("Ctrl+B")
    finish(app, model, 3)
    app.hear("Finished: 3 pictures described")


def test_removed_pictures_do_not_count_as_described(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+Shift+B")
    model.finish()
    app.commands.remove_shown.trigger()
    app.hear("Finished: 1 picture described")
    assert not model.is_asked


def test_redraft_all_takes_the_new_style_and_spares_the_users_text(start_held, model, drafted, workspace):
    workspace.texts.set_mark(1, "decorative")
    workspace.texts.set_alt_text(2, "Mine", typed=True)
    app = start_held()
    app.press("Ctrl+Shift+B", "Alt+V", "PgUp", "Ctrl+Shift+B")
    finish(app, model, 1)
    app.hear("Finished: 1 picture described")
    assert texts(app) == ["A balloon.", "Mine", "lighthouse in 15."]


@pytest.mark.parametrize("keys", [("Ctrl+R", "Ctrl+Shift+R"), ("Ctrl+Shift+R", "Ctrl+R")])
def test_a_long_draft_and_an_alt_draft_both_arrive(start_held, model, drafted, keys):
    app = start_held()
    app.press(*keys)
    finish(app, model, 2)
    assert (app.library.front.alt_text, app.library.front.long_description) == ("balloon in 5.", "balloon in 70.")


def test_a_long_draft_outlasts_a_move(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+Shift+R", "Ctrl+PgDown")
    finish(app, model, 1)
    app.hear("balloon.png has a long description")
    assert [entry.long_description for entry in app.library.entries.values()] == ["balloon in 70.", "", ""]
