"""`altsmith train`: fit the captioners and SCAN to captioned pictures."""

import argparse
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

from altsmith.cli.options import add_device_flag
from altsmith.cli.output import complain, emit, say
from altsmith.cli.progress import progress_bar
from altsmith.errors import AltsmithError
from altsmith.paths import SHIPPED_MODEL
from altsmith.training.settings import FEWEST_BINS, STAGES, Settings, SettingsError

Number = TypeVar("Number", int, float)


def _between(kind: type[Number], low: Number, high: Number) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:,} to {high:,}")
        return value

    return number


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", type=Path, help="JSON Lines, COCO JSON or CSV, or a folder with one or with .txt files")
    add("--out", metavar="RUN", type=Path, required=True, help="the run's folder; the same command resumes it")
    start = parser.add_mutually_exclusive_group().add_argument
    start("--start", metavar="FOLDER", type=Path, help="a run or model to go on from (default: the shipped model)")
    start("--from-scratch", action="store_true", help="begin with new weights")
    add("--stage", dest="stages", action="append", choices=STAGES, help="run only this stage; may be repeated")
    add("--epochs", metavar="N", type=_between(float, 0.001, 10_000), help=f"passes (default: {Settings.epochs:g})")
    add("--pictures", metavar="N", type=_between(int, 1, 10**9), help="use only N pictures, chosen by the seed")
    add("--minutes", metavar="N", type=_between(float, 0.01, 10**6), help="fit the whole run into this time")
    add("--batch", metavar="N", type=_between(int, 1, 256), help="pictures a step (default: 4, or 16 on a GPU)")
    add("--rate", metavar="R", type=_between(float, 1e-8, 1), help="the captioners' peak learning rate")
    add("--seed", metavar="N", type=_between(int, 0, 2**32 - 1), help=f"(default: {Settings.seed})")
    add_device_flag(parser)
    ablation = parser.add_argument_group("ablations").add_argument
    ablation("--bins", metavar="N", type=_between(int, FEWEST_BINS, 100), help="N steps a control, not interpolation")
    ablation("--no-decorrelation", dest="decorrelate", action="store_false", help="only scale detail and vocabulary")


def run(arguments: argparse.Namespace) -> int:
    from altsmith.engine import install
    from altsmith.training.backbone import choose_device
    from altsmith.training.console import Console
    from altsmith.training.data import read_dataset
    from altsmith.training.trainer import train

    given = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    settings = Settings(**{name: value for name, value in given.items() if value is not None})
    data, out = arguments.data, arguments.out
    start = None if arguments.from_scratch else arguments.start or SHIPPED_MODEL
    console, device = Console(say), choose_device(arguments.device)
    pictures = read_dataset(data, console.problem)
    with progress_bar() as report:
        base = install.base_folder(report)
    try:
        train(data, pictures, out, settings, start=start, base=base, device=device, listener=console)
    except (AltsmithError, OSError) as error:
        complain(error)
        return 2 if isinstance(error, SettingsError) else 1
    except KeyboardInterrupt:
        say("Stopped. The same command goes on from the last checkpoint.")
        raise
    emit(str(out))
    return 1 if console.problems else 0
