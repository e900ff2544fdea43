import plistlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deb
import macos
import windows
from layout import HERE


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")
def test_the_deb_has_a_command_a_desktop_entry_and_its_needs_and_no_scripts(tmp_path):
    (app := tmp_path / "app").mkdir(mode=0o700)
    shutil.copy(shutil.which("echo"), app / "altsmith")
    carried = next(Path("/usr/lib").glob("*/libxcb-image.so.0"))  # it needs the next, and libxcb
    for library in carried, carried.with_name("libxcb-util.so.1"):
        shutil.copy(library, app)
    (app / "NOTICES.txt").write_text("Notices")
    package, root = deb.make_package(app, tmp_path), tmp_path / "root"

    output("dpkg-deb", "--raw-extract", package, root)
    assert output(root / "usr/bin/altsmith", "runs") == "runs\n"
    assert (root / "usr/lib/altsmith").stat().st_mode & 0o777 == 0o755
    assert "image/jpeg" in (root / "usr/share/applications/altsmith.desktop").read_text()
    assert (root / "usr/share/icons/hicolor/scalable/apps/altsmith.svg").is_file()
    depends = output("dpkg-deb", "--field", package, "Depends")
    assert [name in depends for name in ("libc6 (>= ", "libxcb1", "libxcb-util")] == [True, True, False]
    assert [file.name for file in (root / "DEBIAN").iterdir()] == ["control"]


def test_explorer_and_finder_offer_pictures_and_documents():
    commands = dict(
        re.findall(r'Associations\\(\.\w+)\\shell\\Altsmith\\command".*ValueData: (.*?);', windows.explorer_menu())
    )
    assert {commands[suffix] for suffix in (".heic", ".docx")} == {r'"""{app}\altsmith-window.exe"" ""%1"""'}
    (opened,) = plistlib.loads(plistlib.dumps(macos.info()))["CFBundleDocumentTypes"]
    assert {"heic", "docx"} < set(opened["CFBundleTypeExtensions"])


@pytest.mark.skipif(not shutil.which("true"), reason="needs a program that does nothing")
def test_the_smoke_test_fails_a_program_that_does_nothing():
    smoke = [sys.executable, HERE / "smoke.py", shutil.which("true"), __file__]
    run = subprocess.run(smoke, capture_output=True, text=True)
    assert (run.returncode, run.stderr[:6]) == (1, "FAILED")
