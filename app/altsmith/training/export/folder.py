"""Assembles a model folder beside its destination, checks it, and only then puts it in place."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from safetensors.numpy import save

from altsmith.engine import model_folder
from altsmith.engine.adapters import read_weights
from altsmith.engine.install import base_folder
from altsmith.engine.prompt import Request
from altsmith.errors import ModelError
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture, model_view
from altsmith.style import Calibration
from altsmith.training.export.parity import TOLERANCE, Case, Parity, measure_parity
from altsmith.training.network.base import load_base
from altsmith.training.record import RECORD_FILE

_REPLACED = (RECORD_FILE, *model_folder.CHECKPOINT_FILES, *model_folder.BASE_GRAPHS, model_folder.SCAN_GRAPH)


def export_model(checkpoint: Path, out: Path, *, trace: bool, report: Callable[[str], None]) -> Parity:
    model_folder.require_files(checkpoint, model_folder.CHECKPOINT_FILES, "a training run")
    Calibration.load(checkpoint / "calibration.json")  # damage is found now, not after minutes of tracing
    for weights in checkpoint.glob("*.safetensors"):
        read_weights(weights)
    try:
        _refuse_to_replace_anything_but_a_model(out)
        out = out.resolve()
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".export-") as scratch:
            staging = Path(scratch) / "new"
            if out.exists():  # whatever else is there, such as a model card or a fitted ranking, stays
                shutil.copytree(
                    out, staging, symlinks=True, ignore=lambda folder, _: _REPLACED if Path(folder) == out else ()
                )
            staging.mkdir(exist_ok=True)
            _copy_weights(checkpoint, staging)
            _add_graphs(staging, trace, report)
            report("Checking the graphs against torch")
            parity = measure_parity(staging, load_base(base_folder()), [_check_case()])
            if not parity.holds:
                raise ModelError(f"{checkpoint}: the graphs differ from torch by more than {TOLERANCE}: {parity}")
            if out.exists():  # swapped whole, so that a kill cannot leave a mix of two runs
                out.rename(Path(scratch) / "old")
            staging.rename(out)
    except OSError as error:
        raise ModelError(f"{error.filename or out}: {error.strerror or error}") from error
    return parity


def _refuse_to_replace_anything_but_a_model(out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        try:
            model_folder.check_model_folder(out)
        except ModelError as error:
            raise ModelError(f"{out}: holds other files; give a new folder, or a model to replace") from error


def _copy_weights(checkpoint: Path, staging: Path) -> None:
    for name in model_folder.CHECKPOINT_FILES:
        if name.endswith(".safetensors"):  # a run keeps fp32 for its small steps; a model needs half of that
            weights = read_weights(checkpoint / name)
            (staging / name).write_bytes(save({key: value.astype("float16") for key, value in weights.items()}))
        else:
            shutil.copyfile(checkpoint / name, staging / name)
    if (checkpoint / RECORD_FILE).exists():
        shutil.copyfile(checkpoint / RECORD_FILE, staging / RECORD_FILE)
    rankings = (folder / model_folder.RANKING for folder in (checkpoint, staging, SHIPPED_MODEL))
    (staging / model_folder.RANKING).write_bytes(next(filter(Path.exists, rankings)).read_bytes())
    manifest = {"format": model_folder.FORMAT}
    (staging / model_folder.MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _add_graphs(staging: Path, trace: bool, report: Callable[[str], None]) -> None:
    names = (model_folder.SCAN_GRAPH, *model_folder.BASE_GRAPHS)
    if not trace:
        for name in names:
            shutil.copyfile(SHIPPED_MODEL / name, staging / name)
        return
    from altsmith.training.export.decoder_graph import DecoderGraph
    from altsmith.training.export.graphs import export_graph  # optimum is slow to import
    from altsmith.training.export.modules import ScanGraph, VisionGraph
    from altsmith.training.network.decoder import Decoder
    from altsmith.training.network.scan import Scan

    base = load_base(base_folder())  # a copy of its own, as tracing swaps its attention
    modules = ScanGraph(Scan.load(staging / "scan.safetensors")), VisionGraph(base), DecoderGraph(Decoder(base))
    for name, module in zip(names, modules, strict=True):
        report(f"Tracing {name}")
        export_graph(module, staging / name)


def _check_case() -> Case:
    """A drawn picture, and captions that use every control."""
    extent = (-2.0, -1.2, 0.8, 1.2)
    bands = [Image.effect_mandelbrot((256, 256), extent, 40), Image.linear_gradient("L"), Image.radial_gradient("L")]
    view = model_view(load_picture(Image.merge("RGB", bands)))
    return view, [
        (Request(7, 0.2, 0.8, 1.0, 2, "simple", "fractal"), "A dark fractal floats on green light."),
        (Request(14), "A black shape with a red edge lies on a field of soft colours."),
    ]
