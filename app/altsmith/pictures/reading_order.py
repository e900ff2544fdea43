"""Puts lines of text in the order that a person would read them."""

from collections.abc import Callable, Sequence
from statistics import fmean

from altsmith.pictures.seen_text import Line

_CORE = 0.25  # of a line's height, either side of its middle: the boxes of neighbouring lines overlap
_PROSE_WORDS, _PROSE_LINES = 3, 3


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    """Columns of prose one after the other; anything else, such as a receipt or a table, row by row."""
    columns = _at_widest_gap(lines, lambda line: (line.left, line.right))
    if columns and all(map(_is_prose, columns)):
        return in_reading_order(columns[0]) + in_reading_order(columns[1])
    if rows := _at_widest_gap(
        lines, lambda line: (line.middle - _CORE * line.height, line.middle + _CORE * line.height)
    ):
        return in_reading_order(rows[0]) + in_reading_order(rows[1])
    if columns:
        return in_reading_order(columns[0]) + in_reading_order(columns[1])
    return sorted(lines, key=lambda line: line.left)


def _is_prose(lines: list[Line]) -> bool:
    return len(lines) >= _PROSE_LINES and fmean(len(line.text.split()) for line in lines) >= _PROSE_WORDS


def _at_widest_gap(
    lines: Sequence[Line], extent: Callable[[Line], tuple[float, float]]
) -> tuple[list[Line], list[Line]] | None:
    ordered, reached = sorted(lines, key=extent), None
    widest, cut = 0.0, 0
    for index, (start, end) in enumerate(map(extent, ordered)):
        if reached is not None and start - reached > widest:
            widest, cut = start - reached, index
        reached = end if reached is None else max(reached, end)
    return (ordered[:cut], ordered[cut:]) if cut else None
