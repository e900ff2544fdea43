"""Runs the engine on a data set's pictures, keeping what is slow on disk so that a stopped run can go on."""

import hashlib
import json
import uuid
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from altsmith.engine import model_folder
from altsmith.engine.adapters import Floats
from altsmith.engine.brief import Brief
from altsmith.engine.install import bound_folder
from altsmith.engine.network import Network
from altsmith.engine.proposals import Proposal, gather
from altsmith.engine.ranking import Ranking
from altsmith.engine.results import Candidate, Effort
from altsmith.engine.vetting import Vetter
from altsmith.engine.writer import EncodedPicture, Writer
from altsmith.paths import home
from altsmith.pictures import load_picture, model_view
from altsmith.style import Calibration, Style
from altsmith.training.evaluation import stock

# Reference captions say "man" and "woman", so "person" would be scored as a miss.
_BRIEF = Brief(people="as-seen")


@dataclass(frozen=True)
class Trial:
    """One request: all that the searches proposed, and what the app would show."""

    style: Style
    proposals: list[Proposal]
    candidates: list[Candidate]


class Runner:
    def __init__(self, network: Network, keep: Path | None = None) -> None:
        """`keep` is a folder for proposals. They are keyed by graphs, weights and request, not by the code."""
        self.writer, self._keep = Writer(network), keep
        self.calibration = Calibration.load(network.model / "calibration.json")
        self.ranking = Ranking.load(network.model / model_folder.RANKING)
        self._features = home() / "features" / bound_folder(network.model, network.precision).name
        self.model_key = model_key(network)
        self.engine = f"{network.device.name}, {network.precision}"
        self._latest: tuple[Path, EncodedPicture] | None = None

    def features(self, picture: Path) -> Floats:
        view = _view(picture)
        stored = self._features / f"{_digest(view.tobytes())}.npy"
        if not stored.exists():
            features = self.writer.network.see(view)
            _write_whole(stored, lambda file: np.save(file, features))
        loaded: Floats = np.load(stored)
        return loaded

    def encoded(self, picture: Path) -> EncodedPicture:
        """Only the latest is kept, so ask for all of one picture's trials together."""
        if self._latest is None or self._latest[0] != picture:
            self._latest = picture, self.writer.encode_features(self.features(picture))
        return self._latest[1]

    def proposed(self, picture: Path, style: Style, effort: Effort = "standard") -> Trial:
        """Ranked without the second look and without cuts."""

        def make() -> object:
            aim, proposals = gather(self.writer, self.encoded(picture), style, effort=effort, brief=_BRIEF)
            return {"aim": asdict(aim), "proposals": [asdict(proposal) for proposal in proposals]}

        record = self._kept(picture, (style, effort, _BRIEF.people), make)
        aim, proposals = Style(**record["aim"]), [Proposal(**fields) for fields in record["proposals"]]
        return Trial(aim, proposals, self.ranking.rank(proposals, aim, self.calibration))

    def trial(self, picture: Path, style: Style, effort: Effort = "standard") -> Trial:
        trial, vetter = self.proposed(picture, style, effort), Vetter(self.writer, self.ranking, self.calibration)

        def make() -> object:
            return asdict(vetter.vet(self.encoded(picture), trial.proposals, trial.style, _BRIEF, effort))

        record = self._kept(picture, (style, effort, _BRIEF.people, self.ranking), make)
        shown = [Proposal(**fields) for fields in record["proposals"]]
        return replace(trial, candidates=self.ranking.rank(shown, Style(**record["style"]), self.calibration))

    def _kept(self, picture: Path, request: object, make: Callable[[], object]) -> Any:
        if self._keep is None:
            return make()
        stored = self._keep / f"{_digest(self.model_key.encode(), picture.read_bytes(), repr(request).encode())}.json"
        if not stored.exists():
            text = json.dumps(make())
            _write_whole(stored, lambda file: file.write(text.encode()))
        return json.loads(stored.read_bytes())

    def stock_caption(self, picture: Path, words: int) -> str:
        """From the base model alone, so it is kept once for all models."""
        key = _digest(self._features.name.encode(), picture.read_bytes(), stock.prompt(words).encode())
        stored = self._keep / f"{key}.txt" if self._keep else None
        if stored and stored.exists():
            return stored.read_bytes().decode()
        text = stock.caption(self.writer.network, self.encoded(picture), words)
        if stored:
            _write_whole(stored, lambda file: file.write(text.encode()))
        return text


def model_key(network: Network) -> str:
    """Changes with the graphs, their precision and the trained weights."""
    weights = [(network.model / name).read_bytes() for name in model_folder.CHECKPOINT_FILES]
    return _digest(bound_folder(network.model, network.precision).name.encode(), *weights)


def _view(picture: Path) -> NDArray[np.uint8]:
    return model_view(load_picture(picture))


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()


def _write_whole(path: Path, write: Callable[[BinaryIO], object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{uuid.uuid4().hex}.part")
    with unfinished.open("wb") as file:
        write(file)
    unfinished.replace(path)
