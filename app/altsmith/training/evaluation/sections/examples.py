"""How closely a pasted example's style is matched."""

from random import Random

import numpy as np

from altsmith.style import Style, measure
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation.choices import Choice, ranked, unranked
from altsmith.training.evaluation.findings import Findings, Row, Table, mean
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import Ask, Study
from altsmith.training.evaluation.sweeps import FORMATS, measured

_CLOSE = 0.2


def example_for(study: Study, picture: CaptionedPicture) -> str:
    """A caption of another picture, drawn by this one's id, so that it is the same in every run."""
    draw = Random(picture.id)
    other = next(other for other in draw.sample(study.data, 2) if other is not picture)
    return draw.choice(other.captions)


def _asks(study: Study, picture: CaptionedPicture) -> list[Ask]:
    return [Ask(Style.like(example_for(study, picture), calibration=study.calibration))] if len(study.data) > 1 else []


def _misses(study: Study, choose: Choice) -> Row:
    trials = [study.trials[picture.path, ask] for picture in study.pictures for ask in _asks(study, picture)]
    found = measured([choose(trial) for trial in trials], study.calibration)
    off = {name: np.abs(found[name] - [getattr(trial.style, name) for trial in trials]) for name in FORMATS}
    return {
        **{f"{name.title()} off": mean(off[name], FORMATS[name]) for name in FORMATS},
        f"Both sliders within {_CLOSE}": mean(np.maximum(off["detail"], off["vocabulary"]) <= _CLOSE, ".0%"),
        "Same tense": mean((measure(choose(trial)).tense == trial.style.tense for trial in trials), ".0%"),
    }


def _findings(study: Study, _: Listener) -> Findings:
    rows = {"As the app shows": _misses(study, ranked), "Forward, unranked": _misses(study, unranked("forward"))}
    return Findings([Table("Distance from the example", "Caption", rows)])


SECTION = Section(
    "Example matching",
    "Each picture is described like one caption of another picture in the data, as --like does.",
    _asks,
    _findings,
    needs="a second picture, to take an example from",
)
