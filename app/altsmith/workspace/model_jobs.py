"""Jobs for the worker that holds the model. The engine is imported inside them, so only that process pays for it."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from altsmith.engine.notices import Notice
from altsmith.engine.results import Answer, Candidate, Device, DeviceChoice, Doubt, Effort, People
from altsmith.style import Style
from altsmith.workspace.last_picture import read_picture
from altsmith.workspace.place import Source
from altsmith.workspace.worker import Control

if TYPE_CHECKING:
    from altsmith.engine.captioner import Captioner


@dataclass(frozen=True)
class ModelChoice:
    device: DeviceChoice = "auto"
    folder: Path | None = None


@dataclass(frozen=True)
class Draft:
    text: str
    candidates: tuple[Candidate, ...]
    notice: Notice | None
    """Why `text` is no description."""
    fingerprint: str
    seconds: float
    doubts: tuple[Doubt, ...] = ()
    """Of `text`. Each candidate has its own."""
    seen_text: tuple[str, ...] = ()
    is_shortened: bool = False
    device: Device | None = None


@dataclass(frozen=True)
class Reply:
    question: str
    answer: Answer
    fingerprint: str
    device: Device | None = None


@dataclass(frozen=True)
class InstallProgress:
    stage: str
    done: int
    total: int


_loaded: "dict[ModelChoice, Captioner]" = {}


def check_installed(control: Control) -> bool:
    from altsmith.engine.install import is_installed

    return is_installed()


def install_model(control: Control, *, pack: Path | None) -> None:
    from altsmith.engine.install import install

    last = "", -1

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last
        if (step := (stage, 200 * done // max(total, 1))) != last:  # a download reports thousands of times
            last = step
            control.report(InstallProgress(stage, done, total))

    install(pack=pack, progress=report, cancelled=control.cancelled)


def load_model(control: Control, *, model: ModelChoice) -> Device:
    return _captioner(model).device


def describe(
    control: Control,
    *,
    model: ModelChoice,
    source: Source,
    style: Style,
    effort: Effort,
    seed: int,
    context: str,
    mention: str,
    people: People,
) -> Draft:
    captioner = _captioner(model)
    started = time.monotonic()
    picture, fingerprint = read_picture(source)
    found = captioner.describe(
        picture,
        style,
        effort=effort,
        mention=mention,
        context=context,
        people=people,
        seed=seed,
        cancelled=control.cancelled,
    )
    seconds, is_shortened = time.monotonic() - started, found.notice == "shortened"
    return Draft(
        found.text,
        found.candidates,
        found.flaw,
        fingerprint,
        seconds,
        found.doubts,
        found.seen_text,
        is_shortened,
        captioner.device,
    )


def ask(control: Control, *, model: ModelChoice, source: Source, question: str, people: People) -> Reply:
    captioner = _captioner(model)
    picture, fingerprint = read_picture(source)
    answer = captioner.ask(picture, question, people=people, cancelled=control.cancelled)
    return Reply(question, answer, fingerprint, captioner.device)


def _captioner(model: ModelChoice) -> "Captioner":
    from altsmith.engine.captioner import Captioner

    if model not in _loaded:
        _loaded.clear()  # first, so that two models are never in memory
        _loaded[model] = Captioner(device=model.device, model=model.folder)
    return _loaded[model]
