"""One captioner's learned weights: the control vectors, and a low-rank update of every decoder matrix."""

import math
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from altsmith.engine.adapters import UPDATE_SCALE
from altsmith.engine.prompt import COUNTDOWN_ROWS, Request, bins_of, control_weights
from altsmith.training.network.decoder import MATRICES, Decoder, Update

RANK = 16


class Adapter(nn.Module):
    def __init__(self, decoder: Decoder, bins: int = 0) -> None:
        super().__init__()
        self.bins = bins
        vectors, width, layers = control_weights(Request(1), bins).shape[1], decoder.width, len(decoder.layers)
        first: Any = decoder.layers[0]
        shapes = {matrix: first[matrix].shape for matrix in MATRICES}
        self.controls = nn.Parameter(torch.randn(vectors, width) * 0.1)
        self.echo = nn.Parameter(torch.zeros(vectors, width))
        self.countdown = nn.Parameter(torch.randn(COUNTDOWN_ROWS, width) * 0.02)
        self.a = nn.ParameterDict({m: torch.randn(layers, RANK, i) / math.sqrt(3 * i) for m, (_, i) in shapes.items()})
        self.b = nn.ParameterDict({m: torch.zeros(layers, o, RANK) for m, (o, _) in shapes.items()})

    @classmethod
    def load(cls, path: Path, decoder: Decoder) -> Self:
        weights = load_file(path)
        adapter = cls(decoder, bins_of(len(weights["controls"])))
        adapter.load_state_dict(weights)
        return adapter

    def update(self, dtype: torch.dtype) -> Update:
        """Make one for each pass: it holds that pass's views of the weights."""
        down = {matrix: self.a[matrix].to(dtype).unbind() for matrix in MATRICES}
        up = {matrix: (self.b[matrix] * UPDATE_SCALE).to(dtype).unbind() for matrix in MATRICES}
        return lambda layer, matrix, x: functional.linear(functional.linear(x, down[matrix][layer]), up[matrix][layer])

    def embed(self, table: Tensor, tokens: Tensor, slots: Tensor, countdown: Tensor, weights: Tensor) -> Tensor:
        """A Layout's columns [...] and each position's `control_weights` [..., slot, vector] to decoder inputs."""
        in_slot = slots[..., None] == torch.arange(weights.shape[-2], device=slots.device)
        inputs = table[tokens] * (tokens >= 0)[..., None] + (weights * in_slot[..., None]).sum(-2) @ self.controls
        reminder = weights.sum(-2) @ self.echo + functional.embedding(countdown.clamp(min=0), self.countdown)
        return inputs + reminder * (countdown >= 0)[..., None]
