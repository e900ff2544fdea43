"""A model folder: the shipped `models/`, or one made by `altsmith export`."""

import json
from pathlib import Path

from altsmith.errors import ModelError
from altsmith.paths import SHIPPED_MODEL

FORMAT = 2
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
    if _format_of(folder) > FORMAT:
        raise ModelError(f"{folder}: made by a newer Altsmith; update the app to use it")


def base_graphs(folder: Path) -> list[Path]:
    """An older folder's decoder takes other inputs. Graphs hold no weights, so the shipped ones stand in."""
    return [(folder if _format_of(folder) == FORMAT else SHIPPED_MODEL) / name for name in BASE_GRAPHS]


def _format_of(folder: Path) -> int:
    try:
        return int(json.loads((folder / MANIFEST).read_bytes())["format"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{folder / MANIFEST}: damaged ({error})") from error
