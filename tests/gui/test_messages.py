"""What reaches the screen reader."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from altsmith.engine.results import Device
from altsmith.gui.intake import Arrival
from altsmith.workspace import file_jobs


@pytest.mark.parametrize(("before", "move"), [(["Alt+L", "Ctrl+R"], "Down"), (["Ctrl+L"], "N")])
def test_a_waiting_description_is_not_spoken_for_the_next_picture(start_held, model, drafted, before, move):
    app = start_held()
    app.press(*before)
    model.finish()
    assert "balloon in" in app.window.status.message.text()
    app.press(move)
    assert "balloon" not in app.window.status.message.text()
    app.services.announcer.say("End.")
    app.hear("End")
    assert not any("balloon in" in speech for speech in app.spoken)


def test_leaving_the_gpu_is_said_once_with_the_cause(start_held, model, drafted):
    app, said = start_held(), []
    app.services.describer.device = Device("cuda")
    app.services.announcer.status_changed.connect(lambda message, _: said.append(message))
    for text in "A balloon.", "A red balloon.":
        app.press("Alt+L", "Ctrl+R")
        model.finish_with(text, device=Device("cpu", "its memory is used up"))
    assert [message for message in said if "CPU" in message] == ["Going on with the CPU, because its memory is used up"]
    assert app.window.status.model.text() == "Ready, on the CPU"


def test_errors_outlast_moves_and_progress_displaces_nothing(start_held, drafted):
    app = start_held()
    announcer = app.services.announcer
    announcer.fail("the disk is full")
    app.press("Ctrl+PgDown", "Ctrl+PgDown")
    for done in range(5):
        announcer.report_progress(f"Described {done}.")
    app.wait(lambda: app.spoken)
    assert app.spoken == ["Error: the disk is full. 3 of 3, lighthouse.png, Draft: A lighthouse. Described 4."]


def test_errors_wait_while_another_app_is_in_front(start_held):
    app = start_held()
    focused, announcer = app.focus, app.services.announcer
    focused.clearFocus()
    assert QApplication.focusWidget() is None
    for number in range(5):
        announcer.fail(str(number))
    announcer.say("Old.")
    announcer.say("New.")
    focused.setFocus()
    app.wait(lambda: app.spoken)
    assert app.spoken == ["Error: 0. Error: 1. Error: 2. 2 more errors: F2 lists them. New."]


@pytest.fixture
def listener(start_held, model, chores, drafted, workspace):
    """Has opened the lighthouse in listening mode, and heard it."""
    workspace.settings.save(replace(workspace.settings.current, listening=True))
    app = start_held()
    app.listening.take(Arrival((drafted[2],)))
    chores.run(file_jobs.find)
    model.finish()
    app.hear("lighthouse in 4")
    return app


def test_listening_goes_on_from_the_writers_picture(listener, model):
    listener.press("Ctrl+L", "Ctrl+PgDown", "Ctrl+L", "R")
    assert listener.listening.description.told == listener.listening.description.text() == ""
    model.finish()
    listener.hear("^house in 4")


@pytest.mark.parametrize("failure", ["open", "paste"])
def test_after_a_failure_there_is_nothing_to_repeat(listener, chores, tmp_path, failure):
    if failure == "open":
        listener.listening.take(Arrival((tmp_path / "gone.png",)))
        chores.run(file_jobs.find)
    else:
        listener.commands.paste.trigger()
    listener.hear("Error")
    listener.press("R")
    assert listener.services.announcer.history[-1].startswith("Open a picture")
