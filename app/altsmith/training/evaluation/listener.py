"""How an evaluation tells its caller what is happening."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Listener:
    say: Callable[[str], None]
    problem: Callable[[str], None]
    """An input was skipped."""
    progress: Callable[[str, int, int], None]
    """The stage, how much of it is done, and of how much."""
