"""What a training run is asked to do. Needs no torch."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from altsmith.errors import AltsmithError

Stage = Literal["captioners", "self-critical", "scan"]
STAGES: tuple[Stage, ...] = get_args(Stage)
FEWEST_BINS = 3  # two vectors are read as the ends of an interpolation


class TrainingError(AltsmithError):
    """A run cannot go on."""


class SettingsError(TrainingError):
    """The settings do not fit the run's folder or its start."""


@dataclass(frozen=True)
class Settings:
    stages: tuple[Stage, ...] = STAGES
    seed: int = 0
    epochs: float = 2.0
    pictures: int | None = None
    minutes: float | None = None
    batch: int | None = None
    """Pictures a step. `None` suits the device."""
    rate: float | None = None
    """The captioners' highest learning rate. `None` suits the batch."""
    bins: int = 0
    decorrelate: bool = True


def rate_for(batch: int) -> float:
    return 5e-4 * math.sqrt(batch / 16)
