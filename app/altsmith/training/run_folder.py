"""A run's folder: always a whole model, and until the run ends what is needed to go on with it."""

import os
import pickle
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import filelock
import torch
from safetensors import SafetensorError

from altsmith.style import Calibration
from altsmith.training.record import RECORD_FILE, Record
from altsmith.training.settings import SettingsError, TrainingError
from altsmith.training.weights import WEIGHT_FILES, Weights

CALIBRATION_FILE = "calibration.json"
MODEL_FILES = (*WEIGHT_FILES, CALIBRATION_FILE)
RESUME_FILE = "resume.pt"
_STAGING, _LOCK = ".next", ".lock"


@dataclass
class Checkpoint:
    record: Record
    weights: Weights
    calibration: Calibration
    optimizer: dict[str, Any] | None = None
    """Of the phase that is under way."""
    notes: dict[str, Any] = field(default_factory=dict)
    """What one phase gathers for a later one."""


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def claimed(self) -> Iterator[None]:
        if self.path.exists() and not self.path.is_dir():
            raise SettingsError(f"{self.path}: is a file; --out must be a folder")
        self.path.mkdir(parents=True, exist_ok=True)
        names = {file.name for file in self.path.glob("[!.]*")}
        if names and not names & {RESUME_FILE, RECORD_FILE}:
            raise SettingsError(f"{self.path}: holds other files; --out must be a new folder, or a run to go on with")
        try:
            lock = filelock.FileLock(self.path / _LOCK).acquire(blocking=False)
        except filelock.Timeout:
            raise TrainingError(f"{self.path}: another process is training this run") from None
        with lock:
            self._finish_replacing()
            yield

    def record(self) -> Record | None:
        path = self.path / RECORD_FILE
        return Record.parse(path.read_bytes(), path) if path.exists() else None

    def resume(self, record: Record, weights: Weights) -> Checkpoint:
        path = self.path / RESUME_FILE
        try:
            stored = torch.load(path, map_location="cpu", weights_only=True)
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
            raise TrainingError(f"{path}: cannot be read; go on in a new folder with --start {self.path}") from error
        calibration = Calibration.load(self.path / CALIBRATION_FILE)
        return Checkpoint(record, weights, calibration, stored["optimizer"], stored["notes"])

    def save(self, checkpoint: Checkpoint) -> None:
        try:
            self._write_aside(checkpoint)
        except (OSError, SafetensorError, RuntimeError) as error:  # each writer has its own word for a full disk
            raise TrainingError(f"{self.path}: cannot write a checkpoint ({error}); the last one is kept") from error
        self._finish_replacing()
        if checkpoint.record.finished:
            (self.path / RESUME_FILE).unlink()

    def _write_aside(self, checkpoint: Checkpoint) -> None:
        """The record's arrival marks what is there as whole."""
        staging = self.path / _STAGING
        staging.mkdir()
        checkpoint.weights.save(staging)
        checkpoint.calibration.save(staging / CALIBRATION_FILE)
        with (staging / RESUME_FILE).open("wb") as stream:
            torch.save({"optimizer": checkpoint.optimizer, "notes": checkpoint.notes}, stream)
        (staging / "record").write_text(checkpoint.record.as_json(), encoding="utf-8")
        for file in staging.iterdir():
            with file.open("rb+") as stream:
                os.fsync(stream.fileno())
        (staging / "record").replace(staging / RECORD_FILE)

    def _finish_replacing(self) -> None:
        """Also after a kill: a whole checkpoint is moved in, and a partial one is thrown away."""
        staging = self.path / _STAGING
        if (staging / RECORD_FILE).exists():
            for name in (RESUME_FILE, *MODEL_FILES, RECORD_FILE):
                if (staging / name).exists():
                    (staging / name).replace(self.path / name)
        if staging.exists():
            shutil.rmtree(staging)
