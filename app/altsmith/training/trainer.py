"""A training run from its data to its last checkpoint."""

import math
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import Protocol

import torch

from altsmith.style import Calibration, measure
from altsmith.training.backbone import Backbone
from altsmith.training.data import CaptionedPicture
from altsmith.training.examples import Labeller, as_sentence
from altsmith.training.features import FeatureCache
from altsmith.training.loop import Step, run_phase
from altsmith.training.record import Progress, Record, describe_data, describe_start
from altsmith.training.run_folder import CALIBRATION_FILE, MODEL_FILES, Checkpoint, RunFolder
from altsmith.training.settings import STAGES, Settings, SettingsError, Stage, TrainingError, rate_for
from altsmith.training.stages.captioners import CrossEntropy
from altsmith.training.stages.phase import Workbench
from altsmith.training.stages.scan import EncodePictures, FitScan, WriteCandidates
from altsmith.training.stages.self_critical import SelfCritical
from altsmith.training.weights import Weights

AnyPhase = CrossEntropy | SelfCritical | EncodePictures | WriteCandidates | FitScan
PHASES: dict[Stage, tuple[type[AnyPhase], ...]] = {
    "captioners": (CrossEntropy,),
    "self-critical": (SelfCritical,),
    "scan": (EncodePictures, WriteCandidates, FitScan),
}
BATCHES = {"cpu": 4, "cuda": 16}
MOST_CAPTIONS_TO_FIT = 50_000
STEPS_TO_LEARN_A_STYLE = 40


class Listener(Protocol):
    def say(self, message: str) -> None: ...
    def problem(self, message: str) -> None: ...
    def step(self, step: Step) -> None: ...


def train(
    data: Path,
    pictures: Sequence[CaptionedPicture],
    out: Path,
    settings: Settings,
    *,
    start: Path | None,
    base: Path,
    device: torch.device,
    listener: Listener,
) -> Record:
    """Train on from `start`, or from scratch without one. A run that `out` already holds is resumed."""
    batch = settings.batch or BATCHES[device.type]
    rate = settings.rate or rate_for(batch)
    settings = replace(settings, stages=tuple(s for s in STAGES if s in settings.stages), batch=batch, rate=rate)
    asked = Record(describe_data(data, pictures), {"name": start.resolve().name} if start else None, asdict(settings))
    folder = RunFolder(out)
    with folder.claimed():
        record = folder.record()
        if record and (differences := record.differences(asked)):
            advice = f"to go on from it with new settings, use --start {out} and another --out"
            raise SettingsError(f"{out}: holds a run with {'; '.join(differences)}; {advice}")
        if record and record.finished:
            listener.say(f"{out} is already finished.")
            return record
        if start and not record:
            asked.start = describe_start(start, MODEL_FILES)
        backbone = Backbone(base, device)
        if record:
            listener.say(f"Resuming {out} from its last checkpoint.")
            checkpoint = folder.resume(record, Weights.load(out, backbone.decoder))
        else:
            checkpoint = _first_checkpoint(asked, pictures, settings, start, backbone)
            folder.save(checkpoint)
        checkpoint.weights.to(device)
        checkpoint.record.devices = sorted({*checkpoint.record.devices, f"{device.type} {backbone.dtype}"})
        chosen = Random(f"{settings.seed}/subset").sample(pictures, len(pictures))[: settings.pictures]
        listener.say(f"Training on {len(chosen):,} pictures, on {device.type}, {batch} a step.")
        labeller, cache = Labeller(pictures, checkpoint.calibration), FeatureCache(backbone, listener.problem)
        bench = Workbench(settings, batch, rate, chosen, labeller, backbone, cache, checkpoint)
        try:
            _run_phases(bench, folder, listener)
        except torch.OutOfMemoryError as error:
            raise TrainingError("the GPU ran out of memory; start again with a smaller --batch") from error
        return checkpoint.record


def _first_checkpoint(
    record: Record, pictures: Sequence[CaptionedPicture], settings: Settings, start: Path | None, backbone: Backbone
) -> Checkpoint:
    torch.manual_seed(settings.seed)
    decoder, bins = backbone.decoder, settings.bins
    weights = Weights.load(start, decoder, bins) if start else Weights.random(decoder, bins)
    # A start's control vectors mean what its calibration says. A new fit, above all to one narrow house style,
    # would stretch that style over the whole of each slider and undo what they have learned.
    if start and settings.decorrelate:
        return Checkpoint(record, weights, Calibration.load(start / CALIBRATION_FILE))
    captions = [caption for picture in pictures for caption in picture.captions]
    sample = Random(settings.seed).sample(captions, min(len(captions), MOST_CAPTIONS_TO_FIT))
    calibration = Calibration.fit([measure(as_sentence(text)) for text in sample], decorrelate=settings.decorrelate)
    return Checkpoint(record, weights, calibration)


def _run_phases(bench: Workbench, folder: RunFolder, listener: Listener) -> None:
    checkpoint, record = bench.checkpoint, bench.checkpoint.record
    kinds = [kind for stage in bench.settings.stages for kind in PHASES[stage]]
    seconds_left = (bench.settings.minutes or math.inf) * 60
    for number, kind in enumerate(kinds):
        progress = record.progress.setdefault(kind.name, Progress(record.pictures_before(kind.name)))
        if not progress.finished:
            began = time.monotonic()
            phase = kind(bench)
            progress.seconds += time.monotonic() - began
            # Time that a phase leaves goes to the later ones.
            seconds = max(seconds_left * kind.time_share / sum(later.time_share for later in kinds[number:]), 1e-3)
            if kind is CrossEntropy and phase.steps < STEPS_TO_LEARN_A_STYLE:
                advice = f"A new style takes about {STEPS_TO_LEARN_A_STYLE} steps, and this run has {phase.steps}"
                listener.say(f"{advice}. For more, raise --epochs.")
            if phase.steps:
                run_phase(phase, progress, seconds, lambda: folder.save(checkpoint), listener.step)
            else:
                listener.say(f"Skipping {kind.name}: {kind.lacking}.")
            progress.finished, checkpoint.optimizer, record.finished = True, None, kind is kinds[-1]
            folder.save(checkpoint)
        seconds_left -= progress.seconds
