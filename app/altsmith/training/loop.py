"""Runs one phase to its last step or the end of its time, with checkpoints on the way."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import torch

from altsmith.training.record import Progress
from altsmith.training.stages.phase import Phase

CHECKPOINT_SECONDS = 180.0
WARM_UP_STEPS = 20
RUNNING_MEAN_STEPS = 20


@dataclass(frozen=True)
class Step:
    """What is known after a step."""

    phase: str
    progress: Progress
    done: float
    """From 0 to 1, by steps or by time, whichever is further."""
    measured: dict[str, float]
    seconds: float


def rate_factor(step: int, done: float) -> float:
    """A warm-up, which a short run shortens, and then a cosine."""
    warm_up = max((step + 1) / WARM_UP_STEPS, done / 0.1)
    return min(warm_up, 0.02 + 0.49 * (1 + math.cos(math.pi * done)))


def run_phase(
    phase: Phase, progress: Progress, seconds: float, save: Callable[[], None], on_step: Callable[[Step], None]
) -> None:
    checkpoint, optimizer = phase.bench.checkpoint, phase.optimizer
    peaks = [group["lr"] for group in optimizer.param_groups] if optimizer else []
    if optimizer and checkpoint.optimizer:
        optimizer.load_state_dict(checkpoint.optimizer)

    def done() -> float:
        return min(max(progress.steps / phase.steps, progress.seconds / seconds), 1.0)

    saved = clock = time.monotonic()
    while done() < 1 or not progress.steps:
        # Chance depends on the step alone, so a resumed run draws what an unbroken one would.
        position = progress.first_picture + progress.pictures
        chance = Random(f"{phase.bench.settings.seed}/{phase.name}/{position}")
        torch.manual_seed(chance.getrandbits(63))
        measured = phase.step(phase.pictures_at(position), chance)
        if optimizer:
            for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                group["lr"] = peak * rate_factor(progress.steps, done())
            optimizer.step()
            optimizer.zero_grad()
        before, clock = clock, time.monotonic()
        _count(progress, phase.batch, clock - before, measured)
        if clock - saved >= CHECKPOINT_SECONDS:
            checkpoint.optimizer, saved = optimizer.state_dict() if optimizer else None, clock
            save()
        on_step(Step(phase.name, progress, done(), measured, clock - before))


def _count(progress: Progress, pictures: int, seconds: float, measured: dict[str, float]) -> None:
    progress.steps += 1
    progress.pictures += pictures
    progress.seconds = round(progress.seconds + seconds, 3)
    for name, value in measured.items():
        mean = progress.recent.get(name, value)
        progress.recent[name] = round(mean + (value - mean) / min(progress.steps, RUNNING_MEAN_STEPS), 4)
