"""The pictures that a listener steps through."""

from dataclasses import dataclass, replace
from pathlib import Path

from altsmith.workspace.entry import Entry, name_of
from altsmith.workspace.file_jobs import Found
from altsmith.workspace.place import Place, Source, source_of


@dataclass(frozen=True)
class Stop:
    source: Source
    name: str = ""
    place: Place | None = None


def stop_at(path: Path, place: Place | None) -> Stop:
    return Stop(source_of(path, place), name_of(path, place), place)


def stop_for(entry: Entry) -> Stop:
    """A picture file's own text is read afresh, as the file may have been replaced."""
    place = entry.place if entry.in_document else None
    if place and place.is_gone:
        place = replace(place, unopened=entry.unopened, alt="", decorative=False, caption="", long_description="")
    return stop_at(entry.path, place)


def stops_in(found: Found) -> list[Stop]:
    return [stop_at(found, None)] if isinstance(found, Path) else [stop_at(found.path, each) for each in found.places]
