"""Fits a model's ranking.json on the tuning part of the dev split, which no reported figure uses."""

from dataclasses import astuple, replace
from itertools import product
from statistics import fmean

import numpy as np

from altsmith import Style
from altsmith.engine.model_folder import RANKING
from altsmith.engine.network import load_network
from altsmith.engine.ranking import Misses, Ranking
from altsmith.training.evaluation.metrics import cider
from altsmith.training.evaluation.runner import Runner, Trial
from common import examples, parser, tuning_photos

# CIDEr points that a whole miss of each control is worth: 7% off the length costs about as much as 0.2 off a slider.
COSTS = Misses(words=300, detail=100, vocabulary=100, nouns=60, tense=30)
STYLED_PHOTOS = 32


def candidate_rankings(current: Ranking, margin: float) -> list[Ranking]:
    """A coarse grid, as the sample is small. Nouns and tense count only when set, and may then outweigh SCAN."""
    return [
        Ranking(Misses(words, slider, slider, nouns, tense), margin, *penalties, current.wrongness, current.risk)
        for words, slider, (nouns, tense), *penalties in product(
            (0.5, 0.8), (0.15, 0.25, 0.35), ((0.3, 0.2), (0.6, 0.4)), (0.05, 0.15, 0.25), (0.2, 0.6)
        )
    ]


def grammar_margin(trials: list[Trial]) -> float:
    """Wide enough for 99.5% of the forward captioner's own candidates, which are nearly always grammatical."""
    gaps = [
        max(other.fluency for other in trial.proposals) - proposal.fluency
        for trial in trials
        for proposal in trial.proposals
        if proposal.direction == "forward"
    ]
    return round(float(np.percentile(gaps, 99.5)), 2)


def average(rankings: list[Ranking]) -> Ranking:
    """Many points of the grid are within noise of the best, so their mean is steadier than any one of them."""
    weights = np.mean([astuple(ranking.weights) for ranking in rankings], 0).round(3)
    others = np.mean([astuple(ranking)[1:5] for ranking in rankings], 0).round(3)
    return Ranking(Misses(*weights.tolist()), *others.tolist(), rankings[0].risk)


def main() -> None:
    arguments = parser(__doc__, pictures=80).parse_args()
    runner = Runner(load_network(arguments.model, "auto"), arguments.keep)
    photos, calibration = tuning_photos(arguments.data)[: arguments.pictures], runner.calibration
    short, styled, pasted = [], [], examples(photos)
    for number, photo in enumerate(photos):
        short.append(runner.proposed(photo.path, Style(words=10)))
        if number < STYLED_PHOTOS:
            moved = replace(Style(words=15), **{("detail", "vocabulary")[number % 2]: (0.1, 0.9)[number // 2 % 2]})
            like = Style.like(pasted[number % len(pasted)], calibration=calibration)
            styled += [runner.proposed(photo.path, moved), runner.proposed(photo.path, like)]

    references, scores = [photo.human for photo in photos], {}
    for place in range(max(len(trial.proposals) for trial in short)):
        texts = [trial.proposals[place % len(trial.proposals)].text for trial in short]
        scores |= dict(zip(enumerate(texts), cider(texts, references), strict=True))

    def worth(ranking: Ranking) -> float:
        def chosen(trial: Trial) -> str:
            return ranking.rank(trial.proposals, trial.style, calibration)[0].text

        quality = fmean(scores[number, chosen(trial)] for number, trial in enumerate(short))
        return quality - fmean(Misses.of(chosen(trial), trial.style, calibration).weighted(COSTS) for trial in styled)

    grid = sorted(candidate_rankings(runner.ranking, grammar_margin(short + styled)), key=worth, reverse=True)
    best = average(grid[: len(grid) // 4])
    best.save(arguments.model / RANKING)
    print(best)


if __name__ == "__main__":
    main()
