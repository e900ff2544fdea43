import os
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from queue import Queue

import pytest

from altsmith.engine.results import Candidate
from altsmith.gui import announcer
from altsmith.gui.application import set_up
from altsmith.gui.describer import ModelState
from altsmith.gui.window import MainWindow
from altsmith.paths import RESOURCES
from altsmith.pictures import load_picture
from altsmith.style import Style
from altsmith.workspace import model_jobs
from altsmith.workspace.database import FILE_NAME
from altsmith.workspace.worker import Worker
from altsmith.workspace.workspace import Workspace
from gui.driver import Driver
from gui.stand_ins import HeldWorker, StandInModel, draft_of

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@contextmanager
def worker_in(home, **options):
    """A child takes its environment when it starts, so start it here."""
    with closing(Worker(**options)) as worker:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ALTSMITH_HOME", str(home))
            patch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
            started = Queue()
            worker.submit(model_jobs.check_installed, lambda *outcome: started.put(outcome))
            started.get(timeout=120)
        yield worker


@pytest.fixture(scope="session")
def application(qapp):
    set_up(qapp)
    return qapp


@pytest.fixture(scope="session")
def chore_worker(tmp_path_factory):
    with worker_in(tmp_path_factory.mktemp("no-model"), jobs_at_once=3) as worker:
        yield worker


@pytest.fixture(scope="session")
def model_worker(model_home):
    """One real model for all the windows."""
    with worker_in(model_home) as worker:
        yield worker


@pytest.fixture(scope="session")
def drawings():
    return {
        name: load_picture(RESOURCES / "samples" / f"{name}.svg", longest_side=400).image
        for name in ("balloon", "house", "lighthouse")
    }


@pytest.fixture
def pictures(drawings, tmp_path):
    """Three files in a folder of their own, in the order of their names."""
    (tmp_path / "pictures").mkdir()
    paths = [tmp_path / "pictures" / f"{name}.png" for name in drawings]
    for path in paths:
        drawings[path.stem].save(path, compress_level=1)
    return paths


@pytest.fixture
def page(pictures):
    """A page beside the pictures, with one of each kind of text, and a remote picture."""
    (path := pictures[0].with_name("page.html")).write_text(
        """<!DOCTYPE html><html lang="en"><body>
<h1>Days out</h1>
<figure><img src="balloon.png"><figcaption>Over the fields</figcaption></figure>
<p><a href="/home"><img src="house.png" alt="IMG_0042.jpg"></a></p>
<p><img src="lighthouse.png" alt="Our lighthouse at noon."></p>
<p><img src="https://example.invalid/map.png"></p>
</body></html>""",
        encoding="utf-8",
    )
    return path


@pytest.fixture
def workspace(home):
    with closing(Workspace(home)) as opened:
        quick = replace(opened.settings.current, device="cpu", effort="fast", style=Style(words=5), listening_words=4)
        opened.settings.save(quick)
        yield opened


@pytest.fixture
def drafted(workspace, pictures):
    """The pictures as an earlier run left them, each with a draft and one other candidate."""
    for entry in workspace.pictures.add(pictures):
        candidates = [
            Candidate(f"A {entry.path.stem}.", "forward", 0.5, 0.45),
            Candidate(f"Another {entry.path.stem} here.", "backward", 0.4, 0.3),
        ]
        workspace.drafts.save(entry.id, draft_of(entry.path, *candidates), replaces="")
    return pictures


@pytest.fixture
def start(application, qtbot, workspace, chore_worker, request, monkeypatch):
    """Opens a window: with the real model, with a given worker, or with no model and its setup put off."""
    drivers = []
    monkeypatch.setattr(announcer, "_SETTLE_MS", 10)  # the pauses are for a real screen reader
    monkeypatch.setattr(announcer, "_GATHER_MS", 10)

    def start(*, model=False, model_worker=None, chore_worker=chore_worker):
        worker = request.getfixturevalue("model_worker") if model else model_worker or chore_worker
        window = MainWindow(workspace, model_worker=worker, chore_worker=chore_worker)
        drivers.append(app := Driver(window, qtbot))
        if not model and not model_worker:
            app.wait(lambda: window.services.describer.state is ModelState.ABSENT)
            window.setup.not_now.click()
        return app

    application.clipboard().clear()
    yield start
    for app in drivers:
        app.close()
    application.clipboard().clear()


@pytest.fixture
def model():
    return StandInModel()


@pytest.fixture
def chores():
    return HeldWorker()


@pytest.fixture
def start_held(start, model, chores):
    """Opens a window in which no job ends until the test ends it."""

    def start_held():
        app = start(model_worker=model, chore_worker=chores)
        app.wait(lambda: app.services.describer.state is ModelState.READY)
        return app

    return start_held


@pytest.fixture
def write_lock(workspace, home):
    """While it is held, every save is refused."""

    @contextmanager
    def held():
        with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    return held
