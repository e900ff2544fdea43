"""A section of the report: what it asks the engine for, and what it makes of the answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation.findings import Findings
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.study import AnyAsk, Study


@dataclass(frozen=True)
class Section:
    title: str
    method: str
    asks: Callable[[Study, CaptionedPicture], Sequence[AnyAsk]]
    """Empty for a picture that the section has no use for."""
    findings: Callable[[Study, Listener], Findings]
    """Is given only the pictures whose asks were all answered."""
    fewest: int = 1
    needs: str = "a picture"
    """What `fewest` pictures with asks means, for saying why the section was left out."""
    compares: bool = False
    """Whether the other models get its asks too."""
    prepare: Callable[[Listener], object] = lambda _: None
    """Runs before any caption is written, so that a ModelError comes at once."""
