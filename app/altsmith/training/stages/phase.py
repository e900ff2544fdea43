"""What a phase is, and what it works with."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import ClassVar

import torch

from altsmith.engine.results import DIRECTIONS
from altsmith.training.backbone import Backbone, Features
from altsmith.training.captioner import Captioner
from altsmith.training.data import CaptionedPicture
from altsmith.training.examples import Labeller
from altsmith.training.features import FeatureCache
from altsmith.training.run_folder import Checkpoint
from altsmith.training.settings import Settings, TrainingError


@dataclass(frozen=True)
class Workbench:
    settings: Settings
    batch: int
    rate: float
    pictures: Sequence[CaptionedPicture]
    labeller: Labeller
    backbone: Backbone
    cache: FeatureCache
    checkpoint: Checkpoint

    @cached_property
    def numbers(self) -> dict[Path, int]:
        """Checkpoints name a picture by its number, which survives a move of the data."""
        return {picture.path: number for number, picture in enumerate(self.pictures)}

    @property
    def captioners(self) -> list[Captioner]:
        return [Captioner(self.backbone, self.checkpoint.weights.adapters[d], d) for d in DIRECTIONS]

    def readable(self, pictures: Sequence[CaptionedPicture]) -> tuple[list[CaptionedPicture], list[Features]]:
        found = [(picture, features) for picture in pictures if (features := self.cache.get(picture.path)) is not None]
        if len(self.cache.unreadable) == len(self.pictures):
            raise TrainingError("none of the pictures can be read")
        return [picture for picture, _ in found], [features for _, features in found]


class Phase(ABC):
    name: ClassVar[str]
    time_share: ClassVar[float]
    """Of a time limit, relative to the other phases."""
    lacking: ClassVar[str] = "it has no pictures"
    """Why it is skipped, when it has no steps."""

    def __init__(self, bench: Workbench, pictures: Sequence[CaptionedPicture], batch: int, epochs: float) -> None:
        self.bench, self.pictures, self.batch = bench, pictures, min(batch, max(len(pictures), 1))
        self.steps = math.ceil(epochs * len(pictures) / self.batch)
        self.optimizer: torch.optim.Optimizer | None = None

    def pictures_at(self, position: int) -> list[CaptionedPicture]:
        """A batch from an endless order, which is shuffled anew for each pass."""
        count, seed = len(self.pictures), self.bench.settings.seed
        return [
            self.pictures[_order(count, seed, at // count)[at % count]] for at in range(position, position + self.batch)
        ]

    @abstractmethod
    def step(self, pictures: Sequence[CaptionedPicture], chance: Random) -> dict[str, float]:
        """Leave clipped gradients on the optimizer's parameters, if it has one, and return what was measured."""


@lru_cache(4)
def _order(count: int, seed: int, epoch: int) -> list[int]:
    return Random(f"{seed}/order/{epoch}").sample(range(count), count)


def clip_gradient(module: torch.nn.Module, most: float) -> None:
    if not torch.nn.utils.clip_grad_norm_(module.parameters(), most).isfinite():
        raise TrainingError("the gradient is no longer finite; start again with a lower --rate")
