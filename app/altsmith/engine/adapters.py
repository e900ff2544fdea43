"""The two captioners' learned weights, as the decoder graph and its inputs need them."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from altsmith.engine.prompt import NOTHING, Layout, Request, bins_of, control_weights
from altsmith.engine.results import DIRECTIONS, Direction
from altsmith.errors import ModelError

UPDATE_SCALE = 2.0

Floats = NDArray[np.float32]


def read_weights(path: Path) -> dict[str, Floats]:
    try:
        return {name: tensor.astype(np.float32, copy=False) for name, tensor in load_file(path).items()}
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{path}: not readable as weights ({error})") from error


def low_rank_weights(folder: Path) -> dict[str, Floats]:
    """Both adapters side by side, under the decoder graph's names. A token's gate picks one half, or neither."""
    forward, backward = (read_weights(folder / f"{direction}.safetensors") for direction in DIRECTIONS)
    weights: dict[str, Floats] = {}
    for key in forward:
        side, _, matrix = key.partition(".")
        if matrix:
            stacked = np.concatenate([forward[key], backward[key]], axis=1 if side == "a" else 2)
            layers = np.ascontiguousarray((stacked if side == "a" else stacked * UPDATE_SCALE).swapaxes(1, 2))
            weights |= {f"adapters.{side}_{matrix}_{layer}": tensor for layer, tensor in enumerate(layers)}
    return weights


class Controls:
    """One direction's control vectors: what is added to the token embeddings to ask for a style."""

    def __init__(self, folder: Path, direction: Direction) -> None:
        weights = read_weights(folder / f"{direction}.safetensors")
        self._slots, self._echo, self._countdown = weights["controls"], weights["echo"], weights["countdown"]
        self._bins = bins_of(len(self._slots))

    def reminders(self, request: Request) -> Floats:
        """For each countdown row, what a predicting position gets: that row, and every control again."""
        reminders: Floats = self._countdown + control_weights(request, self._bins).sum(0) @ self._echo
        return reminders

    def additions(self, request: Request, layout: Layout) -> Floats:
        in_slots = (control_weights(request, self._bins) @ self._slots)[layout.slots]
        reminders = self.reminders(request)[layout.countdown]
        added: Floats = in_slots * (layout.slots != NOTHING)[:, None]
        added += reminders * (layout.countdown != NOTHING)[:, None]
        return added
