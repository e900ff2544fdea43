"""A run's messages and progress as plain lines, which suit a terminal and a log alike."""

import time
from collections.abc import Callable

from altsmith.training.loop import Step

SECONDS_BETWEEN_LINES = 20


class Console:
    def __init__(self, write_line: Callable[[str], None]) -> None:
        self._write_line, self.problems = write_line, 0
        self._seconds = self._tokens = 0.0

    def say(self, message: str) -> None:
        self._write_line(message)

    def problem(self, message: str) -> None:
        self.problems += 1
        self.say(f"Skipped {message}")

    def step(self, step: Step) -> None:
        self._seconds += step.seconds
        self._tokens += step.measured.get("tokens", 0)
        progress = step.progress
        if self._seconds < SECONDS_BETWEEN_LINES and progress.steps > 1 and step.done < 1:
            return
        parts = [f"step {progress.steps:,}", f"{progress.pictures:,} pictures"]
        parts += [f"{name} {value:.3f}" for name, value in progress.recent.items() if name != "tokens"]
        if self._tokens and self._seconds:
            parts.append(f"{self._tokens / self._seconds:,.0f} tokens/s")
        if 0 < step.done < 1:
            parts.append(f"about {progress.seconds * (1 - step.done) / step.done / 60:,.0f} min left")
        self.say(f"{time.strftime('%H:%M:%S')} {step.phase} {step.done:.0%}: {', '.join(parts)}")
        self._seconds = self._tokens = 0.0
