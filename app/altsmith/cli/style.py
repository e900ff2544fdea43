"""altsmith style"""

import argparse
import io
import sys
from collections.abc import Iterator

from altsmith.cli import options
from altsmith.cli.output import add_json_flag, complain, emit, emit_json
from altsmith.errors import AltsmithError, StyleError
from altsmith.style import Style

_FIELDS = ("words", "detail", "vocabulary", "nouns", "tense")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="+", metavar="TEXT", help="a caption; - reads one a line from standard input")
    options.add_model_flag(parser)
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    calibration, failures = options.calibration_from(arguments), 0
    for place, caption in _captions(arguments.texts):
        try:
            style = Style.like(caption, calibration=calibration)
        except StyleError as error:
            failures += 1
            complain(f"{place}: {error}")
            if arguments.json:
                emit_json({"file": place, "error": str(error)})
            continue
        sliders = {name: getattr(style, name) for name in _FIELDS}
        if arguments.json:
            emit_json(sliders)
        else:
            emit(" ".join(f"--{name} {value}" for name, value in sliders.items()))
    return 1 if failures else 0


def _captions(texts: list[str]) -> Iterator[tuple[str, str]]:
    """Each caption, after where it came from."""
    for position, text in enumerate(texts, 1):
        if text != "-":
            yield f"caption {position}", text
            continue
        try:
            lines = io.StringIO(sys.stdin.buffer.read().decode("utf-8-sig"), newline=None)
        except UnicodeDecodeError as error:
            raise AltsmithError("standard input is not UTF-8 text; save it as UTF-8") from error
        yield from ((f"line {number}", line) for number, line in enumerate(lines, 1) if line.strip())
