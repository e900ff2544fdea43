"""Results go to standard output; messages go to standard error."""

import argparse
import io
import json
import os
import sys
from typing import Any


def prepare_streams() -> None:
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if stream is None:  # as in a Windows program with no console
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="ignore"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 everywhere; a console may lack a letter of a file's name.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each result")


def emit(line: str) -> None:
    print(_harmless(line), flush=True)


def emit_json(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)


def say(message: str) -> None:
    print(_harmless(message), file=sys.stderr, flush=True)


def complain(problem: object) -> None:
    say(f"altsmith: {problem}")


def show_failure(file: str, message: str, *, as_json: bool) -> None:
    complain(message)
    if as_json:
        emit_json({"file": file, "error": message})


def _harmless(text: str) -> str:
    """A file's name may hold control characters, which a terminal would obey."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c < "\xa0" else c for c in text)
