"""A picture in the user's list, and its text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from altsmith.engine.notices import Notice

Mark = Literal["approved", "decorative"]
State = Literal["missing", "draft", "approved", "decorative"]
STATES: tuple[State, ...] = get_args(State)


@dataclass(frozen=True)
class Entry:
    id: int
    path: Path
    alt_text: str = ""
    typed: bool = False
    """A person wrote or changed `alt_text`."""
    long_description: str = ""
    mark: Mark | None = None
    fingerprint: str | None = None
    """Of the file, when it was last read."""
    notice: Notice | None = None
    """Why the last draft did not describe the file."""
    dismissed: frozenset[str] = frozenset()
    """The keys of the findings that the user has dismissed."""
    written_for: str | None = None
    """The fingerprint that the file had when the user last edited or marked the alt text."""

    @property
    def is_outdated(self) -> bool:
        """The file has changed under the user's work."""
        return self.written_for not in (None, self.fingerprint)

    @property
    def state(self) -> State:
        return self.mark or ("draft" if self.alt_text.strip() else "missing")

    @property
    def replaceable_text(self) -> str | None:
        """The text that a draft asked for now may replace, or None if the text is the user's."""
        return self.alt_text if self.state == "missing" or (self.state == "draft" and not self.typed) else None
