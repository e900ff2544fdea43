"""Asked against achieved for each control, and what moving it does to the others."""

from collections.abc import Sequence

from altsmith.style import Style, measure
from altsmith.training.evaluation import sweeps
from altsmith.training.evaluation.choices import ranked, unranked
from altsmith.training.evaluation.findings import Findings, Number, Plot, Row, Table, mean
from altsmith.training.evaluation.intervals import Interval
from altsmith.training.evaluation.metrics import distinct_words
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import Ask, Study
from altsmith.training.evaluation.sweeps import FORMATS, Sweep, measured, words_off

_CHOICES = {"As the app shows": ranked, "Forward, unranked": unranked("forward")}


def _hits(control: str, style: Style, captions: Sequence[str]) -> Row:
    """How near each caption came, which a mean of what was achieved would hide."""
    if control == "words":
        off = words_off(captions, style.words)
        return {"Words off": mean(off), "Share off": mean(off / style.words, ".1%")}
    if style.nouns is not None:
        return {"Within one": mean((abs(measure(text).nouns - style.nouns) <= 1 for text in captions), ".0%")}
    if style.tense is not None:
        return {"Tense used": mean((measure(text).tense == style.tense for text in captions), ".0%")}
    return {}


def _achieved(study: Study, sweep: Sweep) -> Table:
    rows = {}
    for value, style in zip(sweep.values, sweep.styles, strict=True):
        captions = study.captions(style)
        found = {name.title(): mean(x, FORMATS[name]) for name, x in measured(captions, study.calibration).items()}
        distinct = Number(distinct_words(captions), "d")
        rows[str(value)] = {**_hits(sweep.control, style, captions), **found, "Distinct words": distinct}
    return Table(f"{sweep.control.title()}: asked and achieved", "Asked", rows)


def _cross_talk(study: Study, sweep: Sweep) -> Row:
    low, high = (measured(study.captions(sweep.styles[end]), study.calibration) for end in (0, -1))
    return {name.title(): mean(high[name] - low[name], f"+{FORMATS[name]}") for name in FORMATS}


def _plot(study: Study, sweep: Sweep) -> Plot:
    control = sweep.control
    series = {
        name: [Interval.of(measured(study.captions(s, choose), study.calibration)[control]) for s in sweep.styles]
        for name, choose in _CHOICES.items()
    }
    labels = f"{control.title()} asked for", f"{control.title()} achieved"
    return Plot(*labels, sweep.values, series, FORMATS[control], diagonal=True)


def _findings(study: Study, moved: Sequence[Sweep]) -> Findings:
    scalars = [sweep for sweep in moved if sweep.control in FORMATS]
    changes = {f"{s.control.title()} from {s.values[0]} to {s.values[-1]}": _cross_talk(study, s) for s in scalars}
    tables = [*(_achieved(study, sweep) for sweep in moved), Table("Movement and cross-talk", "Moving", changes)]
    return Findings(tables, [_plot(study, sweep) for sweep in scalars])


def _section(title: str, method: str, *moved: Sweep) -> Section:
    asks = [Ask(style) for sweep in moved for style in sweep.styles]
    cross_talk = "Cross-talk is the change in the other measures, picture by picture, between a control's two ends."
    return Section(title, f"{method} {cross_talk}", lambda *_: asks, lambda study, _: _findings(study, moved))


LENGTH = _section("Length", "Four lengths, with the other sliders at their defaults.", sweeps.WORDS)
SLIDERS = _section(
    "Detail and vocabulary", f"Each is moved alone, at {sweeps.RESTING.words} words.", sweeps.DETAIL, sweeps.VOCABULARY
)
GRAMMAR = _section(
    "Nouns and tense", f"Each is set alone, at {sweeps.RESTING.words} words.", sweeps.NOUNS, sweeps.TENSE
)
