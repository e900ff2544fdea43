"""Jobs for the worker that holds the model. The engine is imported inside them, so only that process pays for it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from altsmith.engine.notices import Notice
from altsmith.engine.results import Candidate, Device, DeviceChoice, Doubt, Effort, People
from altsmith.style import Style
from altsmith.workspace.doubts import spans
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
    fingerprint: str
    seconds: float
    doubts: Mapping[str, tuple[Doubt, ...]] = field(default_factory=dict)
    """By the text that they are about."""
    seen_text: tuple[str, ...] = ()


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
    from altsmith.engine.doubts import find_doubts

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
    # Any candidate can be put in the editor, where one with no doubts would look the safer.
    doubts = {}
    for text in (each.text for each in found.candidates):
        shared = (doubt for doubt in found.doubts if spans(text, [doubt]))  # a line that was read may be unsure
        doubts[text] = tuple(dict.fromkeys([*find_doubts(text, [mention, *found.seen_text]), *shared]))
    doubts[found.text] = found.doubts
    seconds = time.monotonic() - started
    return Draft(found.text, found.candidates, found.flaw, fingerprint, seconds, doubts, found.seen_text)


def _captioner(model: ModelChoice) -> "Captioner":
    from altsmith.engine.captioner import Captioner

    if model not in _loaded:
        _loaded.clear()  # first, so that two models are never in memory
        _loaded[model] = Captioner(device=model.device, model=model.folder)
    return _loaded[model]
