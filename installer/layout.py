"""Where a build's parts are, and what they are called."""

from pathlib import Path

from altsmith import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK, DIST = ROOT / "build", ROOT / "dist"
APP = DIST / "altsmith"
PACK = DIST / f"altsmith-{__version__}.pack"
NOTICES = WORK / "NOTICES.txt"
ICON = WORK / "altsmith.png"
WINDOWED_PROGRAM = "altsmith-window"
"""Windows alone needs a second program, to open the window with no console beside it."""
