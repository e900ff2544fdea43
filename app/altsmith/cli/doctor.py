"""altsmith doctor"""

import argparse
import platform
from typing import Any

from altsmith import __version__
from altsmith.cli import options
from altsmith.cli.output import add_json_flag, emit, emit_json
from altsmith.errors import AltsmithError, ModelError
from altsmith.paths import home


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_device_flag(parser)
    options.add_model_flag(parser)
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    import onnxruntime

    from altsmith.engine import base_files
    from altsmith.engine.devices import why_not_cuda
    from altsmith.engine.install import is_installed

    no_gpu = None if arguments.device == "cpu" else why_not_cuda()
    report: dict[str, Any] = {
        "altsmith": __version__,
        "python": platform.python_version(),
        "system": platform.platform(),
        "onnxruntime": onnxruntime.__version__,
        "home": str(home()),
        "base": base_files.NAME,
        "installed": is_installed(),
        "device": "cpu" if no_gpu or arguments.device == "cpu" else None,
        "device_reason": no_gpu,
        "problem": None,
    }
    try:
        report |= _try_the_model(arguments)
    except AltsmithError as error:
        report["problem"] = str(error)
    if arguments.json:
        emit_json(report)
    else:
        for name, value in report.items():
            if value is not None:
                shown = ("yes" if value else "no") if isinstance(value, bool) else value
                emit(f"{name.replace('_', ' ')}: {shown}")
        if not report["problem"]:
            emit("Everything works.")
    return 1 if report["problem"] else 0


def _try_the_model(arguments: argparse.Namespace) -> dict[str, Any]:
    """Verifies every file, then writes a caption. It never downloads."""
    from PIL import Image

    from altsmith.engine.captioner import Captioner
    from altsmith.engine.install import damaged_files, models_folder
    from altsmith.style import Style

    if not (models_folder() / "base").exists():
        raise ModelError("The model is not installed. Run `altsmith setup`.")
    if damaged := damaged_files():
        raise ModelError(f"Missing or damaged: {', '.join(damaged)}. Run `altsmith setup` to repair it.")
    captioner = Captioner(device=arguments.device, model=arguments.model)
    sharp = Image.radial_gradient("L").point(lambda level: level // 32 % 2 * 255)  # a blur would skip the model
    trial = captioner.describe(sharp, Style(words=6), effort="fast")
    return {
        "device": captioner.device.name,
        "device_reason": captioner.device.reason,
        "seconds": round(trial.seconds, 2),
    }
