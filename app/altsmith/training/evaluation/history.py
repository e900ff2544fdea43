"""What a model folder's record says of its training, and whether that took in the data being evaluated."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from altsmith.training.record import RECORD_FILE, Record
from altsmith.training.settings import TrainingError


def read_runs(model: Path) -> list[Record]:
    """The last run, then the one it started from, and so on. Empty where the folder has no readable record."""
    path, runs = model / RECORD_FILE, []
    try:
        runs.append(Record.parse(path.read_bytes(), path))
        while earlier := (runs[-1].start or {}).get("record"):
            runs.append(Record.parse(json.dumps(earlier), path))
    except (OSError, TrainingError, AttributeError):
        pass
    return runs


def overlap_warning(name: str, runs: Sequence[Record], data: Mapping[str, Any]) -> str | None:
    """`data` is from `describe_data`. A record holds one hash for all its data, so a partial overlap is not seen."""
    if not runs:
        return f"There is no readable record of how {name} was trained, so it may have seen these pictures."
    if any(run.data.get("sha256") == data["sha256"] for run in runs):
        return f"This is the data that {name} was trained on. Its figures are too good: use held-out pictures."
    if any(all(run.data.get(key) == data[key] for key in ("name", "pictures")) for run in runs):
        return f"This may be the data that {name} was trained on: it has the same name and as many pictures."
    return None


def summary(runs: Sequence[Record]) -> str:
    """The settings that the training ablations vary."""
    if not runs:
        return "no record"
    stages = dict.fromkeys(stage for run in reversed(runs) for stage in run.settings.get("stages", ()))
    # A run keeps its start's bins and calibration.
    bins = next((run.settings["bins"] for run in runs if run.settings.get("bins")), 0)
    decorrelated = all(run.settings.get("decorrelate", True) for run in runs)
    controls = f"{bins} bins" if bins else "interpolation"
    return f"{', '.join(stages)}; {controls}; {'decorrelated' if decorrelated else 'not decorrelated'}"
