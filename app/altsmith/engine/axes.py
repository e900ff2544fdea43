"""Knows a chart by its numbered axes, whatever is plotted between them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from altsmith.pictures.seen_text import Line, SeenText

_FEWEST_TICKS = 4  # a keypad has three
_NUMBER = re.compile(r"[-−]?\d+(?:\.\d+)?")


def has_axes(seen: SeenText) -> bool:
    """Numbers that rise up a column, and others that rise along a row below it. A calendar's run down."""
    ticks = [line for line in seen.lines if _NUMBER.fullmatch(line.text)]
    columns = list(_scales(sorted(ticks, key=lambda tick: -tick.middle), across=lambda tick: tick.right))
    rows = list(_scales(sorted(ticks, key=lambda tick: tick.left), across=lambda tick: tick.middle))
    return any(row[0].middle > up[0].middle and row[1].left > up[0].right for up in columns for row in rows)


def _scales(ticks: Sequence[Line], across: Callable[[Line], float]) -> Iterator[list[Line]]:
    for first in ticks:
        aligned = [tick for tick in ticks if abs(across(tick) - across(first)) < 0.6 * first.height]
        values = [float(tick.text.replace("−", "-")) for tick in aligned]
        if len(aligned) >= _FEWEST_TICKS and all(low < high for low, high in pairwise(values)):
            yield aligned
