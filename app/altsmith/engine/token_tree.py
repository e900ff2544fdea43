"""Many texts about one picture in a single key-value cache.

Each token sees only the path that led to it. So the picture's prefix, and any words that candidates share, are
computed and stored once, and a finished candidate costs nothing more.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from altsmith.engine.adapters import Floats
from altsmith.engine.network import Cache, Network
from altsmith.engine.results import DIRECTIONS, Direction

_HIDDEN = -1e9

TreePath = NDArray[np.int64]
"""The places in the cache of a text's tokens, from the root."""


@dataclass(frozen=True)
class Shoot:
    """New tokens to put at the end of `path`."""

    path: TreePath
    inputs: Floats
    adapter: Direction | None
    predictions: int = 1
    """How many of the last tokens to give logits for."""


@dataclass(frozen=True)
class Growth:
    path: TreePath
    logits: Floats


class TokenTree:
    def __init__(self, network: Network, prefix: Cache) -> None:
        self._network, self.cache = network, prefix
        self._size: int = prefix[0].shape()[2]
        self.root: TreePath = np.arange(self._size)

    def grow(self, shoots: Sequence[Shoot]) -> list[Growth]:
        """All the shoots, in one pass of the decoder."""
        new = sum(len(shoot.inputs) for shoot in shoots)
        bias = np.full((new, self._size + new), _HIDDEN, np.float32)
        gates, positions = np.zeros((new, len(DIRECTIONS)), np.float32), np.zeros(new, np.int64)
        paths, wanted, start = [], [], 0
        for shoot in shoots:
            count = len(shoot.inputs)
            rows = np.arange(start, start + count)
            bias[np.ix_(rows, shoot.path)] = 0
            bias[np.ix_(rows, self._size + rows)] = np.triu(np.full((count, count), _HIDDEN), 1)
            gates[rows] = [shoot.adapter == direction for direction in DIRECTIONS]
            positions[rows] = len(shoot.path) + np.arange(count)
            paths.append(np.concatenate([shoot.path, self._size + rows]))
            wanted.append(rows[count - shoot.predictions :])
            start += count
        inputs = np.concatenate([shoot.inputs for shoot in shoots])
        feeds = {"inputs": inputs[None], "positions": positions[None], "gates": gates[None], "bias": bias[None]}
        logits, self.cache = self._network.decode(feeds | {"wanted": np.concatenate(wanted)}, self.cache)
        self._size += new
        each = np.split(logits, np.cumsum([shoot.predictions for shoot in shoots])[:-1])
        return [Growth(path, own) for path, own in zip(paths, each, strict=True)]


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(-1, keepdims=True)
    normalised: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return normalised
