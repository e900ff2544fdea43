from pathlib import Path

import keyring
import pytest
from hypothesis import settings
from keyring.backends.fail import Keyring as NoKeyring

from altsmith import Captioner
from altsmith.engine import install

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or changes the developer's own workspace or keyring."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ALTSMITH_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    keyring.set_keyring(NoKeyring())
    return folder


@pytest.fixture(scope="session")
def model_home(request):
    """The real model, installed once and kept between runs."""
    folder = request.config.cache.mkdir("altsmith-home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALTSMITH_HOME", str(folder))
        install.install()
    return folder


@pytest.fixture
def installed_home(home, model_home):
    (home / "models").symlink_to(model_home / "models", target_is_directory=True)
    return home


@pytest.fixture(scope="session")
def base_folder(model_home):
    return model_home / "models" / "base"


@pytest.fixture(scope="session")
def captioner(model_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALTSMITH_HOME", str(model_home))
        return Captioner(device="cpu")


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder
