"""altsmith audit"""

import argparse
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from altsmith.cli.output import add_json_flag, emit, emit_json, say, show_failure
from altsmith.formats.addresses import label
from altsmith.formats.placement import Unavailable
from altsmith.formats.reading import DocumentError
from altsmith.formats.walking import walk
from altsmith.workspace.audit import Audited, Totals, audit, counted
from altsmith.workspace.audit_page import audit_page

_COLUMNS = "Id", "Place", "State", "Picture", "Alt text"
_WIDEST_NAME = 32


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="documents, pictures, or folders of them")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write a report with thumbnails")
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    totals = Totals()
    with audit_page(arguments.html) if arguments.html else nullcontext() as page:
        for document in walk(arguments.paths, note=say, leave_out=arguments.html):
            if isinstance(document, DocumentError):
                totals.add_failure()
                show_failure(document.name, str(document), as_json=arguments.json)
                if page:
                    page.add_failure(document)
                continue
            totals.add(rows := audit(document))
            if arguments.json:
                emit_json({"file": document.name, "pictures": [_record(row) for row in rows]})
            elif rows:
                for line in f"{document.name}: {counted(len(rows), 'picture')}", *_table(rows), "":
                    emit(line)
            if page and rows:
                page.add(document.name, rows)
        if page:
            page.save(totals)
    if not arguments.json:
        emit(str(totals))
    return 0 if totals.passes else 1


def _table(rows: list[Audited]) -> Iterator[str]:
    """With no ruled lines, which a screen reader would read out."""
    lines = [_COLUMNS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for cells, row in zip(lines, [None, *rows], strict=True):
        yield "  ".join(["", *map(str.ljust, cells[:-1], widths), cells[-1]]).rstrip()
        if row:
            findings = [f"{found.severity.capitalize()}, {found.rule}: {found.message}" for found in row.findings]
            yield from (f"      {line}" for line in findings + row.remarks)


def _cells(row: Audited) -> tuple[str, ...]:
    placement, name = row.placement, label(row.placement.source)
    name = name if len(name) <= _WIDEST_NAME else f"…{name[1 - _WIDEST_NAME :]}"
    return placement.id, row.place, placement.state, name, " ".join(placement.alt.split())


def _record(row: Audited) -> dict[str, Any]:
    placement = row.placement
    return {
        "id": placement.id,
        "state": placement.state,
        "alt": placement.alt,
        "findings": [{"rule": f.rule, "severity": f.severity, "message": f.message} for f in row.findings],
        "where": placement.where,
        "source": label(placement.source),
        "unopened": row.picture.reason if isinstance(row.picture, Unavailable) else None,
        "unwritable": placement.unwritable,
    }
