"""Both captioners, by cross-entropy on the data's captions."""

from collections.abc import Sequence
from random import Random

import torch

from altsmith.training.data import CaptionedPicture
from altsmith.training.stages.phase import Phase, Workbench, clip_gradient

CONTROL_RATE_FACTOR = 3


def adapter_optimizer(bench: Workbench, rate: float) -> torch.optim.Optimizer:
    adapters = bench.checkpoint.weights.adapters.values()
    low_rank = [matrix for a in adapters for matrix in (*a.a.values(), *a.b.values())]
    controls = [vectors for a in adapters for vectors in (a.controls, a.echo, a.countdown)]
    groups = [{"params": low_rank, "lr": rate}, {"params": controls, "lr": rate * CONTROL_RATE_FACTOR}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01)


class CrossEntropy(Phase):
    name = "captioners"
    time_share = 12

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, bench.pictures, bench.batch, bench.settings.epochs)
        self.optimizer = adapter_optimizer(bench, bench.rate)

    def step(self, pictures: Sequence[CaptionedPicture], chance: Random) -> dict[str, float]:
        pictures, features = self.bench.readable(pictures)
        if not pictures:
            return {}
        prefix, measured = self.bench.backbone.prefix(features), {"tokens": 0.0}
        examples = [self.bench.labeller.examples(picture, chance) for picture in pictures]
        for captioner in self.bench.captioners:
            rows = [captioner.lay_out(group) for group in examples]
            measured[f"{captioner.direction} loss"] = captioner.learn(prefix, rows)
            measured["tokens"] += sum(len(layout.tokens) for row in rows for _, layout in row)
            clip_gradient(captioner.adapter, 1.0)
        return measured
