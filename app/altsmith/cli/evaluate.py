"""altsmith evaluate"""

import argparse
import os
from pathlib import Path

from altsmith.cli import options
from altsmith.cli.output import add_json_flag, complain, emit, emit_json, say
from altsmith.errors import AltsmithError
from altsmith.paths import SHIPPED_MODEL
from altsmith.training.evaluation.settings import SECTION_NAMES, Settings


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _folder(text: str) -> Path:
    if os.path.isfile(text):  # noqa: PTH113  # never raises
        raise argparse.ArgumentTypeError(f"{text} is a file, not a folder")
    return Path(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", type=Path, help="held-out pictures with captions, in any form that `train` reads")
    options.add_model_flag(parser)
    add(
        "--out",
        metavar="FOLDER",
        type=_folder,
        default="evaluation",
        help="where the report goes, and what a stopped run goes on from (default: %(default)s)",
    )
    add("--pictures", metavar="N", type=_count, help="use only the first N pictures")
    add(
        "--section",
        dest="sections",
        metavar="NAME",
        action="append",
        choices=SECTION_NAMES,
        help="run only this section; may be repeated: %(choices)s",
    )
    add(
        "--compare",
        metavar="FOLDER",
        type=Path,
        nargs="?",
        const=SHIPPED_MODEL,
        action="append",
        help="another model to measure, or with no folder the shipped one; may be repeated",
    )
    options.add_device_flag(parser)
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    from altsmith.cli.progress import progress_bar
    from altsmith.cli.setup import announce_download
    from altsmith.training.evaluation import report as forms
    from altsmith.training.evaluation.evaluator import evaluate
    from altsmith.training.evaluation.listener import Listener

    settings = _settings(arguments)
    try:
        with progress_bar() as progress:
            listener = Listener(say, lambda message: complain(f"skipped {message}"), progress)
            report = evaluate(settings, listener, before_loading=announce_download)
        forms.save(report, settings.out)
    except OSError as error:
        raise AltsmithError(f"{error.filename or settings.out}: {error.strerror or error}") from error
    except KeyboardInterrupt:
        complain("stopped; the same command goes on from here")
        raise
    page = settings.out / forms.PAGE_FILE
    if arguments.json:
        emit_json({"report": str(page), **forms.figures(report)})
    else:
        for line in forms.text_lines(report):
            emit(line)
        emit(f"Wrote {page} and {settings.out / forms.FIGURES_FILE}.")
    return 1 if report.skipped else 0


def _settings(arguments: argparse.Namespace) -> Settings:
    compare = tuple(arguments.compare or ())
    return Settings(
        data=arguments.data,
        model=arguments.model or SHIPPED_MODEL,
        out=arguments.out,
        pictures=arguments.pictures,
        sections=(*(arguments.sections or SECTION_NAMES), *(["compare"] if compare else [])),
        compare=compare,
        device=arguments.device,
    )
