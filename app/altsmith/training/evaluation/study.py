"""One model's answers for a set of pictures: all that the report's sections read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from altsmith.engine.results import Effort
from altsmith.style import Calibration, Style
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation.bands import Band
from altsmith.training.evaluation.choices import Choice, ranked
from altsmith.training.evaluation.runner import Trial


@dataclass(frozen=True)
class Ask:
    style: Style
    effort: Effort = "standard"


@dataclass(frozen=True)
class StockAsk:
    words: int


AnyAsk = Ask | StockAsk


@dataclass(frozen=True)
class Study:
    name: str
    training: str
    calibration: Calibration
    data: Sequence[CaptionedPicture]
    """All of it. Requests are drawn from this, so that a run on more pictures repeats those of a run on fewer."""
    bands: Sequence[Band]
    pictures: Sequence[CaptionedPicture]
    others: Sequence["Study"] = ()
    """The models to compare with."""
    trials: dict[tuple[Path, Ask], Trial] = field(default_factory=dict)
    stock: dict[tuple[Path, StockAsk], str] = field(default_factory=dict)

    @property
    def main_band(self) -> Band:
        """The one that ablations are scored on: the largest of those with the data's own captions, if any."""
        return max(self.bands, key=lambda band: (not band.model_labelled, len(band.references)))

    def only(self, pictures: Sequence[CaptionedPicture]) -> Self:
        return replace(self, pictures=pictures, others=[other.only(pictures) for other in self.others])

    def answered(self, picture: CaptionedPicture, ask: AnyAsk) -> bool:
        return (picture.path, ask) in (self.trials if isinstance(ask, Ask) else self.stock)

    def trials_of(self, style: Style, effort: Effort = "standard") -> list[Trial]:
        return [self.trials[picture.path, Ask(style, effort)] for picture in self.pictures]

    def captions(self, style: Style, choose: Choice = ranked, effort: Effort = "standard") -> list[str]:
        return [choose(trial) for trial in self.trials_of(style, effort)]

    def stock_captions(self, words: int) -> list[str]:
        return [self.stock[picture.path, StockAsk(words)] for picture in self.pictures]

    def references(self, band: Band) -> list[Sequence[str]]:
        return [band.references[picture.path] for picture in self.pictures]
