"""What every format offers. A format turns bytes into bytes, and never touches the disk."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from altsmith.errors import AltsmithError
from altsmith.formats.placement import Edit, Placement


class FormatError(AltsmithError):
    """The cause alone, such as "it is encrypted". Whoever opened the file adds its name."""


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[bytes], list[Placement]]
    """In reading order."""
    write: Callable[[bytes, Mapping[str, Edit]], bytes]
    """Edits by placement id, all in one pass. Raises FormatError for one that the format cannot hold."""
    recognises: Callable[[bytes], bool] | None = None
    """By content. None for plain-text formats, which go by suffix."""
    keeps_line_breaks: bool = True
    holds_decorative: bool = True
    """For every picture. `Placement.unmarkable` answers for one."""
    holds_long_description: bool = False
    max_chars: int | None = None
    """What the format's standard allows. Longer text is still written whole."""
