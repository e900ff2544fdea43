"""Progress on standard error: a bar on a terminal, and a line for each tenth anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from altsmith.cli.output import say


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function of (stage, done, total). Nothing is shown until it is called."""
    console = Console(stderr=True, soft_wrap=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    # Results that are piped elsewhere must not be drawn above the bar instead.
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty(), refresh_per_second=2)
    task, last = bar.add_task(""), dict[str, Any]()

    def report(stage: str, done: int, total: int) -> None:
        tenth = 10 * done // max(total, 1)
        if console.is_interactive:
            if last.get("stage") != stage:
                bar.reset(task, description=stage)
            bar.update(task, completed=done, total=total)
            bar.start()
        elif last != {"stage": stage, "tenth": tenth}:
            say(f"{stage}: {100 * done // max(total, 1)}%")
        last.update(stage=stage, tenth=tenth)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
