"""One direction's captioner in torch: the likelihood of captions, packed a picture to a row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from altsmith.engine.prompt import NOTHING, Layout, Request, control_weights
from altsmith.engine.results import Direction
from altsmith.training.backbone import Backbone, attention_bias
from altsmith.training.examples import Example
from altsmith.training.network.adapter import Adapter

Row = Sequence[tuple[Request, Layout]]
"""What is laid side by side after one picture's prefix."""


@dataclass(frozen=True)
class Packed:
    """Each is [row, position], and NOTHING in padding."""

    tokens: Tensor
    slots: Tensor
    countdown: Tensor
    targets: Tensor
    offsets: Tensor
    """The position within its own caption."""
    owners: Tensor
    """Which caption it is, counted through all the rows."""


def pack(rows: Sequence[Row], device: torch.device) -> Packed:
    table = np.full((6, len(rows), max(sum(len(layout.tokens) for _, layout in row) for row in rows)), NOTHING)
    owner = 0
    for number, row in enumerate(rows):
        start = 0
        for _, layout in row:
            size = len(layout.tokens)
            columns = layout.tokens, layout.slots, layout.countdown, layout.targets, range(size), [owner] * size
            table[:, number, start : start + size] = np.array(columns)
            start, owner = start + size, owner + 1
    return Packed(*torch.from_numpy(table).to(device))


@dataclass(frozen=True)
class Captioner:
    backbone: Backbone
    adapter: Adapter
    direction: Direction

    def lay_out(self, examples: Sequence[Example]) -> Row:
        return [(e.request, self.backbone.prompter.lay_out(e.request, self.direction, e.text)) for e in examples]

    def control_weights(self, rows: Sequence[Row]) -> Tensor:
        """[caption, slot, vector]"""
        weights = np.stack([control_weights(request, self.adapter.bins) for row in rows for request, _ in row])
        return torch.from_numpy(weights).to(self.backbone.device)

    def run(self, prefix: Sequence[Tensor], packed: Packed, weights: Tensor) -> tuple[Tensor, list[Tensor]]:
        """Each caption sees its picture and itself, at the positions that it would have alone."""
        decoder, size, owners, offsets = self.backbone.decoder, prefix[0].shape[2], packed.owners, packed.offsets
        inputs = self.adapter.embed(decoder.embeddings, packed.tokens, packed.slots, packed.countdown, weights[owners])
        visible = (owners[:, :, None] == owners[:, None]) & (offsets[:, :, None] >= offsets[:, None])
        update = self.adapter.update(self.backbone.dtype)
        hidden, past = decoder(inputs, offsets + size, attention_bias(visible, size), prefix, update)
        return hidden, past

    def surprise(self, prefix: Sequence[Tensor], rows: Sequence[Row], temperature: float = 1) -> tuple[Tensor, Tensor]:
        """Every predicted token's negative log-probability, and the caption that it belongs to."""
        packed = pack(rows, self.backbone.device)
        hidden, _ = self.run(prefix, packed, self.control_weights(rows))
        predicts = packed.targets != NOTHING
        logits = self.backbone.decoder.logits(hidden[predicts] / temperature)
        return functional.cross_entropy(logits, packed.targets[predicts], reduction="none"), packed.owners[predicts]

    def add_gradient(
        self, prefix: Sequence[Tensor], rows: Sequence[Row], weights: Sequence[float], temperature: float = 1
    ) -> float:
        """Of the captions' summed surprise, with one weight a caption. Returns that sum."""
        total, remaining, size = 0.0, torch.tensor(weights, device=self.backbone.device), self.backbone.rows_a_pass
        for start in range(0, len(rows), size):
            part = rows[start : start + size]
            surprise, owners = self.surprise([tensor[start : start + size] for tensor in prefix], part, temperature)
            loss = surprise @ remaining[owners]
            loss.backward()
            total, remaining = total + loss.item(), remaining[sum(map(len, part)) :]
        return total

    def learn(self, prefix: Sequence[Tensor], rows: Sequence[Row], weight: float = 1.0) -> float:
        """Adds the gradient of the cross-entropy a token, and returns that cross-entropy."""
        targets = [int((layout.targets != NOTHING).sum()) for row in rows for _, layout in row]
        return self.add_gradient(prefix, rows, [weight / sum(targets)] * len(targets)) / weight
