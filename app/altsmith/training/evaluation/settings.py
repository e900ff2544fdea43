"""What an evaluation is asked to do. Imports nothing slow."""

from dataclasses import dataclass
from pathlib import Path

from altsmith.engine.results import DeviceChoice

SECTION_NAMES = (
    *("captions", "length", "sliders", "grammar", "examples", "retrieval", "names"),
    *("ranking", "beam", "quality", "stock", "compare"),
)


@dataclass(frozen=True)
class Settings:
    data: Path
    model: Path
    out: Path
    pictures: int | None = None
    sections: tuple[str, ...] = SECTION_NAMES
    compare: tuple[Path, ...] = ()
    device: DeviceChoice = "auto"
