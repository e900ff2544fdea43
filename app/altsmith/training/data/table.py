"""CSV and its relatives, as spreadsheets save them: a column of picture files and one or more of captions."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from altsmith.pictures import PICTURE_SUFFIXES
from altsmith.training.data.rows import (
    CAPTION_NAMES,
    PICTURE_NAMES,
    DataError,
    OnProblem,
    Row,
    picture_in,
    plain_name,
    read_text,
)

DELIMITERS = ",;\t|"
MOST_TITLE_ROWS = 50


@dataclass(frozen=True)
class Columns:
    picture: int
    captions: list[int]
    count: int
    caption_name: str = field(default="second", compare=False)


def read_table(path: Path, on_problem: OnProblem) -> Iterator[Row]:
    text = read_text(path)
    delimiter, first_line, columns = _find_columns(path, text)
    for line, cells in _records(text, delimiter):
        place = f"{path}, line {line}"
        if line < first_line:
            continue
        if isinstance(cells, csv.Error):
            on_problem(f"{place}: a quotation mark is not closed, or the cell is too long ({cells})")
        elif not any(cells) or _header(cells) == columns:
            continue
        elif any(cells[columns.count :]):
            on_problem(f"{place}: more than {columns.count} cells; put a caption with {delimiter!r} in double quotes")
        elif len(cells) <= columns.picture or not cells[columns.picture]:
            on_problem(f"{place}: no picture is named")
        elif captions := [cells[column] for column in columns.captions if column < len(cells) and cells[column]]:
            yield Row(place, picture_in(path.parent, cells[columns.picture]), captions)
        else:
            on_problem(f"{place}: no caption for {cells[columns.picture]} in the {columns.caption_name} column")


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """Each record with its first line. A broken one costs that line, not those that its open quote would swallow."""
    lines, done = [line.rstrip(" \n") + "\n" for line in io.StringIO(text, newline=None)], 0
    while done < len(lines):
        rest = (lines[number] for number in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield done + 1, [cell.strip() for cell in next(reader)]
            done += reader.line_num
        except csv.Error as error:
            yield done + 1, error
            done += 1


def _find_columns(path: Path, text: str) -> tuple[str, int, Columns]:
    """The delimiter is the one that reveals a header, or else rows of a picture and a caption."""
    openings = [
        (delimiter, line, cells)
        for delimiter in DELIMITERS
        for line, cells in islice(_records(text, delimiter), MOST_TITLE_ROWS)
        if isinstance(cells, list)
    ]
    for delimiter, line, cells in openings:
        if columns := _header(cells):
            return delimiter, line + 1, columns
    for delimiter, _, cells in openings:
        if len(cells) == 2 and cells[0].lower().endswith(tuple(PICTURE_SUFFIXES)):
            return delimiter, 1, Columns(0, [1], 2)
    raise DataError(f'{path}: no header row with a "file" column and a "caption" column')


def _header(cells: list[str]) -> Columns | None:
    names = [plain_name(cell) for cell in cells]
    picture = next((name for name in PICTURE_NAMES if name in names), None)
    caption = next((name for name in CAPTION_NAMES if name in names), None)
    if not picture or not caption:
        return None
    count = max(column for column, cell in enumerate(cells, 1) if cell)
    captions = [column for column, name in enumerate(names) if name == caption]
    return Columns(names.index(picture), captions, count, f'"{cells[captions[0]]}"')
