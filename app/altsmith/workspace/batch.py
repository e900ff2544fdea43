"""The pictures waiting in "Describe all". The queue is stored, so a batch outlives the process."""

import json
from collections import deque
from collections.abc import Iterable
from statistics import fmean

from altsmith.style import Style
from altsmith.workspace.database import Database
from altsmith.workspace.style_format import style_from_row, style_to_json


class BatchQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return int(self._database.read("SELECT count(*) FROM batch")[0][0])

    def pictures(self) -> set[int]:
        return {picture for (picture,) in self._database.read("SELECT picture FROM batch")}

    def add(self, pictures: Iterable[int], style: Style) -> None:
        stored = json.dumps(style_to_json(style))
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT OR REPLACE INTO batch VALUES (?, ?)", [(picture, stored) for picture in pictures]
            )

    def next(self, front: int | None = None) -> tuple[int, Style] | None:
        """The picture in front, else those after it, which the user meets next, else the first. It stays queued."""
        query = "SELECT picture, style FROM batch WHERE picture >= ? ORDER BY picture LIMIT 1"
        for picture, stored in self._database.read(query, front or 0) or self._database.read(query, 0):
            return picture, style_from_row(stored) or Style()
        return None

    def discard(self, picture: int) -> None:
        self._database.write("DELETE FROM batch WHERE picture = ?", picture)

    def clear(self) -> None:
        self._database.write("DELETE FROM batch")


class Pace:
    """Time left, from the last few pictures."""

    def __init__(self) -> None:
        self._seconds: deque[float] = deque(maxlen=10)

    def record(self, seconds: float) -> None:
        self._seconds.append(seconds)

    def seconds_for(self, pictures: int) -> float | None:
        return fmean(self._seconds) * pictures if self._seconds else None
