import os
import shutil
import sys
from contextlib import closing

import pytest

from altsmith.engine.results import Candidate
from altsmith.style import Style
from altsmith.workspace.batch import Pace
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.model_jobs import Draft
from altsmith.workspace.workspace import Workspace

CANDIDATES = [Candidate("A red boat.", "forward", 0.5, 0.4), Candidate("Boat at sea.", "backward", 0.4, 0.3)]


@pytest.fixture
def store(workspace):
    return workspace.pictures


@pytest.fixture
def boat(store, tmp_path):
    return store.add([tmp_path / "boat.png"])[0].id


def draft(workspace, picture, asked_for=None):
    asked_for = asked_for or workspace.pictures.entry(picture)
    return workspace.drafts.save(
        picture, Draft(CANDIDATES[0].text, tuple(CANDIDATES), None, "f", 1.0), replaces=asked_for.replaceable_text
    )


def test_a_picture_goes_from_missing_to_draft_to_approved(workspace, store, boat):
    assert store.entry(boat).state == "missing"
    assert draft(workspace, boat)
    assert (store.entry(boat).state, store.entry(boat).alt_text) == ("draft", "A red boat.")
    assert workspace.drafts.candidates(boat) == CANDIDATES
    workspace.texts.set_mark(boat, "approved")
    assert store.entry(boat).state == "approved"


def test_editing_withdraws_approval_and_blank_text_is_missing(workspace, store, boat):
    workspace.texts.set_mark(boat, "approved")
    workspace.texts.set_alt_text(boat, "Mine", typed=True)
    assert store.entry(boat).state == "draft"
    workspace.texts.set_alt_text(boat, " \n", typed=True)
    assert store.entry(boat).state == "missing"


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda workspace, boat: workspace.texts.set_alt_text(boat, "Mine", typed=True),
        lambda workspace, boat: workspace.texts.set_alt_text(boat, "A candidate I chose.", typed=False),
        lambda workspace, boat: workspace.texts.set_mark(boat, "decorative"),
    ],
)
def test_a_late_draft_changes_nothing_but_the_candidates(workspace, store, boat, meanwhile):
    asked_for = store.entry(boat)
    meanwhile(workspace, boat)
    before = store.entry(boat)
    assert not draft(workspace, boat, asked_for)
    assert (store.entry(boat).alt_text, store.entry(boat).state) == (before.alt_text, before.state)
    assert workspace.drafts.candidates(boat) == CANDIDATES


def test_a_new_draft_replaces_only_the_models_own_words(workspace, boat):
    workspace.texts.set_alt_text(boat, "An older draft.", typed=False)
    assert draft(workspace, boat)
    workspace.texts.set_alt_text(boat, "Mine", typed=True)
    assert not draft(workspace, boat)


def test_adding_again_or_after_removal_finds_the_same_text(workspace, store, boat, tmp_path):
    workspace.texts.set_alt_text(boat, "Mine", typed=True)
    store.remove([boat])
    assert store.entries() == []
    store.add([tmp_path / "boat.png", tmp_path / "boat.png", tmp_path / "boat.jpg"])
    assert [(entry.path.name, entry.alt_text) for entry in store.entries()] == [("boat.png", "Mine"), ("boat.jpg", "")]


def test_forgetting_deletes_pasted_copies_and_never_the_users_files(store, tmp_path):
    store.pasted_folder.mkdir()
    own, pasted, kept = tmp_path / "own.png", store.pasted_folder / "a.png", store.pasted_folder / "b.png"
    for file in own, pasted, kept:
        file.touch()
    store.remove(entry.id for entry in store.add([own, pasted, kept])[:2])
    assert store.forget_removed() == 2
    assert (own.exists(), pasted.exists(), kept.exists()) == (True, False, True)


def test_pasted_pictures_follow_a_moved_home(tmp_path):
    with closing(Workspace(tmp_path / "old")) as workspace:
        workspace.pictures.add([workspace.pictures.pasted_folder / "a.png"])
    shutil.move(tmp_path / "old", tmp_path / "new")
    with closing(Workspace(tmp_path / "new")) as workspace:
        assert workspace.pictures.entries()[0].path == tmp_path / "new" / "pasted" / "a.png"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are Unicode")
def test_a_file_name_need_not_be_unicode(store, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.png")
    store.add([path])
    assert store.entries()[0].path == path


def test_relocating_displaces_a_draft_but_not_a_persons_text(workspace, store, boat, tmp_path):
    drafted, written = store.add([tmp_path / "drafted.png", tmp_path / "written.png"])
    draft(workspace, drafted.id)
    workspace.texts.set_alt_text(written.id, "Mine", typed=True)
    with pytest.raises(WorkspaceError, match="text of its own"):
        store.relocate(tmp_path / "boat.png", written.path)
    assert store.relocate(tmp_path / "boat.png", drafted.path) == [drafted.id]
    assert [(entry.id, entry.path) for entry in store.entries()] == [(boat, drafted.path), (written.id, written.path)]


def test_candidates_go_when_the_file_changes(workspace, boat):
    draft(workspace, boat)
    workspace.fingerprints.set_fingerprint(boat, "f")
    assert workspace.drafts.candidates(boat) == CANDIDATES
    workspace.fingerprints.set_fingerprint(boat, "another")
    assert workspace.drafts.candidates(boat) == []


def test_the_queue_starts_at_the_front_and_goes_round(workspace, store, tmp_path):
    ids = [entry.id for entry in store.add(tmp_path / f"{n}.png" for n in range(5))]
    workspace.batch.add(ids, Style(words=7))
    store.remove([ids[4]])
    order = []
    while queued := workspace.batch.next(ids[2]):
        assert queued[1] == Style(words=7)
        order.append(queued[0])
        draft(workspace, queued[0])
    assert order == [ids[2], ids[3], ids[0], ids[1]]


def test_time_left_follows_the_recent_pace():
    pace = Pace()
    assert pace.seconds_for(5) is None
    for seconds in [60] + [2] * 10:
        pace.record(seconds)
    assert pace.seconds_for(5) == 10
