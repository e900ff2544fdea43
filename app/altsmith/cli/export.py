"""altsmith export"""

import argparse
from dataclasses import asdict
from pathlib import Path

from altsmith.cli.output import add_json_flag, emit, emit_json, say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path, metavar="RUN", help="a folder made by `altsmith train`")
    parser.add_argument("--out", type=Path, required=True, metavar="MODEL", help="a new folder, or a model to replace")
    parser.add_argument(
        "--reuse-graphs",
        action="store_true",
        help="take the shipped graphs, which fit any run, instead of tracing them",
    )
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    from altsmith.training.export.folder import export_model

    parity = export_model(arguments.checkpoint, arguments.out, trace=not arguments.reuse_graphs, report=say)
    if arguments.json:
        emit_json({"model": str(arguments.out), "parity": asdict(parity)})
    else:
        differences = ", ".join(f"{name} {value:.1e}" for name, value in asdict(parity).items())
        emit(f"Wrote {arguments.out}. It matches the run; the largest differences from torch are {differences}.")
        say("To use it, give that folder to --model, or choose it in Settings.")
    return 0
