"""Many texts about a picture in a single key-value cache.

Each token sees only the path that led to it. So the picture's prefix, and any words that candidates share, are
computed and stored once, and a finished candidate costs nothing more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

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
    picture: int = 0


@dataclass(frozen=True)
class Growth:
    path: TreePath
    logits: Floats
    log_totals: Floats

    @property
    def log_probabilities(self) -> Floats:
        return self.logits - self.log_totals


class TokenTree:
    def __init__(self, network: Network, *prefixes: Cache) -> None:
        """Several pictures' prefixes, of one length, grow side by side."""
        self._network, self.cache, self._pictures = network, network.joined(prefixes), len(prefixes)
        self._size: int = self.cache[0].shape()[2]
        self.root: TreePath = np.arange(self._size)

    def grow(self, shoots: Sequence[Shoot], room: int = 0) -> list[Growth]:
        """All the shoots, in one pass of the decoder.

        Each picture's cache grows by at least `room`. Where that is room enough, its tokens take the same places
        whatever grows beside it, so its sums are rounded the same way.
        """
        counts = [len(shoot.inputs) for shoot in shoots]
        room = max(room, int(np.bincount([shoot.picture for shoot in shoots], counts).max()))
        bias = np.full((self._pictures, room, self._size + room), _HIDDEN, np.float32)
        taken, paths, seats, positions, wanted = [0] * self._pictures, [], list[int](), list[int](), list[int]()
        for shoot, count in zip(shoots, counts, strict=True):
            first, taken[shoot.picture] = taken[shoot.picture], taken[shoot.picture] + count
            paths.append(path := np.concatenate([shoot.path, self._size + np.arange(first, first + count)]))
            for seat, position in enumerate(range(len(shoot.path), len(path)), first):
                bias[shoot.picture, seat, path[: position + 1]] = 0
                seats.append(shoot.picture * room + seat)
                positions.append(position)
            wanted += range(len(seats) - shoot.predictions, len(seats))
        seated = np.zeros((self._pictures, room), np.int64)  # nobody sees what an empty seat holds
        seated.flat[seats] = np.arange(len(seats))
        gates = np.repeat([[shoot.adapter == direction for direction in DIRECTIONS] for shoot in shoots], counts, 0)
        feeds = {
            "inputs": np.concatenate([shoot.inputs for shoot in shoots])[None],
            "positions": np.array([positions], np.int64),
            "gates": gates[None].astype(np.float32),
            "seats": np.array(seats, np.int64),
            "seated": seated,
            "bias": bias,
            "wanted": np.array(wanted, np.int64),
        }
        logits, log_totals, self.cache = self._network.decode(feeds, self.cache)
        self._size += room
        edges = np.cumsum([shoot.predictions for shoot in shoots])[:-1]
        return [Growth(*each) for each in zip(paths, np.split(logits, edges), np.split(log_totals, edges), strict=True)]

    def ask(self, prompts: Sequence[Sequence[int]]) -> list[Growth]:
        """What the base model says next, after each. Tokens that open several of them are computed once."""
        shoots, paths, size = [], list[TreePath](), self._size
        for prompt in prompts:
            shared = [_shared(prompt[:-1], earlier) for earlier in prompts[: len(paths)]]
            count = max(shared, default=0)
            stem = paths[shared.index(count)][: len(self.root) + count] if count else self.root
            shoots.append(Shoot(stem, self._network.embed(prompt[count:]), adapter=None))
            paths.append(np.concatenate([stem, np.arange(size, size := size + len(prompt) - count)]))
        return self.grow(shoots)


def _shared(one: Sequence[int], other: Sequence[int]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(one, other, strict=False))))


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(-1, keepdims=True)
    normalised: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return normalised
