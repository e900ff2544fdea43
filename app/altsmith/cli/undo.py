"""altsmith undo"""

import argparse

from altsmith.cli.output import say
from altsmith.workspace.document_edits import undo


def say_replaced(copy: object) -> None:
    say(f"{copy}: a file that was there is replaced; `altsmith undo` brings it back")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file that `set` or `fill` changed")


def run(arguments: argparse.Namespace) -> int:
    undo(arguments.file)
    say(f"{arguments.file}: the last write is undone")
    return 0
