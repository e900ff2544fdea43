"""Fetching and verifying, on two small files that stand for the base. tests/cli/test_setup.py uses the real ones."""

import io
import json
import random
import zipfile
from types import SimpleNamespace

import keyring
import pytest
from keyring.backend import KeyringBackend

from altsmith.engine import base_files, hub_token, install
from altsmith.engine.pack import MANIFEST, write_pack
from altsmith.errors import AltsmithError, Cancelled, ModelError
from hub import serving


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.secrets = {}

    def get_password(self, *entry):
        return self.secrets.get(entry)

    def set_password(self, service, user, password):
        self.secrets[service, user] = password

    def delete_password(self, *entry):
        del self.secrets[entry]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    folder = tmp_path / "hub"
    folder.mkdir()
    for name, size in ("small.bin", 100), ("weights.bin", 3_000_000):
        (folder / name).write_bytes(random.Random(0).randbytes(size))
    monkeypatch.setattr(base_files, "FILES", tuple(map(base_files.PinnedFile.of, sorted(folder.iterdir()))))
    monkeypatch.setattr(install, "_bind", lambda *_: None)
    with serving(folder) as server:
        monkeypatch.setattr("huggingface_hub.hf_hub_url", lambda _, name, revision: f"{server.url}/{revision}/{name}")
        yield server


def installed_equals(hub):
    return all((install.base_folder() / file.name).read_bytes() == file.read_bytes() for file in hub.folder.iterdir())


def test_first_use_downloads_the_pinned_revision_once(hub):
    reports = []
    install.base_folder(lambda *report: reports.append(report))
    assert base_files.REVISION in hub.requests[0][0]
    assert [done for _, done, _ in reports] == sorted({done for _, done, _ in reports})
    assert reports[-1] == ("Downloading", base_files.DOWNLOAD_BYTES, base_files.DOWNLOAD_BYTES)
    hub.requests.clear()
    install.install()
    assert installed_equals(hub)
    assert not hub.requests


@pytest.mark.parametrize("resumes", [True, False])
def test_a_cut_download_installs_nothing_and_goes_on_later(hub, resumes):
    hub.cut_after = 1_500_000
    with pytest.raises(ModelError, match=r"weights\.bin.*cut"):
        install.install()
    assert not (install.models_folder() / "base").exists()
    hub.cut_after, hub.resumes = None, resumes
    hub.requests.clear()
    install.install()
    assert [headers["Range"] for _, headers in hub.requests] == ["bytes=1500000-"] * 2
    assert installed_equals(hub)


def test_a_stopped_copy_from_the_hub_cache_is_finished_from_it(hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda _, name, revision: str(hub.folder / name))
    answers = iter([False, True])
    with pytest.raises(Cancelled):
        install.install(cancelled=lambda: next(answers))
    install.install()
    assert installed_equals(hub)
    assert not hub.requests


def test_a_pack_that_cannot_be_written_is_named(hub):
    with pytest.raises(ModelError, match="could not be written"):
        write_pack(hub.folder, hub.folder / "small.bin" / "model.pack")


def test_cancelling_installs_nothing(hub):
    with pytest.raises(Cancelled):
        install.install(cancelled=lambda: True)
    assert not install.is_installed()


def test_an_altered_download_is_refused(hub):
    (hub.folder / "small.bin").write_bytes(b"x" * 100)
    with pytest.raises(ModelError, match=r"small\.bin is altered"):
        install.install()
    assert not install.is_installed()


def test_a_refusal_by_the_hub_names_the_file(hub):
    (hub.folder / "weights.bin").unlink()
    with pytest.raises(ModelError, match=r"weights\.bin.*Not Found"):
        install.install()


def test_damage_is_an_error_without_a_connection_until_setup_repairs_it(hub):
    (install.base_folder() / "weights.bin").unlink()
    hub.requests.clear()
    with pytest.raises(ModelError, match=r"weights\.bin.*altsmith setup"):
        install.base_folder()
    assert not hub.requests
    install.install()
    assert installed_equals(hub)


def test_a_home_that_cannot_be_written_is_named(hub, home):
    (home / "models").write_text("in the way")
    with pytest.raises(ModelError, match="models: the model could not be installed"):
        install.install()


def test_a_pack_installs_with_no_connection(hub, tmp_path):
    write_pack(hub.folder, tmp_path / "model.pack")
    install.install(pack=tmp_path / "model.pack")
    assert installed_equals(hub)
    assert not hub.requests


def test_a_pack_lists_its_files_and_one_from_before_the_list_still_installs(hub, tmp_path):
    write_pack(hub.folder, tmp_path / "new.pack")
    listed = json.loads(zipfile.Path(tmp_path / "new.pack", MANIFEST).read_bytes())["files"]
    assert tuple(base_files.PinnedFile(**entry) for entry in listed) == base_files.FILES
    (tmp_path / "old.pack").write_bytes(zipped({file.name: file.read_bytes() for file in hub.folder.iterdir()}))
    install.install(pack=tmp_path / "old.pack")
    assert installed_equals(hub)


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def repacked(whole, changes):
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | changes)


FAULTS = {
    "missing": (None, "no such file"),
    "folder": (None, "could not be read"),
    "empty": (lambda _: b"", "not an Altsmith pack"),
    "truncated": (lambda whole: whole[:-9999], "incomplete"),
    "flipped": (lambda whole: whole[:9999] + b"??" + whole[10001:], "damaged"),
    "altered": (lambda whole: repacked(whole, {"weights.bin": bytes(3_000_000)}), "weights.bin is altered"),
    "bad manifest": (lambda whole: repacked(whole, {MANIFEST: "[]"}), "not an Altsmith pack"),
    "other version": (lambda whole: repacked(whole, {MANIFEST: '{"files": []}'}), "for another version"),
    "old other version": (lambda _: zipped({"small.bin": "x"}), "for another version"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_pack_is_named_and_leaves_the_installed_model(hub, tmp_path, fault):
    install.install()
    pack, (spoil, message) = tmp_path / "model.pack", FAULTS[fault]
    if spoil:
        write_pack(hub.folder, pack)
        pack.write_bytes(spoil(pack.read_bytes()))
    elif fault == "folder":
        pack.mkdir()
    with pytest.raises(ModelError, match=rf"model\.pack: .*{message}"):
        install.install(pack=pack)
    assert installed_equals(hub)
    assert not (install.models_folder() / "base.partial" / "weights.bin").exists()


def test_a_disk_without_room_is_explained_before_unpacking(hub, tmp_path, monkeypatch):
    install.install()
    write_pack(hub.folder, tmp_path / "model.pack")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1_500_000))
    with pytest.raises(ModelError, match="too full for the model; free 2 MB"):
        install.install(pack=tmp_path / "model.pack")
    assert installed_equals(hub)


def test_a_disk_that_fills_meanwhile_gets_its_room_back(hub, tmp_path):
    resource = pytest.importorskip("resource")
    install.install()
    write_pack(hub.folder, tmp_path / "model.pack")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_the_disk(*_):
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, limits[1]))

    with pytest.raises(ModelError, match="models: the model could not be installed"):
        try:
            install.install(pack=tmp_path / "model.pack", progress=fill_the_disk)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert installed_equals(hub)
    assert not (install.models_folder() / "base.partial" / "weights.bin").exists()


def test_the_token_comes_from_the_keyring_and_does_not_follow_a_redirect(hub):
    keyring.set_keyring(MemoryKeyring())
    hub_token.store_token(" hf_example\n")
    install.install()
    assert [headers["Authorization"] for _, headers in hub.requests] == ["Bearer hf_example", None] * 2
    hub_token.store_token(None)
    assert hub_token.read_token() is None


def test_without_a_keyring_there_is_no_token():
    assert hub_token.read_token() is None
    with pytest.raises(AltsmithError, match="no keyring"):
        hub_token.store_token("hf_example")
