"""What the captioner is asked for by name, and what it gives back."""

from dataclasses import dataclass
from typing import Literal, get_args

from altsmith.engine.notices import Notice, notice_text
from altsmith.style import Style

Direction = Literal["forward", "backward"]
Effort = Literal["fast", "standard", "thorough"]
DeviceChoice = Literal["auto", "cpu", "cuda"]
Precision = Literal["int8", "fp16", "fp32"]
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
class Doubt:
    text: str
    """A span of the caption."""
    reason: str


@dataclass(frozen=True)
class Candidate:
    text: str
    direction: Direction
    scan: float
    """How well the words match the picture, from -1 to 1."""
    score: float
    """`scan` less the ranking's penalties; candidates are ordered by it."""
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class Description:
    width: int
    height: int
    style: Style
    candidates: tuple[Candidate, ...]
    """Best first, and empty only with a `flaw`."""
    seconds: float
    notice: Notice | Literal["shortened"] | None = None
    """Why the picture was not described, which `text` then says, or that `text` is shorter than was asked."""
    doubts: tuple[Doubt, ...] = ()
    """Of `text`. Wrong claims can go unmarked, so none is no guarantee."""
    seen_text: tuple[str, ...] = ()
    """The lines that OCR read, in reading order."""

    @property
    def flaw(self) -> Notice | None:
        """The notice, if it stands in place of a description."""
        return None if self.notice == "shortened" else self.notice

    @property
    def text(self) -> str:
        return notice_text(self.flaw, self.style.max_chars) if self.flaw else self.candidates[0].text


@dataclass(frozen=True)
class Answer:
    text: str
    doubts: tuple[Doubt, ...] = ()
