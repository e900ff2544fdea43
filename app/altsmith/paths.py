"""Where the shipped files and the user's own files are."""

import os
import sys
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them at its root.
_SHIPPED = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parents[1]

IS_FROZEN: bool = getattr(sys, "frozen", False)
"""Made by installer/build: `sys.executable` is the app, and no Python."""
SHIPPED_MODEL = _SHIPPED / "models"
RESOURCES = _SHIPPED / "resources"


def home() -> Path:
    """The folder for installed models, settings and the workspace. It may not exist yet."""
    chosen = os.environ.get("ALTSMITH_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("altsmith", appauthor=False)
