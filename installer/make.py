"""The steps of a build. `build` runs this in an environment that holds Altsmith, its libraries and PyInstaller."""

import shutil
import subprocess
import sys
import zipfile

import resvg_py

import deb
import macos
import windows
from altsmith.cli.progress import progress_bar
from altsmith.engine.install import base_folder, damaged_files
from altsmith.engine.pack import write_pack
from altsmith.paths import RESOURCES
from layout import APP, DIST, HERE, ICON, NOTICES, PACK, ROOT, WORK


def freeze() -> None:
    ICON.write_bytes(resvg_py.svg_to_bytes(svg_path=str(RESOURCES / "altsmith.svg"), width=1024, height=1024))
    options = ["--clean", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "frozen.spec"], check=True)
    shutil.copy(NOTICES, APP)


def pack() -> None:
    with progress_bar() as report:
        base = base_folder(report)
    if damaged := damaged_files():
        sys.exit(f"The installed model is damaged ({', '.join(damaged)}). Run `altsmith setup`, then build again.")
    write_pack(base, PACK)
    with zipfile.ZipFile(PACK, "a") as archive:
        archive.write(ROOT / "LICENSE", "LICENSE")  # the base's licence is the same, and must go with its copies


def package() -> None:
    if sys.platform == "win32":
        windows.make_installer()
    elif sys.platform == "darwin":
        macos.make_disk_image()
    elif shutil.which("dpkg-deb"):
        deb.make_package()
    else:
        print("No .deb was made: that needs Debian or Ubuntu.")


if __name__ == "__main__":
    shutil.rmtree(DIST, ignore_errors=True)
    freeze()
    pack()
    package()
    print("Made:", *sorted(DIST.iterdir()), sep="\n  ")
