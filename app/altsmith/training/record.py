"""A run's settings.json: what it was given and how far it got. It holds names and hashes, never a full path."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from altsmith.training.data import CaptionedPicture
from altsmith.training.settings import TrainingError

FORMAT = 1
RECORD_FILE = "settings.json"


@dataclass
class Progress:
    first_picture: int = 0
    """Where in the seeded order of pictures it began."""
    pictures: int = 0
    steps: int = 0
    seconds: float = 0.0
    finished: bool = False
    recent: dict[str, float] = field(default_factory=dict)
    """Running means of what the steps measured, such as the loss."""


@dataclass
class Record:
    data: dict[str, Any]
    start: dict[str, Any] | None
    """The checkpoint's name, its files' hashes and its own record. None is from scratch."""
    settings: dict[str, Any]
    progress: dict[str, Progress] = field(default_factory=dict)
    devices: list[str] = field(default_factory=list)
    finished: bool = False

    @classmethod
    def parse(cls, content: str | bytes, origin: Path) -> Self:
        try:
            stored = json.loads(content)
            if stored["format"] != FORMAT:
                raise TrainingError(f"{origin}: has format {stored['format']}; this version reads {FORMAT}")
            progress = {name: Progress(**values) for name, values in stored["progress"].items()}
            data, settings = dict(stored["data"]), dict(stored["settings"])
            return cls(data, stored["start"], settings, progress, stored["devices"], stored["finished"])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise TrainingError(f"{origin}: not the record of a training run ({error!r})") from error

    def as_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1) + "\n"

    def differences(self, other: Self) -> list[str]:
        """What `other` asks for that this run was not started with."""
        names = [(record.start or {}).get("name", "scratch") for record in (self, other)]
        found = ["other data"] if self.data["sha256"] != other.data["sha256"] else []
        found += [f"the start {names[0]}, not {names[1]}"] if names[0] != names[1] else []
        asked = json.loads(json.dumps(other.settings))
        return found + [f"{k} {v}, not {asked.get(k)}" for k, v in self.settings.items() if v != asked.get(k)]

    def pictures_before(self, phase: str) -> int:
        """How far earlier runs got through the same order of pictures, so that a run in pieces repeats none."""
        earlier = (self.start or {}).get("record")
        while earlier:
            same_data = earlier["data"]["sha256"] == self.data["sha256"]
            same_order = same_data and all(earlier["settings"][k] == self.settings[k] for k in ("seed", "pictures"))
            if same_order and (progress := earlier["progress"].get(phase)):
                return int(progress["first_picture"] + progress["pictures"])
            earlier = (earlier["start"] or {}).get("record")
        return 0


def describe_data(path: Path, pictures: Sequence[CaptionedPicture]) -> dict[str, Any]:
    content = json.dumps([(picture.id, picture.captions) for picture in pictures])
    return {
        "name": path.resolve().name,
        "sha256": hashlib.sha256(content.encode()).hexdigest(),
        "pictures": len(pictures),
        "human_captions": sum(len(picture.human) for picture in pictures),
        "model_labelled_captions": sum(len(picture.model_labelled) for picture in pictures),
    }


def describe_start(folder: Path, files: Sequence[str]) -> dict[str, Any]:
    if missing := [name for name in files if not (folder / name).is_file()]:
        raise TrainingError(f"{folder}: not a checkpoint; it lacks {', '.join(missing)}")
    path = folder / RECORD_FILE
    return {
        "name": folder.resolve().name,
        "sha256": {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in files},
        "record": json.loads(Record.parse(path.read_bytes(), path).as_json()) if path.is_file() else None,
    }
