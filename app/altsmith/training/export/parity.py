"""Compares the engine, in fp32, with the torch model that it was exported from."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from altsmith.engine.network import Network
from altsmith.engine.prompt import NOTHING, Prompter, Request, control_weights
from altsmith.engine.results import DIRECTIONS, Device, Direction
from altsmith.engine.writer import Writer
from altsmith.training.network.adapter import Adapter
from altsmith.training.network.base import Vision
from altsmith.training.network.decoder import Decoder
from altsmith.training.network.scan import Scan

TOLERANCE = 1e-3

Case = tuple[NDArray[np.uint8], Sequence[tuple[Request, str]]]
"""A picture's view, and captions to read against it."""


@dataclass(frozen=True)
class Parity:
    """The largest absolute differences: in each direction's logits, and in SCAN's scores."""

    forward: float
    backward: float
    scan: float

    @property
    def holds(self) -> bool:
        return all(difference <= TOLERANCE for difference in astuple(self))  # false for NaN too


@torch.no_grad()
def measure_parity(model: Path, base: Any, cases: Iterable[Case]) -> Parity:
    writer = Writer(Network(model, Device("cpu"), "fp32"))
    prompter, vision, decoder = writer.network.prompter, Vision(base), Decoder(base)
    adapters = {direction: Adapter.load(model / f"{direction}.safetensors", decoder) for direction in DIRECTIONS}
    scan = Scan.load(model / "scan.safetensors")
    differences: dict[str, list[float]] = {"forward": [], "backward": [], "scan": []}
    for view, captions in cases:
        encoded, features = writer.encode(view), vision(torch.tensor(view)[None])
        prefix = _prefix(decoder, prompter, features)
        readings = [(request, direction, text) for request, text in captions for direction in DIRECTIONS]
        for (request, direction, text), logits in zip(readings, writer.logits(encoded, readings), strict=True):
            expected = _logits(decoder, adapters[direction], prompter, prefix, request, direction, text)
            differences[direction].append(np.abs(logits - expected.numpy()).max())
        texts = [text for _, text in captions]
        for text, score in zip(texts, writer.network.scan(encoded.features, texts), strict=True):
            ids = torch.tensor([prompter.scan_ids(text)])
            words = scan.words(decoder.embeddings[ids], torch.tensor([ids.shape[1]]))
            differences["scan"].append(abs(score - float(scan.score(scan.regions(features), words))))
    return Parity(**{name: float(np.max(values)) for name, values in differences.items()})


def _causal(new: int, past: int) -> tuple[Tensor, Tensor]:
    """Positions and bias."""
    return torch.arange(past, past + new)[None], torch.full((1, new, past + new), -1e9).triu(past + 1)


def _prefix(decoder: Decoder, prompter: Prompter, features: Tensor) -> list[Tensor]:
    before, after = (decoder.embeddings[ids][None] for ids in (prompter.before_picture, prompter.after_picture))
    inputs = torch.cat([before, features, after], 1)
    return decoder.forward(inputs, *_causal(inputs.shape[1], 0))[1]


def _logits(
    decoder: Decoder,
    adapter: Adapter,
    prompter: Prompter,
    prefix: list[Tensor],
    request: Request,
    direction: Direction,
    text: str,
) -> Tensor:
    layout = prompter.lay_out(request, direction, text)
    tokens, slots, countdown = (torch.tensor(column) for column in (layout.tokens, layout.slots, layout.countdown))
    weights = torch.tensor(control_weights(request, adapter.bins))
    inputs = adapter.embed(decoder.embeddings, tokens, slots, countdown, weights)[None]
    hidden, _ = decoder(inputs, *_causal(len(tokens), prefix[0].shape[2]), prefix, adapter.update(torch.float32))
    return decoder.logits(hidden[0, torch.tensor(layout.targets != NOTHING)])
