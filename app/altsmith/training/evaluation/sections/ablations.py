"""What each part of the engine adds, measured on one model's weights."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from altsmith.engine.results import DIRECTIONS, Direction, Effort
from altsmith.style import Style
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation import stock, sweeps
from altsmith.training.evaluation.choices import Choice, best_beam, by_scan, by_scan_among, ranked, unranked
from altsmith.training.evaluation.findings import Findings, Plot, Row, Table, mean
from altsmith.training.evaluation.intervals import Interval
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.metrics import FEWEST_FOR_CIDER, POOR_CIDER, cider
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import AnyAsk, Ask, StockAsk, Study
from altsmith.training.evaluation.sweeps import Values, words_off

NEEDS_REFERENCES = "two pictures with references of the data's usual length"
_SHOWN = "Full ranking, as the app shows"
_QUALITIES = 0.0, 0.5, 1.0


def scored_on(study: Study) -> str:
    band = study.main_band
    return f"CIDEr is at {band.plain.words} words, against {band.origin} {band.name.lower()} references."


def cider_table(row_heading: str, scores: Mapping[str, Values], baseline: str, title: str = "CIDEr") -> Table:
    rows = {}
    for label, own in scores.items():
        difference = "baseline" if label == baseline else mean(own - scores[baseline], "+.1f")
        rows[label] = {"CIDEr": mean(own), "Difference": difference, "Poor": mean(own < POOR_CIDER, ".0%")}
    return Table(title, row_heading, rows)


def _cider(study: Study, captions: Sequence[str]) -> Values:
    return cider(captions, study.references(study.main_band))


def _chosen(study: Study, choices: Mapping[str, Choice], effort: Effort = "standard") -> dict[str, Values]:
    plain = study.main_band.plain
    return {label: _cider(study, study.captions(plain, choose, effort)) for label, choose in choices.items()}


def _mean_candidate(study: Study, direction: Direction) -> Values:
    """Each picture's mean CIDEr over one direction's candidates, or over the other's where it wrote none."""
    groups = [
        [p.text for p in trial.proposals if p.direction == direction] or [p.text for p in trial.proposals]
        for trial in study.trials_of(study.main_band.plain)
    ]
    sizes = np.array([len(group) for group in groups])
    # One candidate a picture at a time, so that the words keep the weights that they have in every other row.
    rounds = [_cider(study, [group[n % len(group)] for group in groups]) * (n < sizes) for n in range(sizes.max())]
    means: Values = np.sum(rounds, 0) / sizes
    return means


def _ranking(study: Study, _: Listener) -> Findings:
    scores = _chosen(study, {f"{side.title()}, greedy": unranked(side) for side in DIRECTIONS})
    scores |= {f"Mean {side} candidate": _mean_candidate(study, side) for side in DIRECTIONS}
    both = {"Both greedy, SCAN choosing": by_scan_among("greedy"), "All candidates, SCAN choosing": by_scan}
    scores |= _chosen(study, {**both, _SHOWN: ranked})
    trials = study.trials_of(study.main_band.plain)
    shares = {
        side.title(): {"Chosen": mean((trial.candidates[0].direction == side for trial in trials), ".0%")}
        for side in DIRECTIONS
    }
    tables = [cider_table("Choice", scores, _SHOWN), Table("Where the shown caption came from", "Direction", shares)]
    return Findings(tables, notes=[scored_on(study)])


def _beam(study: Study, _: Listener) -> Findings:
    baseline = "Full ranking, standard effort"
    thorough = {f"{side.title()} beam alone": best_beam(side) for side in DIRECTIONS}
    thorough |= {"Both beams, SCAN choosing": by_scan_among("beam"), "Full ranking, thorough effort": ranked}
    scores = _chosen(study, {"Forward, greedy": unranked("forward"), baseline: ranked})
    scores |= _chosen(study, thorough, "thorough")
    return Findings([cider_table("Search", scores, baseline)], notes=[scored_on(study)])


def _qualities(plain: Style) -> list[Style]:
    return [replace(plain, quality=quality) for quality in _QUALITIES]


def _quality(study: Study, _: Listener) -> Findings:
    tables, series = [], {}
    for name, choose in {"As the app shows": ranked, "Forward, unranked": unranked("forward")}.items():
        scores = {str(s.quality): _cider(study, study.captions(s, choose)) for s in _qualities(study.main_band.plain)}
        tables.append(cider_table("Quality", scores, str(_QUALITIES[-1]), name))
        series[name] = [Interval.of(values) for values in scores.values()]
    return Findings(tables, [Plot("Quality asked for", "CIDEr", _QUALITIES, series, ".1f")], [scored_on(study)])


def _stock_asks(plain: Style) -> list[AnyAsk]:
    return [ask for style in (plain, *sweeps.WORDS.styles) for ask in (Ask(style), StockAsk(style.words))]


def _stock(study: Study, _: Listener) -> Findings:
    scores = {"Stock model": _cider(study, study.stock_captions(study.main_band.plain.words))}
    scores |= _chosen(study, {"Forward, greedy": unranked("forward"), _SHOWN: ranked})
    lengths: dict[str, Row] = {}
    for style in sweeps.WORDS.styles:
        theirs = words_off(study.stock_captions(style.words), style.words)
        ours = words_off(study.captions(style), style.words)
        lengths[str(style.words)] = {
            "Stock model": mean(theirs),
            "As the app shows": mean(ours),
            "Difference": mean(theirs - ours, "+.1f"),
        }
    tables = [cider_table("Writer", scores, _SHOWN), Table("Words off the length asked for", "Asked", lengths)]
    return Findings(tables, notes=[scored_on(study)])


def _section(
    title: str, method: str, asks: Callable[[Style], Sequence[AnyAsk]], findings: Callable[[Study, Listener], Findings]
) -> Section:
    def where_scorable(study: Study, picture: CaptionedPicture) -> Sequence[AnyAsk]:
        return asks(study.main_band.plain) if picture.path in study.main_band.references else []

    return Section(title, method, where_scorable, findings, FEWEST_FOR_CIDER, NEEDS_REFERENCES)


RANKING = _section(
    "Directions and ranking",
    "Ways to take one caption from the same candidates. Where a search wrote no whole sentence, the next stands in.",
    lambda plain: [Ask(plain)],
    _ranking,
)
BEAM = _section(
    "Beam search",
    "The beams that --effort thorough adds: alone, chosen among by SCAN, and ranked with all the other candidates.",
    lambda plain: [Ask(plain), Ask(plain, "thorough")],
    _beam,
)
QUALITY = _section(
    "The quality signal",
    "Training ties this control to a caption's CIDEr, so CIDEr is what it achieves. The app's default is 1.",
    lambda plain: [Ask(style) for style in _qualities(plain)],
    _quality,
)
STOCK = _section(
    "The stock model",
    f'The base model with no adapter, decoded greedily and prompted as in "{stock.prompt(15)}"',
    _stock_asks,
    _stock,
)
