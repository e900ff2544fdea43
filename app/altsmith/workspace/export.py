"""A list of pictures and their texts, for a spreadsheet or a program."""

import csv
import io
import json
import os
from collections.abc import Iterable
from pathlib import Path

from altsmith.workspace.entry import Entry
from altsmith.workspace.files import printable, write_whole
from altsmith.workspace.snippets import as_text

FILE_FORMAT, FILE_VERSION = "altsmith-list", 1
COLUMNS = "file", "state", "alt_text", "long_description", "where"
_FORMULA_SIGNS = "=", "+", "-", "@", "＝", "＋", "－", "＠"


def write_csv(path: Path, entries: Iterable[Entry]) -> None:
    table = io.StringIO(newline="")
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    writer.writerows(map(_never_a_formula, _row(entry, _escaped(entry.path))) for entry in entries)
    write_whole(path, table.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8


def write_json(path: Path, entries: Iterable[Entry]) -> None:
    pictures = [dict(zip(COLUMNS, _row(entry, str(entry.path)), strict=True)) for entry in entries]
    document = {"format": FILE_FORMAT, "version": FILE_VERSION, "pictures": pictures}
    # A byte of a name that is not UTF-8 is a lone surrogate here, and its backslash form is JSON's own escape.
    write_whole(path, (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace"))


def _escaped(path: Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


def _row(entry: Entry, file: str) -> tuple[str, ...]:
    long_description = "" if entry.state == "decorative" else entry.long_description.strip()
    where = printable(entry.place.where) if entry.place and entry.in_document else ""
    return file, entry.state, as_text(entry), long_description, where


def _never_a_formula(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell
