"""The engine's front door: a picture and a style in, ranked captions out."""

import hashlib
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path

from altsmith.engine.brief import Brief
from altsmith.engine.context import context_terms
from altsmith.engine.doubts import find_doubts
from altsmith.engine.install import Progress
from altsmith.engine.mentions import tidy_mention
from altsmith.engine.model_folder import RANKING
from altsmith.engine.network import load_network
from altsmith.engine.proposals import gather
from altsmith.engine.ranking import Ranking
from altsmith.engine.results import EFFORTS, PEOPLE, Description, Device, DeviceChoice, Effort, People
from altsmith.engine.writer import EncodedPicture, Writer
from altsmith.errors import Cancelled
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import Picture, PictureSource, find_flaw, load_picture, model_view
from altsmith.style import Calibration, Style

_PICTURES_KEPT = 8


class Captioner:
    """Loads the model, which the very first use downloads. Threads may share one: their requests take turns."""

    def __init__(
        self,
        *,
        device: DeviceChoice = "auto",
        model: str | os.PathLike[str] | None = None,
        progress: Progress | None = None,
    ) -> None:
        folder = SHIPPED_MODEL if model is None else Path(model)
        self._writer = Writer(load_network(folder, device, progress))
        self._ranking = Ranking.load(folder / RANKING)
        self.calibration = Calibration.load(folder / "calibration.json")
        self._encoded: OrderedDict[bytes, EncodedPicture] = OrderedDict()
        self._turn = threading.Lock()

    @property
    def device(self) -> Device:
        return self._writer.network.device

    def describe(
        self,
        picture: PictureSource,
        style: Style | None = None,
        *,
        effort: Effort = "standard",
        mention: str | None = None,
        context: str | None = None,
        people: People = "neutral",
        seed: int = 0,
        cancelled: Callable[[], bool] | None = None,
    ) -> Description:
        """`picture` is a path, a file's bytes or a Pillow image. Raises Cancelled soon after `cancelled()` is true."""
        started, style, mention = time.perf_counter(), style or Style(), tidy_mention(mention)
        if effort not in EFFORTS:
            raise ValueError(f"effort must be one of {', '.join(EFFORTS)}, not {effort!r}")
        if people not in PEOPLE:
            raise ValueError(f"people must be one of {', '.join(PEOPLE)}, not {people!r}")
        brief = Brief(people=people, mention=mention, terms=context_terms(context))

        def stop_if_cancelled() -> None:
            if cancelled and cancelled():
                raise Cancelled("The description was cancelled.")

        loaded = load_picture(picture)
        if flaw := find_flaw(loaded):
            return Description(loaded.width, loaded.height, style, (), time.perf_counter() - started, notice=flaw)
        with self._turn:
            stop_if_cancelled()
            encoded = self._encode(loaded)
            aim, proposals = gather(
                self._writer, encoded, style, effort=effort, brief=brief, seed=seed, each_step=stop_if_cancelled
            )
            candidates = self._ranking.rank(proposals, aim, self.calibration, mention, brief.terms)
        doubts = find_doubts(candidates[0].text, [mention or ""])
        seconds = time.perf_counter() - started
        return Description(loaded.width, loaded.height, style, tuple(candidates), seconds, doubts=doubts)

    def _encode(self, picture: Picture) -> EncodedPicture:
        view = model_view(picture)
        key = hashlib.sha256(view.tobytes()).digest()
        if key not in self._encoded:
            self._encoded[key] = self._writer.encode(view)
        self._encoded.move_to_end(key)
        if len(self._encoded) > _PICTURES_KEPT:
            self._encoded.popitem(last=False)
        return self._encoded[key]
