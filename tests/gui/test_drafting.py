"""With the real model."""

import os
import subprocess
import sys

import psutil
from PySide6.QtWidgets import QApplication

from altsmith.gui.describer import ModelState
from altsmith.style import Style
from gui.driver import files


def is_describing(app):
    return app.services.describer.state is ModelState.READY and app.services.describer.order


def test_a_dropped_picture_is_drafted_and_a_slider_redrafts_it(start, pictures):
    app = start(model=True)
    app.drop(files(pictures[2]))
    first = app.hear_draft()
    assert app.editor.alt_text.text() == first
    assert app.writing.candidates.item(0).text().startswith(f"1. {first} ")
    assert app.focus is app.editor.alt_text

    app.press("Alt+V", "End")
    app.wait(lambda: is_describing(app))
    app.press("Home")
    assert app.services.describer.order is None  # the request for 120 words has gone
    app.press("PgUp", "PgUp")
    second = app.hear_draft()
    assert len(first.split()) < len(second.split()) < 60
    app.press("Ctrl+Z")
    assert app.editor.alt_text.text() == first


def test_an_example_lends_style_and_no_facts(start, drafted, workspace):
    workspace.pictures.remove([1, 2])
    app = start(model=True)
    QApplication.clipboard().setText("Mayor Okonkwo opens the Zanzibar velodrome on Tuesday morning.")
    app.press("Alt+X", "Ctrl+V")
    draft = app.hear_draft().lower()
    assert not any(fact in draft for fact in ("okonkwo", "zanzibar", "velodrome", "tuesday"))
    app.wait(lambda: f"asked 9, got {len(draft.split())}." in app.styling.achieved.text())


def test_draft_again_pressed_twice_is_one_job_and_the_long_description_is_separate(start, drafted, workspace):
    workspace.pictures.remove([1, 2])
    app = start(model=True)
    app.press("Ctrl+R")
    order = app.services.describer.order
    app.press("Ctrl+R")
    assert app.services.describer.order == order
    draft = app.hear_draft()
    app.press("Ctrl+Shift+R")
    long = app.hear_draft("Long description, to be checked")
    assert (app.editor.alt_text.text(), app.editor.long_description.text()) == (draft, long)


def test_describe_all_starts_in_front_skips_bad_files_and_keeps_peoples_text(start, pictures, workspace, tmp_path):
    (tmp_path / "damaged.png").write_bytes(b"\x89PNG\r\n\x1a\n broken")
    workspace.pictures.add([*pictures, tmp_path / "damaged.png", tmp_path / "mine.png", tmp_path / "rule.png"])
    workspace.texts.set_alt_text(5, "Mine", typed=True)
    workspace.texts.set_mark(6, "decorative")
    app, order = start(model=True), []
    app.library.drafted.connect(order.append)
    app.press("Ctrl+PgDown", "Ctrl+PgDown", "Ctrl+B")
    app.hear("Describing 4 pictures")
    app.hear(r"Described \d of 4, about \d+ \w+ left")
    app.hear("Finished: 3 pictures described. 1 skipped")
    assert list(dict.fromkeys(order)) == [3, 1, 2]
    assert app.states == ["draft", "draft", "draft", "missing", "draft", "decorative"]
    assert app.library.entries[5].alt_text == "Mine"
    assert app.library.problems.keys() & {1, 2, 3, 4} == {4}
    assert not app.writing.pictures.bar.isVisible()


def test_describe_all_can_be_stopped(start, pictures, workspace):
    workspace.pictures.add(pictures)
    workspace.texts.set_mark(1, "decorative")
    app = start(model=True)
    app.press("Ctrl+B")
    app.wait(lambda: is_describing(app))
    assert app.writing.pictures.bar.isVisible()
    app.press("Ctrl+B")
    app.hear("Stopped after")
    assert app.services.describer.is_idle
    assert len(workspace.batch) == 0


def test_after_a_kill_in_mid_batch_everything_is_there_and_the_batch_goes_on(
    start, pictures, workspace, installed_home, qtbot
):
    entries = workspace.pictures.add(pictures)
    workspace.texts.set_long_description(3, "Written before the kill.")
    workspace.batch.add([entry.id for entry in entries], Style(words=5))
    with subprocess.Popen([sys.executable, "-m", "altsmith"], env=os.environ) as running:
        try:
            qtbot.waitUntil(lambda: len(workspace.batch) < 3 or running.poll() is not None, timeout=180_000)
            psutil.Process(running.pid).suspend()  # or the batch might end while it is being looked at
            family = psutil.Process(running.pid).children(recursive=True)
            assert [connection for each in family for connection in each.net_connections()] == []
            assert psutil.Process(running.pid).net_connections() == []
        finally:
            running.kill()
    first, left = workspace.pictures.entry(1).alt_text, len(workspace.batch)
    assert first
    assert left

    app = start(model=True)
    app.hear(f"Carrying on with {left} picture")
    app.hear("Finished")
    assert app.states == ["draft"] * 3
    assert app.library.entries[1].alt_text == first
    assert app.library.entries[3].long_description == "Written before the kill."
