"""Ways to take one caption from a trial, for comparing the ranking with its parts."""

from collections.abc import Callable

from altsmith.engine.results import Direction
from altsmith.training.evaluation.runner import Trial

Choice = Callable[[Trial], str]


def unranked(direction: Direction) -> Choice:
    """The greedy caption, or where that was not whole the first sample that was, from either side if need be."""
    return lambda trial: min(trial.proposals, key=lambda proposal: proposal.direction != direction).text


def by_scan(trial: Trial) -> str:
    return max(trial.proposals, key=lambda proposal: proposal.scan).text


def ranked(trial: Trial) -> str:
    return trial.candidates[0].text
