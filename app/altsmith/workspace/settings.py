"""What the window remembers. Each setting is its own row, so rows from other releases and copies are left alone."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from altsmith.engine.results import DEVICE_CHOICES, EFFORTS, PEOPLE, DeviceChoice, Effort, People
from altsmith.style import LONGEST, SHORTEST, Style
from altsmith.workspace.database import Database
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.presets import BUILT_IN
from altsmith.workspace.style_format import style_from_json, style_to_json


@dataclass(frozen=True)
class Settings:
    device: DeviceChoice = "auto"
    effort: Effort = "standard"
    model: Path | None = None
    """A folder made by `altsmith export`, in place of the shipped model."""
    style: Style = field(default=BUILT_IN["web"])
    listening: bool = False
    listening_words: int = 15
    front: int | None = None
    """The picture that was in front."""
    geometry: str = ""
    """The window's size and place, in the window's own encoding."""
    people: People = "neutral"


def _one_of(*choices: object) -> Callable[[Any], object]:
    return lambda value: choices[choices.index(value)]


# Each raises TypeError or ValueError for a value that it cannot use.
_READERS: dict[str, Callable[[Any], Any]] = {
    "device": _one_of(*DEVICE_CHOICES),
    "effort": _one_of(*EFFORTS),
    "model": Path,
    "style": style_from_json,
    "listening": _one_of(False, True),
    "listening_words": _one_of(*range(SHORTEST, LONGEST + 1)),
    "front": int,
    "geometry": str,
    "people": _one_of(*PEOPLE),
}


class SettingsStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        usable = {}
        for name, value in database.read("SELECT name, value FROM settings"):
            with suppress(KeyError, TypeError, ValueError):  # the default serves
                usable[name] = _READERS[name](json.loads(value))
        self.current = Settings(**usable)

    def save(self, settings: Settings) -> None:
        before, self.current = self.current, settings
        for name in (each.name for each in fields(Settings)):
            if (value := getattr(settings, name)) != getattr(before, name):
                stored = json.dumps(style_to_json(value) if isinstance(value, Style) else value, default=str)
                self._database.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, stored)

    def save_if_possible(self, settings: Settings) -> None:
        """For what is only a convenience at the next start, and must not stop anything now."""
        with suppress(WorkspaceError):
            self.save(settings)
