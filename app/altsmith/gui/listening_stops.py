"""The pictures that a listener steps through."""

from dataclasses import dataclass
from pathlib import Path

from altsmith.workspace.entry import name_of
from altsmith.workspace.file_jobs import Found
from altsmith.workspace.place import Place, Source, source_of


@dataclass(frozen=True)
class Stop:
    source: Source
    name: str = ""
    place: Place | None = None


def stop_at(path: Path, place: Place | None) -> Stop:
    return Stop(source_of(path, place), name_of(path, place), place)


def stops_in(found: Found) -> list[Stop]:
    return [stop_at(found, None)] if isinstance(found, Path) else [stop_at(found.path, each) for each in found.places]
