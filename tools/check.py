"""Runs the linters and every test, first installing whatever they need. Arguments go to pytest."""

import os
import subprocess
import sys

from environment import PYTHON, ROOT, WINDOW_PACKAGES, prepare

SCREEN_READER_PACKAGES = [
    "at-spi2-core",
    "dbus-daemon",
    "imagemagick",
    "openbox",
    "orca",
    "procps",
    "xauth",
    "xdotool",
    "xvfb",
]
INDEPENDENT_READERS = ["libimage-exiftool-perl", "libreoffice-calc", "libreoffice-impress", "libreoffice-writer"]
TOOLS = ["dpkg-dev", "git", "strace"]
PYTEST = ["pytest", "--numprocesses=2", "--dist=loadfile", *sys.argv[1:]]
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], PYTEST]

prepare([*WINDOW_PACKAGES, *SCREEN_READER_PACKAGES, *INDEPENDENT_READERS, *TOOLS], extras="[test,train]")
if (os.cpu_count() or 1) < 4:  # threads that share a core with the other test process spin while they wait
    os.environ |= {"OMP_NUM_THREADS": "1", "ORT_INTRA_OP_NUM_THREADS": "1"}
failed = [name for name, *arguments in CHECKS if subprocess.call([str(PYTHON.parent / name), *arguments], cwd=ROOT)]
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
