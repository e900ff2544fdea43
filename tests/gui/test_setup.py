"""The first run, the settings, and a workspace that cannot be opened."""

import shutil
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from altsmith.engine import base_files
from altsmith.engine.pack import write_pack
from altsmith.gui.session import open_workspace
from altsmith.workspace.database import FILE_NAME
from altsmith.workspace.errors import DamagedWorkspaceError
from altsmith.workspace.settings import Settings
from altsmith.workspace.worker import Worker
from gui.driver import files


@pytest.fixture
def new_worker():
    with closing(Worker()) as worker:
        yield worker


@pytest.fixture
def uninstalled(home, model_home, tmp_path, monkeypatch):
    """A home with no base model. It borrows the prepared graphs, which are slow to make and tested elsewhere."""
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no-cache"))
    (home / "models").mkdir()
    (home / "models" / "bound").symlink_to(model_home / "models" / "bound", target_is_directory=True)
    yield
    shutil.rmtree(home / "models")


@pytest.fixture
def hub(base_folder, monkeypatch):
    """Serves the real files, and cuts the first download of the weights short. Gives the offsets asked for."""
    offsets = []

    class Files(BaseHTTPRequestHandler):
        def do_GET(self):
            name, offset = self.path.rpartition("/")[2], int(self.headers["Range"][6:-1])
            self.send_response(206)
            self.end_headers()
            with (base_folder / name).open("rb") as file, suppress(ConnectionError):
                file.seek(offset)
                if name == base_files.WEIGHTS:
                    offsets.append(offset)
                if offsets == [0]:
                    self.wfile.write(file.read(20_000_000))
                else:
                    shutil.copyfileobj(file, self.wfile, 1 << 22)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield offsets
        server.shutdown()


def test_the_first_run_explains_downloads_resumes_and_then_describes(start, uninstalled, hub, new_worker, pictures):
    app = start(model_worker=new_worker)
    setup = app.window.setup
    app.wait(lambda: app.focus is setup.explanation)
    assert all(fact in setup.explanation.text() for fact in ("1.0 GB", base_files.LICENCE, base_files.NAME))
    app.drop(files(pictures[2]))
    app.hear("lighthouse.png")
    assert hub == []  # nothing is fetched unasked
    app.press("Tab", "Return")
    app.hear("Downloading: ")
    app.hear("Error: Could not download")
    app.press("Return", "Return")
    app.hear("Stopped")
    app.press("Return")
    app.hear("The model is installed")
    assert hub[0] == 0
    assert min(hub[1:]) >= 20_000_000
    assert app.hear_draft() == app.editor.alt_text.text()
    assert app.focus is app.editor.alt_text


def test_install_from_a_file(start, uninstalled, new_worker, base_folder, tmp_path, home):
    app, pack = start(model_worker=new_worker), tmp_path / "model.pack"
    app.wait(lambda: app.window.page is app.window.setup)
    pack.write_text("not a pack")
    app.choose_file(app.window.setup.from_file.click, pack)
    app.hear("Error: .*not an Altsmith pack")
    write_pack(base_folder, pack)
    app.choose_file(app.window.setup.from_file.click, pack)
    app.hear("The model is installed")
    pack.unlink()
    assert all(file.is_in(home / "models" / "base") for file in base_files.FILES)
    assert app.window.page is app.writing


def test_settings_are_saved_and_a_bad_model_folder_is_explained(start, installed_home, new_worker, tmp_path, workspace):
    workspace.settings.save(Settings(model=tmp_path / "gone"))
    app = start(model_worker=new_worker)
    app.hear("Error: The model did not load. .*gone: no such folder")
    app.press("Ctrl+,")
    app.dialog()
    app.press("Down", "Tab", "End", "Alt+M", "Ctrl+A")
    app.type(str(tmp_path))
    app.press("Return")
    app.hear("not a model folder")
    saved = workspace.settings.current
    assert (saved.device, saved.effort, saved.model) == ("cpu", "thorough", tmp_path)


def test_a_token_is_refused_where_there_is_no_keyring(start):
    app = start()
    app.press("Ctrl+,")
    dialog = app.dialog()
    app.press("Alt+T")
    app.type("hf_example")
    app.press("Return")
    app.hear("Error: .*no keyring")
    assert dialog.isVisible()


def test_a_token_goes_to_the_keyring_and_nowhere_else(start, new_worker, home, monkeypatch):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "gui.memory_keyring.MemoryKeyring")
    monkeypatch.syspath_prepend(Path(__file__).parents[1])
    app = start(chore_worker=new_worker)
    app.press("Ctrl+,")
    app.dialog()
    app.press("Alt+T")
    app.type("hf_example")
    app.press("Return")
    app.hear("Settings saved")
    assert not any(b"hf_example" in file.read_bytes() for file in home.iterdir())
    app.activate(app.window)
    app.press("Ctrl+,")
    dialog = app.dialog()
    app.wait(dialog.remove_token.isVisible)
    assert dialog.token.text() == ""
    dialog.remove_token.click()
    app.press("Return")
    app.hear("Settings saved")
    app.activate(app.window)
    app.press("Ctrl+,")
    dialog = app.dialog()
    app.wait(lambda: not app.services.chores.busy)
    assert not dialog.remove_token.isVisible()


def test_a_damaged_workspace_is_replaced_only_if_the_user_agrees(application, home):
    def click(text):
        box = QApplication.activeModalWidget()
        next(button for button in box.buttons() if text in button.text()).click()

    (home / FILE_NAME).write_text("damaged " * 99)
    QTimer.singleShot(0, lambda: click("Cancel"))
    with pytest.raises(DamagedWorkspaceError):
        open_workspace(home)
    QTimer.singleShot(0, lambda: click("New One"))
    open_workspace(home).close()
    [kept] = home.glob("workspace-damaged-*")
    assert kept.read_text().startswith("damaged")
