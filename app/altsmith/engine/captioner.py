"""The engine's front door: a picture and a style in, ranked captions out."""

import hashlib
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from altsmith.engine.answers import answer, answer_for_flaw
from altsmith.engine.brief import Brief
from altsmith.engine.context import context_terms
from altsmith.engine.doubts import misread
from altsmith.engine.install import Progress
from altsmith.engine.kinds import kind_of
from altsmith.engine.mentions import require_room, tidy_mention
from altsmith.engine.model_folder import RANKING
from altsmith.engine.network import load_network
from altsmith.engine.phrases import hint, sure_texts
from altsmith.engine.proposals import gather
from altsmith.engine.questions import tidy_question
from altsmith.engine.ranking import Ranking
from altsmith.engine.results import (
    EFFORTS,
    PEOPLE,
    Answer,
    Candidate,
    Description,
    Device,
    DeviceChoice,
    Effort,
    People,
)
from altsmith.engine.transcripts import transcript
from altsmith.engine.vetting import Vetter
from altsmith.engine.writer import EncodedPicture, Writer
from altsmith.errors import Cancelled
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import Picture, PictureSource, find_flaw, load_picture, model_view
from altsmith.pictures.ocr import TextReader
from altsmith.pictures.seen_text import SeenText
from altsmith.style import Calibration, Style

_PICTURES_KEPT = 8


@dataclass(frozen=True)
class _Look:
    """All that is worked out once a picture."""

    encoded: EncodedPicture
    seen: SeenText
    kind: str | None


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
        self._reader = TextReader()
        self._looks: OrderedDict[object, _Look] = OrderedDict()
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
        require_room(mention, style.max_chars)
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
            look = self._look(loaded, stop_if_cancelled)
            if look.kind or look.seen.is_all_text:
                candidates, is_shortened = [self._transcribe(look, style, mention)], False
            else:
                brief = replace(brief, read=sure_texts(look.seen), hint=hint(look.seen, style.words))
                candidates, is_shortened = self._write(look.encoded, style, brief, effort, seed, stop_if_cancelled)
        return Description(
            loaded.width,
            loaded.height,
            style,
            tuple(candidates),
            time.perf_counter() - started,
            notice="shortened" if is_shortened else None,
            doubts=candidates[0].doubts,
            seen_text=look.seen.texts,
        )

    def ask(
        self,
        picture: PictureSource,
        question: str,
        *,
        people: People = "neutral",
        cancelled: Callable[[], bool] | None = None,
    ) -> Answer:
        """The text begins "I can't tell." when the picture gives no answer. No earlier question is remembered."""
        question = tidy_question(question)
        if people not in PEOPLE:
            raise ValueError(f"people must be one of {', '.join(PEOPLE)}, not {people!r}")

        def stop_if_cancelled() -> None:
            if cancelled and cancelled():
                raise Cancelled("The question was cancelled.")

        loaded = load_picture(picture)
        if flaw := find_flaw(loaded):
            return answer_for_flaw(flaw)
        with self._turn:
            stop_if_cancelled()
            look = self._look(loaded, stop_if_cancelled)
            return answer(self._writer.network, look.encoded, look.seen, look.kind, question, people, stop_if_cancelled)

    def _transcribe(self, look: _Look, style: Style, mention: str | None) -> Candidate:
        text = transcript(look.seen, look.kind, style, mention)
        (scan,) = self._writer.network.scan(look.encoded.features, [text])
        return Candidate(text, "forward", scan, scan, () if look.kind else misread(text, look.seen))

    def _write(
        self, picture: EncodedPicture, style: Style, brief: Brief, effort: Effort, seed: int, step: Callable[[], None]
    ) -> tuple[list[Candidate], bool]:
        """The ranked candidates, and whether the best is shorter than was asked."""
        writer, ranking, calibration = self._writer, self._ranking, self.calibration
        aim, proposals = gather(writer, picture, style, effort=effort, brief=brief, seed=seed, each_step=step)
        vetted = Vetter(writer, ranking, calibration).vet(picture, proposals, aim, brief, effort, step)
        ranked = ranking.rank(vetted.proposals, vetted.style, calibration, brief.mention, brief.terms, brief.confirmed)
        return ranked, vetted.is_shortened

    def _look(self, picture: Picture, stop_if_cancelled: Callable[[], None]) -> _Look:
        key = picture.image.size, hashlib.sha256(picture.image.tobytes()).digest()
        if key not in self._looks:
            seen = self._reader.read(picture, stop_if_cancelled)
            encoded = self._writer.encode(model_view(picture))
            self._looks[key] = _Look(encoded, seen, kind_of(self._writer.network, encoded, seen))
        self._looks.move_to_end(key)
        if len(self._looks) > _PICTURES_KEPT:
            self._looks.popitem(last=False)
        return self._looks[key]
