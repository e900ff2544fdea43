"""Runs Altsmith from a checkout, first installing whatever it needs. Arguments are passed on."""

import os
import subprocess
import sys

from environment import PYTHON, ROOT, WINDOW_PACKAGES, prepare

names_a_command = len(sys.argv) > 1 and sys.argv[1] in {file.stem for file in ROOT.glob("app/altsmith/cli/*.py")}
prepare([] if names_a_command else WINDOW_PACKAGES)
command = [str(PYTHON), str(ROOT / "main.py"), *sys.argv[1:]]
if sys.platform == "win32":  # there, exec gives the prompt back at once
    sys.exit(subprocess.call(command))
os.execv(PYTHON, command)
