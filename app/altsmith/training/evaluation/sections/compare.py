"""Other weights beside the model's own: for the ablations that need training, or to see what a new model gained."""

from dataclasses import replace

from altsmith.style import Calibration
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation.findings import Findings, Table, mean
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.metrics import FEWEST_FOR_CIDER, POOR_CIDER, cider
from altsmith.training.evaluation.sections.ablations import NEEDS_REFERENCES, scored_on
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import Ask, Study
from altsmith.training.evaluation.sweeps import DETAIL, FORMATS, VOCABULARY, WORDS, Values, measured, words_off

_ENDS = [replace(sweep, values=(sweep.values[0], sweep.values[-1])) for sweep in (DETAIL, VOCABULARY)]


def _asks(study: Study, picture: CaptionedPicture) -> list[Ask]:
    band = study.main_band
    styles = [band.plain, band.matched, *(style for sweep in (WORDS, *_ENDS) for style in sweep.styles)]
    return [Ask(style) for style in styles] if picture.path in band.references else []


def _measures(study: Study, scale: Calibration) -> dict[str, tuple[Values, str]]:
    """For each measure, every picture's value and their format."""
    band, measures = study.main_band, {}
    for sliders, style in ("default", band.plain), ("matched", band.matched):
        scores = cider(study.captions(style), study.references(band))
        measures[f"CIDEr, {sliders} sliders"] = scores, ".1f"
        measures[f"Poor, {sliders} sliders"] = (scores < POOR_CIDER).astype(float), ".0%"
    for style in WORDS.styles:
        measures[f"Words off at {style.words}"] = words_off(study.captions(style), style.words), ".1f"
    for sweep in _ENDS:
        low, high = (measured(study.captions(style), scale) for style in sweep.styles)
        for name in "words", "detail", "vocabulary":
            label = f"{sweep.control.title()} from {sweep.values[0]} to {sweep.values[1]}: change in {name}"
            measures[label] = high[name] - low[name], FORMATS[name]
    return measures


def _findings(study: Study, _: Listener) -> Findings:
    ours = _measures(study, study.calibration)
    tables = [Table("The models", "Model", {one.name: {"Training": one.training} for one in (study, *study.others)})]
    for other in study.others:
        theirs = _measures(other, study.calibration)
        rows = {
            label: {
                "Evaluated model": mean(values, number_format),
                "Other model": mean(theirs[label][0], number_format),
                "Other less evaluated": mean(theirs[label][0] - values, f"+{number_format}"),
            }
            for label, (values, number_format) in ours.items()
        }
        tables.append(Table(f"Against {other.name}", "Measure", rows))
    return Findings(tables, notes=[scored_on(study)])


SECTION = Section(
    "Other models",
    "The same requests of each model given with --compare. Detail and vocabulary are measured on the evaluated "
    "model's scale throughout, since a model trained without decorrelation has a scale of its own.",
    _asks,
    _findings,
    FEWEST_FOR_CIDER,
    NEEDS_REFERENCES,
    compares=True,
)
