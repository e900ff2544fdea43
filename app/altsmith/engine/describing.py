"""The way from a few pictures to their descriptions: look at each, write for all together, then vet and rank each."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from altsmith.engine.brief import Brief
from altsmith.engine.doubts import misread
from altsmith.engine.looks import Look, Looks
from altsmith.engine.model_folder import RANKING
from altsmith.engine.phrases import hint, sure_texts
from altsmith.engine.proposals import first_searches, gather
from altsmith.engine.ranking import Ranking
from altsmith.engine.results import Candidate, Description, Effort
from altsmith.engine.searches import Search
from altsmith.engine.transcripts import transcript
from altsmith.engine.vetting import Vetter
from altsmith.engine.writer import Writer
from altsmith.errors import DeviceError, InferenceError, PictureError
from altsmith.pictures import Picture
from altsmith.style import Calibration, Style

Outcome = Description | PictureError | InferenceError


@dataclass(frozen=True)
class Order:
    style: Style
    brief: Brief
    effort: Effort
    seed: int


@dataclass(frozen=True)
class _Begun:
    """A picture whose candidates are yet to be written."""

    description: Description
    look: Look
    brief: Brief
    searches: list[Search]


class Describer:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.looks = writer, Looks(writer)
        self._ranking = Ranking.load(writer.network.model / RANKING)
        self.calibration = Calibration.load(writer.network.model / "calibration.json")

    def describe(
        self, pictures: Sequence[Picture | PictureError], order: Order, each_step: Callable[[], None]
    ) -> list[Outcome]:
        """A picture that could not be read, or for which nothing whole was written, has its error in its place."""
        begun = [self._begin(p, order, each_step) if isinstance(p, Picture) else p for p in pictures]
        tasks, started = [(b.look.encoded, b.searches) for b in begun if isinstance(b, _Begun)], time.perf_counter()
        self.writer.write_together(tasks, each_step)
        share = (time.perf_counter() - started) / max(len(tasks), 1)
        return [self._finish(b, order, share, each_step) if isinstance(b, _Begun) else b for b in begun]

    def _begin(self, picture: Picture, order: Order, each_step: Callable[[], None]) -> Outcome | _Begun:
        started, style = time.perf_counter(), order.style
        look = self.looks.at(picture, each_step)
        bare = Description(picture.width, picture.height, style, (), time.perf_counter() - started)
        if not isinstance(look, Look):
            return replace(bare, notice=look)
        bare = replace(bare, seen_text=look.seen.texts)
        if look.is_for_reading:
            each_step()
            only = self._transcribe(look, order)
            return replace(bare, candidates=(only,), doubts=only.doubts, seconds=time.perf_counter() - started)
        brief = replace(order.brief, read=sure_texts(look.seen), hint=hint(look.seen, style.words))
        return _Begun(bare, look, brief, first_searches(self.writer, style, order.effort, brief, order.seed))

    def _transcribe(self, look: Look, order: Order) -> Candidate:
        text = transcript(look.seen, look.kind, order.style, order.brief.mention)
        (scan,) = self.writer.network.scan(look.encoded.features, [text])
        return Candidate(text, "forward", scan, scan, misread(text, look.seen))

    def _finish(self, begun: _Begun, order: Order, seconds_writing: float, each_step: Callable[[], None]) -> Outcome:
        started, picture, brief, effort = time.perf_counter(), begun.look.encoded, begun.brief, order.effort
        try:
            aim, proposals = gather(
                self.writer,
                picture,
                order.style,
                effort=effort,
                brief=brief,
                seed=order.seed,
                each_step=each_step,
                written=begun.searches,
            )
        except DeviceError:
            raise
        except InferenceError as error:
            return error
        vetted = Vetter(self.writer, self._ranking, self.calibration).vet(
            picture, proposals, aim, brief, effort, each_step
        )
        ranked = self._ranking.rank(
            vetted.proposals, vetted.style, self.calibration, brief.mention, brief.terms, brief.confirmed
        )
        return replace(
            begun.description,
            candidates=tuple(ranked),
            doubts=ranked[0].doubts,
            notice="shortened" if vetted.is_shortened else None,
            seconds=begun.description.seconds + seconds_writing + time.perf_counter() - started,
        )
