"""Whether more detail makes a caption fit its own picture better than the others."""

import numpy as np

from altsmith.engine.adapters import Floats
from altsmith.training.evaluation import judge
from altsmith.training.evaluation.findings import Findings, Plot, Table, mean
from altsmith.training.evaluation.intervals import Interval
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.study import Ask, Study
from altsmith.training.evaluation.sweeps import DETAIL, RESTING, Values

_FORMATS = {"R@1": ".0%", "Picture-text score": ".1f"}


def _judged(cosines: Floats) -> dict[str, Values]:
    """`cosines` is [caption, picture], each caption's own picture on the diagonal. A tie is a miss."""
    own = cosines.diagonal()
    found = (cosines >= own[:, None]).sum(1) == 1
    return {"R@1": found.astype(float), "Picture-text score": 100 * own.astype(float)}


def _findings(study: Study, listener: Listener) -> Findings:
    texts = {f"Detail {style.detail}": study.captions(style) for style in DETAIL.styles}
    origin = "" if all(picture.human for picture in study.pictures) else " (model-labelled where it has no other)"
    texts[f"Each picture's first reference{origin}"] = [picture.captions[0] for picture in study.pictures]
    model, pictures, judged = judge.Judge(judge.fetch(listener.say)), [], []
    for picture in study.pictures:
        pictures.append(model.picture(picture.path))
        listener.progress("Judging pictures", len(pictures), len(study.pictures))
    for captions in texts.values():
        judged.append(_judged(model.texts(captions) @ np.array(pictures).T))
        listener.progress("Judging captions", len(judged), len(texts))
    levels = judged[: len(DETAIL.values)]
    rows = {
        label: {name: mean(scores[name], number_format) for name, number_format in _FORMATS.items()}
        for label, scores in zip(texts, judged, strict=True)
    }
    rows[f"Change from {DETAIL.values[0]} to {DETAIL.values[-1]}"] = {
        name: mean(levels[-1][name] - levels[0][name], f"+{number_format}") for name, number_format in _FORMATS.items()
    }
    plots = [
        Plot(
            "Detail asked for", name, DETAIL.values, {"As the app shows": [Interval.of(x[name]) for x in levels]}, form
        )
        for name, form in _FORMATS.items()
    ]
    return Findings([Table("Fit to the picture", "Captions", rows)], plots)


SECTION = Section(
    "Self-retrieval",
    f"Captions of {RESTING.words} words, judged by {judge.NAME}, which training never saw. R@1 is the share that fit "
    "their own picture better than any other here, so it falls as pictures are added. The score is the cosine of "
    "caption and picture, times 100.",
    lambda *_: [Ask(style) for style in DETAIL.styles],
    _findings,
    2,
    "two pictures to tell apart",
    prepare=lambda listener: judge.fetch(listener.say),
)
