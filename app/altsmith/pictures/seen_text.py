"""The text that was read in a picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    """Its place is in pixels, with the picture turned so that most of its text is level."""

    text: str
    """Empty if something is written here that could not be read."""
    left: float
    top: float
    width: float
    height: float
    unsure: tuple[str, ...] = ()
    """Its words that may be misread."""
    is_cut_off: bool = False

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def middle(self) -> float:
        return self.top + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def is_sure(self) -> bool:
        return bool(self.text) and not self.unsure


@dataclass(frozen=True)
class SeenText:
    lines: tuple[Line, ...] = ()
    """In reading order."""
    pixels: int = 1
    is_graphic: bool = False
    """Made of flat colours, as charts, screenshots and scans are."""
    is_all_text: bool = False

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(line.text for line in self.lines if line.text)
