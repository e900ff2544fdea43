"""The engine's front door: a picture and a style in, ranked captions out."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TypeVar

from altsmith.engine.answers import answer, answer_for_flaw
from altsmith.engine.brief import Brief
from altsmith.engine.context import context_terms
from altsmith.engine.describing import Describer, Order, Outcome
from altsmith.engine.install import Progress
from altsmith.engine.looks import Look
from altsmith.engine.mentions import require_room, tidy_mention
from altsmith.engine.network import Network, load_network
from altsmith.engine.questions import tidy_question
from altsmith.engine.results import EFFORTS, PEOPLE, Answer, Description, Device, DeviceChoice, Effort, People
from altsmith.engine.writer import PICTURES_TOGETHER, Writer
from altsmith.errors import AltsmithError, Cancelled, DeviceError, PictureError
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import Picture, PictureSource, load_picture
from altsmith.style import Style, measure

Result = TypeVar("Result")


class Captioner:
    """Loads the model, which the very first use downloads. Threads may share one: their requests take turns.

    With `device="auto"`, work that fails on the GPU moves to the CPU for good, and `on_fallback` is told.
    """

    def __init__(
        self,
        *,
        device: DeviceChoice = "auto",
        model: str | os.PathLike[str] | None = None,
        progress: Progress | None = None,
        on_fallback: Callable[[Device], None] = lambda _: None,
    ) -> None:
        folder = SHIPPED_MODEL if model is None else Path(model)
        with ThreadPoolExecutor(1) as beside:  # onnxruntime loads on one core, and leaves Python free meanwhile
            beside.submit(_load_slow_libraries)
            writer = Writer(load_network(folder, device, progress))
        self._describer = Describer(writer)
        self._may_fall_back, self._on_fallback, self._progress = device == "auto", on_fallback, progress
        self.calibration = self._describer.calibration
        self._turn = threading.Lock()

    @property
    def device(self) -> Device:
        return self._describer.writer.network.device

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
        (outcome,) = self.describe_all(
            [picture],
            style,
            effort=effort,
            mention=mention,
            context=context,
            people=people,
            seed=seed,
            cancelled=cancelled,
        )
        if isinstance(outcome, AltsmithError):
            raise outcome
        return outcome

    def describe_all(
        self,
        pictures: Iterable[PictureSource],
        style: Style | None = None,
        *,
        effort: Effort = "standard",
        mention: str | None = None,
        context: str | None = None,
        people: People = "neutral",
        seed: int = 0,
        cancelled: Callable[[], bool] | None = None,
    ) -> Iterator[Outcome]:
        """For each picture in turn, what `describe` would return or raise. Faster, as a few are written together."""
        style, mention = style or Style(), tidy_mention(mention)
        require_room(mention, style.max_chars)
        _require_one_of("effort", effort, EFFORTS)
        _require_one_of("people", people, PEOPLE)
        order = Order(style, Brief(people=people, mention=mention, terms=context_terms(context)), effort, seed)
        # Each is read as it is drawn: the next may close its file, or be the same image at another frame.
        each_step, waiting = partial(_stop_if, cancelled, "description"), map(_picture_or_error, pictures)
        groups = iter(lambda: list(islice(waiting, PICTURES_TOGETHER)), [])
        return (outcome for group in groups for outcome in self._describe_group(group, order, each_step))

    def _describe_group(
        self, group: list[Picture | PictureError], order: Order, each_step: Callable[[], None]
    ) -> Iterable[Outcome]:
        """What fails together is done singly, since memory may suffice for that, and one picture may be the cause."""
        try:
            return self._in_turn(lambda describer: describer.describe(group, order, each_step))
        except Cancelled:
            raise
        except Exception as error:
            if len(group) == 1 and isinstance(error, DeviceError):
                return [DeviceError(str(error))]  # without the traceback, whose frames hold the caches
            if len(group) == 1:
                raise
        return (outcome for one in group for outcome in self._describe_group([one], order, each_step))

    def ask(
        self,
        picture: PictureSource,
        question: str,
        *,
        people: People = "neutral",
        cancelled: Callable[[], bool] | None = None,
    ) -> Answer:
        """The text begins "I can't tell." when the picture gives no answer. No earlier question is remembered."""
        question, each_step = tidy_question(question), partial(_stop_if, cancelled, "question")
        _require_one_of("people", people, PEOPLE)
        loaded = load_picture(picture)

        def reply(describer: Describer) -> Answer:
            if not isinstance(look := describer.looks.at(loaded, each_step), Look):
                return answer_for_flaw(look)
            return answer(describer.writer.network, look.encoded, look.seen, look.kind, question, people, each_step)

        return self._in_turn(reply)

    def _in_turn(self, work: Callable[[Describer], Result]) -> Result:
        with self._turn:
            try:
                return work(self._describer)
            except DeviceError as error:
                if self.device.name == "cpu" or not self._may_fall_back:
                    raise
                device = Device("cpu", str(error))
            self._on_fallback(device)
            network = Network(self._describer.writer.network.model, device, "int8", self._progress)
            self._describer = Describer(Writer(network))
            return work(self._describer)


def _load_slow_libraries() -> None:
    """A failure here is met again, and reported, where the library is used."""
    import_module("altsmith.pictures.ocr")
    measure("The tagger and the word lists load on first use.")


def _picture_or_error(source: PictureSource) -> Picture | PictureError:
    try:
        return load_picture(source)
    except PictureError as error:
        return error


def _require_one_of(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def _stop_if(cancelled: Callable[[], bool] | None, work: str) -> None:
    if cancelled and cancelled():
        raise Cancelled(f"The {work} was cancelled.")
