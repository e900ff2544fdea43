"""PyInstaller's recipe."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, globals()["SPECPATH"])

import macos
from altsmith.cli import COMMANDS
from contents import UNUSED_MODULES, kept
from layout import APP, HERE, ICON, NOTICES, WINDOWED_PROGRAM
from licensing import notices

found = Analysis(
    [HERE / "launcher.py"],
    hiddenimports=[f"altsmith.cli.{name}" for name in COMMANDS],
    excludes=UNUSED_MODULES,
    datas=[
        *copy_metadata("altsmith"),
        *collect_data_files("altsmith", includes=["models", "resources"]),
        *collect_data_files("rapidocr", includes=["*.yaml", "models/PP-OCR*"]),
        *collect_data_files("textblob", includes=["en/*.txt"]),
        *collect_data_files("wordfreq"),
    ],
    module_collection_mode={"altsmith.pictures.svg_process": "pyz+py"},
)
scripts, files = kept(found.scripts), kept([*found.binaries, *found.datas])

sources = [Path(source) for _, source, kind in [*found.pure, *scripts, *files] if kind != "SYMLINK" and source != "-"]
NOTICES.write_text(notices(sources), encoding="utf-8")
files.append((NOTICES.name, str(NOTICES), "DATA"))

modules = PYZ(found.pure)
# A Mac's windowed program still writes to the terminal that starts it.
consoles = {"altsmith": sys.platform != "darwin"} | ({WINDOWED_PROGRAM: False} if sys.platform == "win32" else {})
icon = None if sys.platform == "linux" else str(ICON)
programs = [
    EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, files, name=APP.name)
if sys.platform == "darwin":
    BUNDLE(folder, name=macos.BUNDLE.name, icon=icon, bundle_identifier=macos.IDENTIFIER, info_plist=macos.info())
