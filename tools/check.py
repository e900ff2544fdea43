"""Runs the linters and every test, first installing whatever they need. Arguments go to pytest."""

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
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], ["pytest", *sys.argv[1:]]]

prepare([*WINDOW_PACKAGES, *SCREEN_READER_PACKAGES, *INDEPENDENT_READERS, "git", "strace"], extras="[test,train]")
failed = [name for name, *arguments in CHECKS if subprocess.call([str(PYTHON.parent / name), *arguments], cwd=ROOT)]
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
