"""A report in its three forms: a page, JSON and plain text."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from altsmith.training.evaluation import plots
from altsmith.training.evaluation.findings import Number, Report, Table
from altsmith.training.evaluation.intervals import Interval

PAGE_FILE, FIGURES_FILE = "report.html", "figures.json"


def save(report: Report, out: Path) -> None:
    (out / FIGURES_FILE).write_text(json.dumps(figures(report), indent=1) + "\n", encoding="utf-8")
    # A file's name need not be valid Unicode.
    (out / PAGE_FILE).write_text(page(report), encoding="utf-8", errors="replace")


def page(report: Report) -> str:
    loader = PackageLoader("altsmith.training.evaluation", "")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return pages.get_template("report.html.jinja").render(report=report, plots=plots)


def figures(report: Report) -> dict[str, Any]:
    sections = {
        name: {
            "pictures": chapter.pictures,
            "notes": list(chapter.findings.notes),
            "tables": {table.title: _rows(table) for table in chapter.findings.tables},
        }
        for name, chapter in report.chapters.items()
    }
    remarks = {"warnings": report.warnings, "skipped": report.skipped, "left_out": report.left_out}
    return {**report.facts, **remarks, "sections": sections}


def text_lines(report: Report) -> Iterator[str]:
    """The warnings, and the tables of numbers as Markdown."""
    for warning in report.warnings:
        yield from (f"Warning: {warning}", "")
    for chapter in report.chapters.values():
        yield from (f"## {chapter.title} (pictures: {chapter.pictures:,})", "")
        for table in chapter.findings.tables:
            if table.has_numbers:
                heading = [table.row_heading, *table.columns]
                rows = [[label, *(str(row.get(c, "")) for c in table.columns)] for label, row in table.rows.items()]
                yield from (table.title, "")
                yield from (f"| {' | '.join(cells)} |" for cells in (heading, ["---"] * len(heading), *rows))
                yield ""
        for note in chapter.findings.notes:
            yield from (note, "")


def _rows(table: Table) -> dict[str, dict[str, Any]]:
    return {label: {column: _value(cell) for column, cell in row.items()} for label, row in table.rows.items()}


def _value(cell: Number | str) -> Any:
    if isinstance(cell, str):
        return cell
    return asdict(cell.value) if isinstance(cell.value, Interval) else cell.value
