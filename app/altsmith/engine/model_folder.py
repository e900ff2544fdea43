"""A model folder: the shipped `models/`, or one made by `altsmith export`."""

import json
from pathlib import Path

from altsmith.errors import ModelError

FORMAT = 1
MANIFEST = "model.json"
BASE_GRAPHS = ("vision.onnx", "decoder.onnx")
SCAN_GRAPH = "scan.onnx"
CHECKPOINT_FILES = ("forward.safetensors", "backward.safetensors", "scan.safetensors", "calibration.json")
RANKING = "ranking.json"


def require_files(folder: Path, names: tuple[str, ...], kind: str) -> None:
    if not folder.is_dir():
        raise ModelError(f"{folder}: no such folder")
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise ModelError(f"{folder}: not {kind}; it lacks {', '.join(missing)}")


def check_model_folder(folder: Path) -> None:
    names = (MANIFEST, *BASE_GRAPHS, SCAN_GRAPH, *CHECKPOINT_FILES, RANKING)
    require_files(folder, names, "a model folder made by `altsmith export`")
    try:
        is_newer = json.loads((folder / MANIFEST).read_bytes())["format"] > FORMAT
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{folder / MANIFEST}: damaged ({error})") from error
    if is_newer:
        raise ModelError(f"{folder}: made by a newer Altsmith; update the app to use it")
