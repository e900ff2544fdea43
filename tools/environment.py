"""Makes .venv from the lock file, and installs the system's share on Debian and Ubuntu. Needs only Python."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
PYTHON_IN_VENV = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
PYTHON = VENV / PYTHON_IN_VENV

# What Qt needs and its wheel does not bring.
WINDOW_PACKAGES = [
    *("fonts-dejavu-core", "libdbus-1-3", "libegl1", "libfontconfig1", "libgl1", "libglib2.0-0", "libxkbcommon-x11-0"),
    *(
        f"libxcb-{name}"
        for name in ("cursor0", "icccm4", "image0", "keysyms1", "randr0", "render-util0", "shape0", "xkb1")
    ),
]


def prepare(system_packages: list[str], extras: str = "") -> None:
    """Does nothing, and opens no connection, once everything is there."""
    prepare_system(system_packages)
    stamp = VENV / f"prepared{extras}"
    digest = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")
    print("Installing Altsmith's libraries into .venv; this takes a few minutes, once.", file=sys.stderr)
    if _run([str(PYTHON), "-m", "pip", "install", "--quiet", "--constraint", LOCK.name, "--editable", f".{extras}"]):
        sys.exit("The libraries could not be installed; pip says why above.")
    stamp.write_text(digest)


def prepare_system(packages: list[str]) -> None:
    if not (3, 11) <= sys.version_info[:2] < (3, 14):
        sys.exit("Altsmith needs Python 3.11, 3.12 or 3.13.")
    _install_system_packages(packages if find_spec("ensurepip") else [*packages, "python3-venv"])


def _install_system_packages(packages: list[str]) -> None:
    if not shutil.which("apt-get"):
        return
    # Provides: covers renamed packages, such as libglib2.0-0t64.
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"]
    listing = subprocess.run(query, capture_output=True, text=True, check=True).stdout.splitlines()
    installed = {name.strip(",") for line in listing if line.startswith("installed ") for name in line.split()}
    if not (missing := [package for package in packages if package not in installed]):
        return
    print(f"Installing system packages: {' '.join(missing)}", file=sys.stderr)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    apt = apt if os.geteuid() == 0 or not shutil.which("sudo") else ["sudo", *apt]
    if _run([*apt, "update"]) or _run([*apt, "install", "--no-install-recommends", *missing]):
        print("They could not be installed. The window needs them.", file=sys.stderr)


def _run(command: list[str]) -> int:
    """Standard input and output are left for the app."""
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
