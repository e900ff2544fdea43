"""The usual caption scores, for each length of reference."""

from itertools import islice
from statistics import fmean

from altsmith.style import Style
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation import metrics
from altsmith.training.evaluation.bands import BAND_NAMES, Band
from altsmith.training.evaluation.findings import Findings, Number, Row, Table, mean
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import Ask, Study

_SAMPLES = 10
_NO_SPICE = "SPICE was not run: pycocoevalcap lacks the Stanford CoreNLP files for it, and would have to fetch them."


def _within(study: Study, band: Band) -> Study:
    return study.only([picture for picture in study.pictures if picture.path in band.references])


def _scorable(study: Study) -> list[Band]:
    def has_enough(band: Band) -> bool:
        inside = (picture for picture in study.pictures if picture.path in band.references)
        return len(list(islice(inside, metrics.FEWEST_FOR_CIDER))) == metrics.FEWEST_FOR_CIDER

    return list(filter(has_enough, study.bands))


def _styles(study: Study, band: Band) -> dict[str, Style]:
    plain = {f"{band.name}, default sliders": band.plain} if band is study.main_band else {}
    return plain | {f"{band.name}, matched sliders": band.matched}


def _asks(study: Study, picture: CaptionedPicture) -> list[Ask]:
    bands = [band for band in _scorable(study) if picture.path in band.references]
    return [Ask(style) for band in bands for style in _styles(study, band).values()]


def _findings(study: Study, listener: Listener) -> Findings:
    bands = _scorable(study)
    notes = [
        f"{name} captions are left out: fewer than {metrics.FEWEST_FOR_CIDER} pictures have a reference of that length."
        for name in BAND_NAMES
        if name not in [band.name for band in bands]
    ]
    sets, requests, samples = {}, {}, []
    for band in bands:
        inside = _within(study, band)
        samples.append(_samples(inside, band))
        for label, style in _styles(study, band).items():
            sets[label] = inside.captions(style), inside.references(band)
            requests[label] = _request(inside, band, style)
    scores = {label: _scores(*pair) for label, pair in sets.items()}
    try:
        for label, score in zip(sets, metrics.meteor(list(sets.values())), strict=True):
            scores[label]["METEOR"] = Number(score)
    except metrics.MeteorError as error:
        notes.append(f"METEOR was not run: {error}.")
        listener.say(notes[-1])
    tables = [Table("Scores", "Captions", scores), Table("What was asked for", "Captions", requests), *samples]
    return Findings(tables, notes=[*notes, _NO_SPICE])


def _scores(captions: list[str], references: metrics.References) -> dict[str, Number | str]:
    cider = metrics.cider(captions, references)
    return {
        "BLEU-4": Number(metrics.bleu_4(captions, references)),
        "METEOR": "not run",
        "ROUGE-L": mean(metrics.rouge_l(captions, references)),
        "CIDEr": mean(cider),
        "Poor": mean(cider < metrics.POOR_CIDER, ".0%"),
        "Distinct words": Number(metrics.distinct_words(captions), "d"),
    }


def _request(study: Study, band: Band, style: Style) -> Row:
    return {
        "Pictures": Number(len(study.pictures), "d"),
        "References": band.origin,
        "References a picture": Number(fmean(map(len, study.references(band)))),
        "Words": Number(style.words, "d"),
        "Detail": Number(style.detail, ".2f"),
        "Vocabulary": Number(style.vocabulary, ".2f"),
    }


def _samples(study: Study, band: Band) -> Table:
    first = study.only(study.pictures[:_SAMPLES])
    rows = {
        picture.id: {"Written": caption, f"A reference ({band.origin})": references[0]}
        for picture, caption, references in zip(
            first.pictures, first.captions(band.matched), first.references(band), strict=True
        )
    }
    return Table(f"The first {band.name.lower()} captions, with matched sliders", "Picture", rows)


SECTION = Section(
    "Caption scores",
    "The caption that the app shows, scored against references of up to 15 words (short), 16 to 35 (middle) or more "
    "(long). It is asked for at their median length; matched sliders stand at their mean detail and vocabulary. "
    f"Poor is the share with CIDEr under {metrics.POOR_CIDER}, a line drawn for short captions with five references.",
    _asks,
    _findings,
    metrics.FEWEST_FOR_CIDER,
    "two pictures with references of a like length",
)
