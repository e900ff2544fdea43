"""A writer that keeps what it sees and writes on disk, so that a stopped run can go on and two engines share a run."""

import hashlib
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from altsmith.engine.adapters import Floats
from altsmith.engine.network import Network
from altsmith.engine.prompt import Request
from altsmith.engine.results import Direction
from altsmith.engine.searches import Search
from altsmith.engine.writer import EncodedPicture, Task, Writer
from altsmith.training.evaluation.runner import model_key

T = TypeVar("T")


class KeptWriter(Writer):
    """What is kept is keyed by graphs, weights and request, not by the engine's code."""

    def __init__(self, network: Network, folder: Path) -> None:
        super().__init__(network)
        self._folder = folder / model_key(network)[:16]
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(self, view: NDArray[np.uint8]) -> EncodedPicture:
        return self.encode_features(self.kept(view.tobytes(), lambda: self.network.see(view)))

    def write_together(self, tasks: Sequence[Task], each_step: Callable[[], None]) -> None:
        for picture, searches in tasks:
            self._write_or_recall(picture, searches, each_step)

    def _write_or_recall(self, picture: EncodedPicture, searches: Sequence[Search], step: Callable[[], None]) -> None:
        def written() -> Sequence[Search]:
            Writer.write_together(self, [(picture, searches)], step)
            return searches

        asked = [(search.drafts, _seeds(search)) for search in searches]
        for search, done in zip(
            searches, self.kept(picture.features.tobytes() + repr(asked).encode(), written), strict=True
        ):
            search.drafts = done.drafts

    def read(self, picture: EncodedPicture, request: Request, direction: Direction, *texts: str) -> list[Floats]:
        key = picture.features.tobytes() + repr((request, direction, texts)).encode()
        return self.kept(key, lambda: Writer.read(self, picture, request, direction, *texts))

    def kept(self, key: bytes, make: Callable[[], T]) -> T:
        stored = self._folder / hashlib.sha256(key).hexdigest()
        if not stored.exists():
            unfinished = stored.with_suffix(".part")
            unfinished.write_bytes(pickle.dumps(make()))
            unfinished.replace(stored)
        return pickle.loads(stored.read_bytes())


def _seeds(search: Search) -> object:
    return [value.bit_generator.state for value in vars(search).values() if isinstance(value, np.random.Generator)]
