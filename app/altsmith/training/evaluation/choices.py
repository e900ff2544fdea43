"""Ways to take one caption from a trial, for comparing the ranking with its parts."""

from collections.abc import Callable

from altsmith.engine.results import Direction
from altsmith.engine.searches import Method
from altsmith.training.evaluation.runner import Trial

Choice = Callable[[Trial], str]


def unranked(direction: Direction) -> Choice:
    """The greedy caption, or where that was not whole the first sample that was, from either side if need be."""
    return lambda trial: min(trial.proposals, key=lambda proposal: proposal.direction != direction).text


def by_scan(trial: Trial) -> str:
    return max(trial.proposals, key=lambda proposal: proposal.scan).text


def ranked(trial: Trial) -> str:
    return trial.candidates[0].text


def best_beam(direction: Direction) -> Choice:
    """The likeliest whole beam, or where there was none what `unranked` takes."""
    return lambda trial: min(trial.proposals, key=lambda p: (p.direction != direction, p.method != "beam")).text


def by_scan_among(method: Method) -> Choice:
    """SCAN's choice among what one kind of search proposed, or among all where that kind wrote nothing whole."""
    return lambda trial: max(trial.proposals, key=lambda proposal: (proposal.method == method, proposal.scan)).text
