"""What the captioner is asked for by name, and what it gives back."""

from dataclasses import dataclass
from typing import Literal, get_args

from altsmith.engine.notices import Notice, notice_text
from altsmith.style import Style

Direction = Literal["forward", "backward"]
Effort = Literal["fast", "standard", "thorough"]
DeviceChoice = Literal["auto", "cpu", "cuda"]
People = Literal["neutral", "as-seen"]
PEOPLE: tuple[People, ...] = get_args(People)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
EFFORTS: tuple[Effort, ...] = get_args(Effort)
DEVICE_CHOICES: tuple[DeviceChoice, ...] = get_args(DeviceChoice)


@dataclass(frozen=True)
class Device:
    name: Literal["cpu", "cuda"]
    reason: str | None = None
    """Why it is not the GPU."""

    def __str__(self) -> str:
        label = "the GPU (CUDA)" if self.name == "cuda" else "the CPU"
        return f"{label} ({self.reason})" if self.reason else label


@dataclass(frozen=True)
class Candidate:
    text: str
    direction: Direction
    scan: float
    """How well the words match the picture, from -1 to 1."""
    score: float
    """`scan` less the ranking's penalties; candidates are ordered by it."""


@dataclass(frozen=True)
class Doubt:
    text: str
    """A span of the caption."""
    reason: str


@dataclass(frozen=True)
class Description:
    width: int
    height: int
    style: Style
    candidates: tuple[Candidate, ...]
    """Best first, and empty only with a notice."""
    seconds: float
    notice: Notice | None = None
    """Why the picture was not described. `text` then says so."""
    doubts: tuple[Doubt, ...] = ()
    """Of `text`. Only some kinds of claim are checked, so that none is no guarantee."""
    seen_text: tuple[str, ...] = ()
    """The lines that OCR read, in reading order."""

    @property
    def text(self) -> str:
        return notice_text(self.notice, self.style.max_chars) if self.notice else self.candidates[0].text
