"""What a file says about one of its pictures. These are plain values, so the window needs no parser to hold them."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Reach:
    """The folders in which a document's pictures may be opened."""

    tree: Path
    others: frozenset[Path] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Place:
    """Stored under these names, so they never change."""

    in_document: bool = False
    id: str = ""
    order: int = 0
    tree: str = ""
    """The folder outside which nothing is opened on the file's behalf."""
    other_trees: tuple[str, ...] = ()
    """Those that were opened along with it, and that hold some of its pictures."""
    picture: str = ""
    """Tells the picture from others wherever it moves: `sha256:…`, `address:…`, or empty if nothing does."""
    file_name: str = ""
    where: str = ""
    alt: str = ""
    is_description: bool = False
    """`alt` is more than a file name or a placeholder."""
    decorative: bool = False
    long_description: str = ""
    caption: str = ""
    heading: str = ""
    link_target: str | None = None
    link_text: str = ""
    adjacent_link_text: str = ""
    language: str = ""
    for_github: bool = False
    context: str = ""
    """What the captioner is told of the surroundings."""
    unopened: str | None = None
    unwritable: str | None = None
    unmarkable: str | None = None
    hidden_text: str = ""
    """No screen reader speaks it, and a write replaces it."""
    is_gone: bool = False
    """The document no longer has this picture."""

    @property
    def authors_text(self) -> str:
        return self.alt if self.is_description else ""

    @property
    def is_linked(self) -> bool:
        return self.picture.startswith("address:")

    @property
    def reach(self) -> Reach:
        return Reach(Path(self.tree), frozenset(map(Path, self.other_trees)))

    def to_json(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def from_json(cls, stored: str | None, *, in_document: bool) -> "Place | None":
        if stored is None and not in_document:
            return None
        try:
            values = json.loads(stored or "")
            if "other_trees" in values:
                values["other_trees"] = tuple(values["other_trees"])
            return cls(**{name: values[name] for name in cls.__dataclass_fields__ if name in values})
        except (TypeError, ValueError, RecursionError):
            return cls(in_document=True, is_gone=True) if in_document else None


@dataclass(frozen=True)
class Placed:
    """How a job finds the pixels of a document's picture."""

    document: Path
    reach: Reach
    id: str
    picture: str


Source = Path | bytes | Placed


def source_of(path: Path, place: Place | None) -> Path | Placed:
    return Placed(path, place.reach, place.id, place.picture) if place and place.in_document else path


@dataclass(frozen=True)
class Reading:
    """A document or a picture file, as it was at one moment."""

    path: Path
    places: tuple[Place, ...]
    fingerprints: tuple[str | None, ...]
    """Of each place's picture, if it could be opened."""
    version: str
    """Changes with the file's content."""
    stamp: object = None
    """Changes with its size and times, and costs nothing to take."""
    moment: float = 0.0
    """On the monotonic clock, which processes share."""

    @property
    def is_picture(self) -> bool:
        return any(not place.in_document for place in self.places)


@dataclass(frozen=True)
class Unreadable:
    path: Path
    reason: str
