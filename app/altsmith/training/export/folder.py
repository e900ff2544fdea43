"""Assembles a model folder beside its destination, checks it, and only then puts it in place."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from altsmith.engine import base_files, model_folder
from altsmith.engine.adapters import read_weights
from altsmith.engine.install import base_folder
from altsmith.engine.prompt import Request
from altsmith.errors import ModelError
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture, model_view
from altsmith.style import Calibration
from altsmith.training.export.parity import TOLERANCE, Case, Parity, measure_parity
from altsmith.training.network.base import load_base

_SETTINGS = "settings.json"


def export_model(checkpoint: Path, out: Path, *, trace: bool, report: Callable[[str], None]) -> Parity:
    model_folder.require_files(checkpoint, model_folder.CHECKPOINT_FILES, "a training run")
    Calibration.load(checkpoint / "calibration.json")  # damage is found now, not after minutes of tracing
    for weights in checkpoint.glob("*.safetensors"):
        read_weights(weights)
    try:
        if out.exists() and any(out.iterdir()) and not (out / model_folder.MANIFEST).exists():
            raise ModelError(f"{out}: holds other files; give a new folder, or a model to replace")
        out.absolute().parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.absolute().parent, prefix=".export-") as scratch:
            staging = Path(scratch)
            _copy_weights(checkpoint, staging)
            _add_graphs(staging, trace, report)
            report("Checking the graphs against torch")
            parity = measure_parity(staging, load_base(base_folder()), [_check_case()])
            if not parity.holds:
                raise ModelError(f"{checkpoint}: the graphs differ from torch by more than {TOLERANCE}: {parity}")
            out.mkdir(exist_ok=True)
            (out / _SETTINGS).unlink(missing_ok=True)
            for file in staging.iterdir():
                file.replace(out / file.name)
    except OSError as error:
        raise ModelError(f"{error.filename or out}: {error.strerror or error}") from error
    return parity


def _copy_weights(checkpoint: Path, staging: Path) -> None:
    for name in model_folder.CHECKPOINT_FILES:
        shutil.copyfile(checkpoint / name, staging / name)
    if (checkpoint / _SETTINGS).exists():
        shutil.copyfile(checkpoint / _SETTINGS, staging / _SETTINGS)
    has_own_ranking = (checkpoint / model_folder.RANKING).exists()
    shutil.copyfile(
        (checkpoint if has_own_ranking else SHIPPED_MODEL) / model_folder.RANKING, staging / model_folder.RANKING
    )
    manifest = {"format": model_folder.FORMAT, "base": base_files.NAME, "revision": base_files.REVISION}
    (staging / model_folder.MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _add_graphs(staging: Path, trace: bool, report: Callable[[str], None]) -> None:
    names = (model_folder.SCAN_GRAPH, *model_folder.BASE_GRAPHS)
    if not trace:
        for name in names:
            shutil.copyfile(SHIPPED_MODEL / name, staging / name)
        return
    from altsmith.training.export.graphs import export_graph  # optimum is slow to import
    from altsmith.training.export.modules import DecoderGraph, ScanGraph, VisionGraph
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
