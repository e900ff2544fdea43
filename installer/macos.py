"""The app bundle's description of itself, and the disk image that carries it."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from altsmith import __version__
from layout import DIST
from suffixes import SUFFIXES

BUNDLE = DIST / "Altsmith.app"
IDENTIFIER = "altsmith.Altsmith"


def info() -> dict[str, object]:
    opened = {
        "CFBundleTypeName": "Picture or document",
        "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in SUFFIXES],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",  # in Open With, and never the default
    }
    return {
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "CFBundleDocumentTypes": [opened],
        "NSPrincipalClass": "NSApplication",
    }


def make_disk_image() -> None:
    with TemporaryDirectory(dir=DIST) as folder:
        subprocess.run(["ditto", BUNDLE, Path(folder, BUNDLE.name)], check=True)  # it keeps links and signatures
        Path(folder, "Applications").symlink_to("/Applications")
        image = DIST / f"altsmith-{__version__}.dmg"
        subprocess.run(["hdiutil", "create", "-volname", "Altsmith", "-srcfolder", folder, image], check=True)
