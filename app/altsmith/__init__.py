"""Offline alt text: `Captioner().describe(picture, Style(words=20))`."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from altsmith.engine.captioner import Captioner
    from altsmith.engine.results import Answer, Candidate, Description, Doubt
    from altsmith.errors import AltsmithError, Cancelled
    from altsmith.style import Style

__all__ = ["AltsmithError", "Answer", "Cancelled", "Candidate", "Captioner", "Description", "Doubt", "Style"]
__version__ = "0.1.0"

# onnxruntime reads this once, on import. Without it, it uploads usage events.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Loaded on first use, so that commands which need no model start at once.
_MODULES = {
    "AltsmithError": "errors",
    "Answer": "engine.results",
    "Cancelled": "errors",
    "Candidate": "engine.results",
    "Captioner": "engine.captioner",
    "Description": "engine.results",
    "Doubt": "engine.results",
    "Style": "style",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'altsmith' has no attribute {name!r}")
    return getattr(import_module(f"altsmith.{_MODULES[name]}"), name)
