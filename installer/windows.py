"""Compiles altsmith.iss, with the part of it that comes from the app's own lists."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from altsmith import __version__
from layout import HERE, WINDOWED_PROGRAM, WORK
from suffixes import SUFFIXES

_INSTALLED_IN = {"ProgramFiles(x86)": "", "ProgramFiles": "", "LOCALAPPDATA": "Programs"}


def explorer_menu() -> str:
    """Lines for [Registry]. SystemFileAssociations adds to the menu whichever program opens the file by default."""
    program = rf'""{{app}}\{WINDOWED_PROGRAM}.exe""'
    lines = []
    for suffix in SUFFIXES:
        key = rf"Software\Classes\SystemFileAssociations\{suffix}\shell\Altsmith"
        for subkey, value in (key, "Describe with &Altsmith"), (rf"{key}\command", f'{program} ""%1""'):
            entry = f'Root: HKCU; Subkey: "{subkey}"; ValueType: string; ValueData: "{value}"'
            lines.append(f"{entry}; Flags: uninsdeletekey; Tasks: explorer\n")
    return "".join(lines)


def make_installer() -> None:
    folders = [Path(os.environ.get(name, ""), below, "Inno Setup 6") for name, below in _INSTALLED_IN.items()]
    compiler = shutil.which("ISCC", path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if not compiler:
        sys.exit("The installer needs Inno Setup 6.3 or later: winget install JRSoftware.InnoSetup")
    (WORK / "explorer.iss").write_text(explorer_menu(), encoding="utf-8")
    definitions = f"/DVersion={__version__}", f"/DWindow={WINDOWED_PROGRAM}.exe"
    subprocess.run([compiler, "/Q", *definitions, HERE / "altsmith.iss"], check=True)
