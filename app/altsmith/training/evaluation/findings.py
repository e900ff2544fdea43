"""What a report is made of, before it is drawn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from altsmith.training.evaluation.intervals import Interval


@dataclass(frozen=True)
class Number:
    value: Interval | float
    number_format: str = ".1f"

    def __str__(self) -> str:
        return format(self.value, self.number_format)


def mean(values: Iterable[float], number_format: str = ".1f") -> Number:
    """Of one value a picture, with its interval."""
    return Number(Interval.of(values), number_format)


Row = Mapping[str, Number | str]


@dataclass(frozen=True)
class Table:
    title: str
    row_heading: str
    rows: Mapping[str, Row]
    """By label, then by column. A row may lack a column."""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows.values() for column in row))

    @property
    def has_numbers(self) -> bool:
        return any(isinstance(cell, Number) for row in self.rows.values() for cell in row.values())


@dataclass(frozen=True)
class Plot:
    asked_label: str
    measured_label: str
    asked: Sequence[float]
    series: Mapping[str, Sequence[Interval]]
    number_format: str
    diagonal: bool = False
    """Whether what is measured should equal what was asked."""


@dataclass(frozen=True)
class Findings:
    tables: Sequence[Table]
    plots: Sequence[Plot] = ()
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Chapter:
    title: str
    method: str
    pictures: int
    findings: Findings


@dataclass
class Report:
    facts: dict[str, str | int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    chapters: dict[str, Chapter] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """For each section that has no chapter, why."""
