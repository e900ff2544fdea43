"""One occurrence of a picture in a file, and a change to its text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

State = Literal["described", "decorative", "missing"]


@dataclass(frozen=True)
class Embedded:
    """A picture inside the file, unpacked only when it is wanted."""

    name: str
    key: str
    """The same for every placement of this picture in the file."""
    read: Callable[[], bytes] = field(compare=False, repr=False)


@dataclass(frozen=True)
class Linked:
    address: str
    """As the file has it: relative, root-relative, percent-encoded, remote or `data:`."""


@dataclass(frozen=True)
class Unavailable:
    reason: str


Source = Embedded | Linked | Unavailable


@dataclass(frozen=True, kw_only=True)
class Placement:
    id: str
    """Short, unique in its file, and unchanged by a write."""
    where: str
    """For people: "line 12", "slide 3", "header"."""
    source: Source
    alt: str = ""
    decorative: bool = False
    hidden_texts: tuple[str, ...] = ()
    """Other texts that a write replaces too, though no screen reader speaks them."""
    long_description: str = ""
    caption: str = ""
    heading: str = ""
    """The nearest one before the picture."""
    link_target: str | None = None
    """Set when the picture is inside a link or a button."""
    link_text: str = ""
    """Whatever else names that link."""
    adjacent_link_text: str = ""
    language: str = ""
    unwritable: str | None = None
    """Why this placement cannot be given text."""
    unmarkable: str | None = None
    """Why it cannot be marked as decorative, even if it can be given text."""

    @property
    def state(self) -> State:
        return "decorative" if self.decorative else "described" if self.alt.strip() else "missing"


def texts_other_than(alt: str, texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for text in texts if text.split() not in ([], alt.split())))


@dataclass(frozen=True)
class Edit:
    """Text clears the decorative mark, and the mark clears the text."""

    alt: str = ""
    decorative: bool = False
    long_description: str | None = None
    """None leaves it as it is."""
