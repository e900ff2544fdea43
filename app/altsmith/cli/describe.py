"""altsmith describe"""

import argparse
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from altsmith.cli import options
from altsmith.cli.output import add_json_flag, emit, emit_json, say, show_failure
from altsmith.engine.context import context_terms
from altsmith.engine.doubts import in_brief
from altsmith.engine.mentions import tidy_mention
from altsmith.engine.notices import HINTS, SHORTENED
from altsmith.engine.results import Description, Doubt
from altsmith.errors import InferenceError, PictureError

if TYPE_CHECKING:
    from altsmith.engine.captioner import Captioner
    from altsmith.engine.describing import Outcome
    from altsmith.pictures import PictureSource


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="pictures, or folders of them")
    options.add_style_flags(parser)
    parser.add_argument("--mention", metavar="TEXT", help="a name or term; always used, and taken on trust")
    parser.add_argument("--context", metavar="TEXT", help="the text around the picture; steers terms, adds no facts")
    options.add_writing_flags(parser)
    options.add_device_flag(parser)
    options.add_model_flag(parser)
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    style = options.style_from(arguments)

    from altsmith.cli.progress import progress_bar

    mention, files, failures = tidy_mention(arguments.mention), list(_files(arguments.paths)), 0
    context_terms(arguments.context)  # refuses one that is too long before the model is loaded
    is_batch = len(files) > 1 or files != arguments.paths
    flags = {name: getattr(arguments, name) for name in ("effort", "context", "people", "seed")}
    with progress_bar() as report:

        def describe_all(pictures: "Iterable[PictureSource]") -> "Iterator[Outcome]":
            return load_captioner(arguments, report).describe_all(pictures, style, mention=mention, **flags)

        for done, (file, outcome) in enumerate(zip(files, _outcomes(files, describe_all), strict=True), 1):
            if isinstance(outcome, Description):
                _show(file, outcome, arguments, named=is_batch)
                _advise(file, outcome)
            else:
                failures += 1
                show_failure(file, _complaint(file, outcome), as_json=arguments.json)
            if is_batch:
                report("Describing", done, len(files))
    return 1 if failures else 0


def _outcomes(
    files: list[str], describe_all: "Callable[[Iterable[PictureSource]], Iterator[Outcome]]"
) -> "Iterator[Outcome]":
    """The model is loaded only once a picture has opened: a mistyped name should not cost a download."""
    from altsmith.pictures import load_picture

    for place, file in enumerate(files):
        try:
            first = load_picture(file)
        except PictureError as error:
            yield error
        else:
            yield from describe_all([first, *files[place + 1 :]])
            return


def _complaint(file: str, error: PictureError | InferenceError) -> str:
    if os.path.isdir(file) and os.access(file, os.R_OK | os.X_OK):  # noqa: PTH112  # never raises
        return f"{file}: the folder has no pictures"
    return str(error) if isinstance(error, PictureError) else f"{file}: {error}"


def _files(paths: list[str]) -> Iterator[str]:
    """Named files as they were typed, and the pictures in folders. A folder with none stands for itself."""
    from altsmith.pictures import find_pictures

    for path in paths:
        inside = [str(file) for file in find_pictures([Path(path)])] if os.path.isdir(path) else []  # noqa: PTH112
        yield from inside or [path]


def load_captioner(arguments: argparse.Namespace, report: Callable[[str, int, int], None]) -> "Captioner":
    from altsmith.cli.setup import announce_download
    from altsmith.engine.captioner import Captioner

    announce_download()
    captioner = Captioner(
        device=arguments.device,
        model=arguments.model,
        progress=report,
        on_fallback=lambda device: say(f"Going on with {device}."),
    )
    say(f"Running on {captioner.device}.")
    return captioner


def _show(file: str, description: Description, arguments: argparse.Namespace, *, named: bool) -> None:
    if arguments.json:
        emit_json(_record(file, description))
    else:
        emit(f"{file}: {description.text}" if named else description.text)


def _advise(file: str, description: Description) -> None:
    if description.notice:
        say(f"{file}: {HINTS[description.flaw] if description.flaw else SHORTENED}")
    say_doubts(file, description.doubts)


def say_doubts(file: str, doubts: Sequence[Doubt]) -> None:
    if doubts:
        say(f"{file}: unsure: {'; '.join(in_brief(doubts))}")


def _record(file: str, description: Description) -> dict[str, Any]:
    return {
        "file": file,
        "width": description.width,
        "height": description.height,
        "text": description.text,
        "style": asdict(description.style),
        "candidates": [
            {"text": c.text, "direction": c.direction, "scan": round(c.scan, 4), "score": round(c.score, 4)}
            for c in description.candidates
        ],
        "doubts": [asdict(doubt) for doubt in description.doubts],
        "seen_text": description.seen_text,
        "notice": description.notice,
        "seconds": round(description.seconds, 3),
    }
