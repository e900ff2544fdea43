import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from altsmith.gui.handover import Handover, Request
from altsmith.workspace.database import FILE_NAME


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_the_command_line(home):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["QT_QPA_PLATFORM"] = "xcb"
    run = subprocess.run([sys.executable, "-m", "altsmith"], env=environment, capture_output=True, text=True)
    assert run.returncode == 1
    assert "altsmith describe" in run.stderr


@pytest.mark.parametrize("content", [b"", b"\0garbage"])
def test_a_damaged_lock_is_replaced(application, home, content):
    (home / "window.lock").write_bytes(content)
    with closing(Handover(home)) as handover:
        assert not handover.pass_on(Request())
        assert (home / "window.address").exists()


def test_a_living_copy_keeps_its_lock(application, home, monkeypatch):
    with closing(Handover(home)) as first, closing(Handover(home)) as second:
        first.pass_on(Request())
        address, answers = (home / "window.address").read_text(), iter([False, True])
        monkeypatch.setattr(second, "_send", lambda _: next(answers))
        assert second.pass_on(Request())
        assert (home / "window.address").read_text() == address


@pytest.mark.parametrize("bad", ["{", '{"words": 500}', '[{"text": 1}]'])
def test_unusable_rows_do_not_stop_the_window(start_held, model, drafted, home, bad):
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as connection:
        connection.execute("INSERT INTO presets VALUES ('Bad', ?), ('Good', '{}')", [bad])
        connection.execute("INSERT INTO batch VALUES (2, ?)", [bad])
        connection.execute("UPDATE pictures SET candidates = ?", [bad])
    app = start_held()
    assert (list(app.services.workspace.presets.all()), app.writing.candidates.count()) == (["Good"], 0)
    app.wait(lambda: model.is_asked)
    model.finish()
    app.hear("Finished: 1 picture described")


def test_an_unreadable_limits_file_can_be_replaced_in_its_dialog(start_held, workspace):
    workspace.limits.file.write_text('[limits]\n"é" = 100', encoding="utf-16")
    app = start_held()
    app.commands.edit_limits.trigger()
    dialog = app.dialog()
    assert "not UTF-8" in dialog.problem.text()
    dialog.accept()
    assert workspace.limits.read()
