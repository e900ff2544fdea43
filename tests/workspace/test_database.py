import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import astuple, replace
from pathlib import Path

import pytest

from altsmith.engine.results import Candidate, Doubt
from altsmith.style import Style
from altsmith.workspace.database import FILE_NAME, FORMAT_VERSION, Database, set_aside
from altsmith.workspace.entry import Entry
from altsmith.workspace.errors import DamagedWorkspaceError, NewerFormatError, WorkspaceError
from altsmith.workspace.settings import Settings
from altsmith.workspace.workspace import Workspace

WRITER = """
import sys
from pathlib import Path
from altsmith.workspace.workspace import Workspace
home, name, count = sys.argv[1:]
print("ready", flush=True)
sys.stdin.readline()
workspace = Workspace(Path(home))
store, texts = workspace.pictures, workspace.texts
for n in range(int(count)):
    shared, own = store.add([Path(home, "shared.png"), Path(home, f"{name}{n}.png")])
    texts.set_alt_text(own.id, f"{name}{n}", typed=True)
    texts.set_alt_text(shared.id, name, typed=True) if name == "a" else texts.set_long_description(shared.id, name)
    print(n, flush=True)
"""


def start_writers(home, names, count):
    command = [sys.executable, "-c", WRITER, str(home)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen([*command, name, str(count)], **pipes) for name in names]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:  # together, so that they race to make the file
        print(file=writer.stdin, flush=True)
    return writers


def run_sql(home, script):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        connection.executescript(script)


def test_format_1_opens(home):
    run_sql(home, Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    dismissed = frozenset({"person-guess:man", "too-long:"})
    with closing(Workspace(home)) as workspace:
        assert workspace.pictures.entries() == [
            Entry(
                1, home / "/site/café.png", "A café.", True, "Ten tables.", "approved", "ab12", None, dismissed, "ab12"
            ),
            Entry(2, home / "pasted" / "pasted-0123456789.png", "The picture is blank.", notice="blank"),
        ]
        assert workspace.pictures.entry(3).state == "decorative"
        assert workspace.drafts.candidates(1) == [
            Candidate("A cafe.", "backward", 0.5, 0.25, (Doubt("cafe", "unconfirmed"),))
        ]
        assert workspace.pictures.entry(4).state == "existing"
        assert astuple(workspace.pictures.entry(4).place) == (
            *(True, "2", 1, "/site", ("/pictures",), "address:a.png", "a.png", "line 3", "A pier.", True, False),
            *("Long.", "Figure 1"),
            *("Piers", "/", "Home", "Next", "en", True, "Figure 1", "remote", "signed", "no mark", "Old", False),
        )
        assert workspace.pictures.entry(4).doubts == (Doubt("pier", "unconfirmed"),)
        assert workspace.pictures.entry(4).mention == "Brighton"
        assert [workspace.drafts.seen_text(picture) for picture in (1, 4)] == [None, ["PIER", "Open"]]
        assert workspace.drafts.is_shortened(1, "A cafe.")
        assert workspace.fingerprints.is_same_picture("ab12", "ef56")
        assert workspace.places.last_save() == (1, {Path("/site/café.png"): "ef56"})
        assert workspace.batch.next() == (2, Style(words=9))
        assert workspace.presets.all() == {"House": Style(12, 0.7, 0.2, "ing", 4, 0.9, 250)}
        assert workspace.settings.current == Settings(
            "cpu", "fast", Path("/models/mine"), Style(words=30), True, 8, 2, "AAAA", "as-seen"
        )
        assert workspace.texts.bring_back_displaced(1)
        assert workspace.pictures.entry(1).alt_text == "Our café."
        assert workspace.pictures.entry(1).doubts == (Doubt("café", "unconfirmed"),)


def test_a_newer_format_is_refused_and_left_alone(home):
    Workspace(home).close()
    run_sql(home, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = (home / FILE_NAME).read_bytes()
    with pytest.raises(NewerFormatError, match="Update Altsmith"):
        Workspace(home)
    assert (home / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("damage", ["garbage", "cut short", "foreign"])
def test_a_damaged_workspace_is_named_and_can_be_set_aside(home, damage):
    file = home / FILE_NAME
    if damage == "foreign":
        run_sql(home, "CREATE TABLE recipes (name)")
    else:
        Workspace(home).close()
        file.write_bytes(b"not a database" * 99 if damage == "garbage" else file.read_bytes()[:6000])
    before = file.read_bytes()
    with pytest.raises(DamagedWorkspaceError, match=FILE_NAME):
        Workspace(home)
    assert set_aside(home).read_bytes() == before
    with closing(Workspace(home)) as workspace:
        assert workspace.pictures.entries() == []


def test_a_home_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(WorkspaceError, match="file"):
        Workspace(tmp_path / "file" / "home")


def test_copies_writing_at_once_lose_nothing(home):
    for writer in start_writers(home, "abc", 60):
        writer.communicate(timeout=120)
        assert writer.returncode == 0
    with closing(Workspace(home)) as workspace:
        shared, *others = workspace.pictures.entries()
    assert shared.alt_text == "a"
    assert shared.long_description in ("b", "c")
    assert len(others) == 180
    assert all(entry.alt_text == entry.path.stem for entry in others)


def test_a_kill_loses_no_finished_edit(home):
    [writer] = start_writers(home, "a", 10**6)
    for _ in range(50):
        writer.stdout.readline()
    writer.kill()
    writer.communicate()
    with closing(Workspace(home)) as workspace:
        assert {entry.alt_text for entry in workspace.pictures.entries()} >= {f"a{n}" for n in range(50)}


def test_two_copies_keep_each_others_settings(home, workspace):
    with closing(Workspace(home)) as other:
        other.settings.save(replace(other.settings.current, effort="thorough", model=home))
        other.settings.save(replace(other.settings.current, model=None))
    workspace.settings.save(replace(workspace.settings.current, style=Style(words=9, tense="be")))
    with closing(Workspace(home)) as reopened:
        assert reopened.settings.current == Settings(effort="thorough", style=Style(words=9, tense="be"))


def test_unknown_and_unusable_settings_give_the_defaults(home):
    Workspace(home).close()
    rows = """('theme', '"dark"'), ('device', '"npu"'), ('style', '{"words": 0}'), ('front', '[]'), ('effort', '{')"""
    run_sql(home, f"INSERT INTO settings VALUES {rows}")
    with closing(Workspace(home)) as workspace:
        assert workspace.settings.current == Settings()


def test_a_window_waits_for_a_held_lock_once_and_briefly(home):
    with closing(Database(home)) as database, closing(Database(home)) as other:
        database.wait_only_briefly()
        with other.writing(), pytest.raises(WorkspaceError, match="locked"):
            database.write("DELETE FROM batch")
        assert database.read("PRAGMA busy_timeout") == [(0,)]
        database.write("DELETE FROM batch")
        assert database.read("PRAGMA busy_timeout") == [(250,)]
