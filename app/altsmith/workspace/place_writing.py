"""Writes the list's texts into a file, and takes that back. It loads the parsers, so only jobs import it."""

from collections.abc import Callable, Mapping
from pathlib import Path

from altsmith.formats.document import Document, edited
from altsmith.formats.placement import Edit
from altsmith.formats.reading import DocumentError
from altsmith.workspace.backups import Backups
from altsmith.workspace.document_edits import save, undo
from altsmith.workspace.file_jobs import Rewriting, Written
from altsmith.workspace.place import Reach
from altsmith.workspace.place_reading import read, sha256

Report = Callable[[object], None]


def write_file(
    path: Path, reach: Reach | None, version: str, edits: Mapping[str, Edit], backups: Backups, report: Report
) -> None:
    document, reading = read(path, reach)
    if reading.version != version:
        raise DocumentError(str(path), "the file changed during the save, and is left as it is; save again")
    if not (edits := _holdable(document, edits, report)):
        return
    if document.is_picture and document.holder == path:
        report(Rewriting(version, sha256(edited(document, edits))))  # first, as a preview may see it at once
    save(document, edits, backups=backups)
    report(Written(read(path, reach)[1], len(edits)))


def take_back_write(path: Path, reach: Reach | None, version: str, report: Report) -> None:
    _, reading = read(path, reach)
    if reading.version != version:
        raise DocumentError(str(path), "the file has changed since it was saved, and undoing would lose that change")
    report(reading)
    undo(path)
    report(Written(read(path, reach)[1], 0))


def _holdable(document: Document, edits: Mapping[str, Edit], report: Report) -> dict[str, Edit]:
    """One edit that the format refuses must not keep the others out, so it is found by halving."""
    try:
        edited(document, edits)
    except DocumentError as error:
        ids = list(edits)
        if len(ids) > 1:
            halves = [{id: edits[id] for id in half} for half in (ids[: len(ids) // 2], ids[len(ids) // 2 :])]
            return _holdable(document, halves[0], report) | _holdable(document, halves[1], report)
        where = next(placement.where for placement in document.placements if placement.id == ids[0])
        cause = str(error).removeprefix(f"{document.name}: ")
        report(str(error) if document.is_picture else f"{document.name}, {where}: {cause}")
        return {}
    return dict(edits)
