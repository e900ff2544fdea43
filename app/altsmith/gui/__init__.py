"""The window. This is the only package that imports Qt, and it is internal: only the command line calls it."""

from altsmith.gui.application import run

__all__ = ["run"]
