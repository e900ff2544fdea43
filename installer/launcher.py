"""Where every process of the frozen app starts: the command line, the window, its workers and the SVG renderer."""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path

import altsmith
from altsmith.cli import main
from altsmith.cli.output import prepare_streams


def restore_library_path() -> None:
    """This process has read it already. The system's programs must not load the bundled libraries."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that the app's own children set it anew


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_library_path()
    prepare_streams()
    multiprocessing.freeze_support()
    if sys.argv[1:] == ["--draw-svg"]:
        # By its path: importing its package would load numpy and Pillow for each drawing.
        runpy.run_path(str(Path(altsmith.__file__).with_name("pictures") / "svg_process.py"), run_name="__main__")
    else:
        sys.exit(main())
