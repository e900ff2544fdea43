"""altsmith set"""

import argparse
from pathlib import Path

from altsmith.cli.output import complain, say
from altsmith.cli.undo import say_replaced
from altsmith.formats.document import open_document
from altsmith.formats.placement import Edit
from altsmith.formats.reading import DocumentError
from altsmith.workspace.document_edits import save


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a document or a picture")
    parser.add_argument("--id", metavar="ID", help="which picture, as `audit` lists it; not needed if there is one")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--text", type=_not_blank, metavar="TEXT", help="the alt text")
    what.add_argument("--decorative", action="store_true", help="mark the picture as needing no text")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--out", type=Path, metavar="FILE", help="write a copy")
    where.add_argument("--in-place", action="store_true", help="change the file; `undo` takes it back")


def run(arguments: argparse.Namespace) -> int:
    document = open_document(arguments.file)
    if not (placements := document.placements):
        raise DocumentError(document.name, "it has no pictures")
    if arguments.id is None and len(placements) > 1:
        complain(f"{document.name}: it has {len(placements):,} pictures; give --id, as `altsmith audit` lists it")
        return 2
    id = placements[0].id if arguments.id is None else arguments.id
    if save(document, {id: Edit(arguments.text or "", arguments.decorative)}, out=arguments.out):
        say_replaced(arguments.out)
    if document.holder != document.path:
        say(f"{arguments.out or document.name}: this format cannot hold alt text, so it is in an .xmp file beside it")
    if (limit := document.format.max_chars) and (length := len(arguments.text or "")) > limit:
        say(
            f"{arguments.out or document.name}: the text has {length:,} characters, and IPTC allows {limit}. "
            "It is written whole, but other programs may cut it."
        )
    return 0


def _not_blank(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("it is blank; for a picture that needs no text, use --decorative")
    return text
