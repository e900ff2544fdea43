"""Compares the signals of a wrong claim, and fits their mix in a model's ranking.json, on the tuning photos."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from altsmith import Style
from altsmith.engine.claims import Claim, claims
from altsmith.engine.model_folder import RANKING
from altsmith.engine.network import load_network
from altsmith.engine.proposals import request_for
from altsmith.engine.ranking import Ranking
from altsmith.engine.risk import Risk, phrases
from altsmith.engine.second_look import SecondLook
from altsmith.engine.signals import Reading, Signals, by_word
from altsmith.engine.writer import EncodedPicture
from altsmith.pictures import load_picture, model_view
from altsmith.training.data import CaptionedPicture
from altsmith.workspace.doubts import spans
from common import parser, table
from kept_writer import KeptWriter
from truth_set import Labels, overlaps, read_labels, tuning_pictures, unchecked

FOLDS, SHRINKAGE = 10, 1.0
# Signals by the start of their names.
FORM = "is_", "lateness", "written_backward"
ANSWERS = "yes_to_thing", "yes_to_colour", "yes_to_detail"
FIRST = *FORM, "forward", "scan", "agreement"
SECOND = *FIRST, "backward", *ANSWERS
MIXES = {
    "Kind of claim and place in the caption": FORM,
    "Those, and SCAN's word scores": (*FORM, "scan"),
    "Those, and the forward captioner's probability": (*FORM, "forward"),
    "Those, and that probability with and without the picture": (*FORM, "forward", "blind"),
    "Those, and the backward captioner's probability": (*FORM, "backward"),
    "Those, and agreement among the candidates": (*FORM, "agreement"),
    "Those, and the base model's yes or no": (*FORM, *ANSWERS),
    "First look: SCAN, forward and agreement": FIRST,
    "Second look: also backward, and yes or no": SECOND,
    "Second look, and without the picture": (*SECOND, "blind"),
}


@dataclass(frozen=True)
class Judged:
    fold: int
    text: str
    signals: Sequence[Signals]
    wrong: list[list[int]]

    def rows(self) -> Iterator[tuple[Claim, Signals, bool]]:
        for claim, signals in zip(claims(self.text), self.signals, strict=True):
            yield claim, signals, overlaps((claim.start, claim.end), self.wrong)


def measure(writer: KeptWriter, labels: Labels, number: int, photo: CaptionedPicture) -> dict[str, list[Signals]]:
    """Every photo has labels at 20 words, every third at 10 and every fifth at 45."""
    picture, measured = writer.encode(model_view(load_picture(photo.path))), {}
    look, blind = SecondLook(writer, picture), without_picture(writer, picture)
    for words in [20] + [10] * (number % 3 == 0) + [45] * (number % 5 == 1):
        request = request_for(Style(words=words))
        for proposal in unchecked(writer, picture, words):
            if (photo.id, text := proposal.text) in labels and text not in measured:
                (values,), prompter = writer.read(blind, request, "forward", text), writer.network.prompter
                reading = Reading(text, text, by_word(prompter, prompter.ids(" " + text), values))
                pairs = zip(claims(text), look.at(proposal, request).signals, strict=True)
                measured[text] = [signals | {"blind": reading.surprise(claim)} for claim, signals in pairs]
    return measured


def without_picture(writer: KeptWriter, picture: EncodedPicture) -> EncodedPicture:
    return writer.encode_features(picture.features[:0])


def fit(captions: Sequence[Judged], mix: tuple[str, ...]) -> dict[str, float]:
    """Logistic regression, by Newton's method. The kinds of claim serve as its intercepts."""
    rows = [(signals, wrong) for caption in captions for _, signals, wrong in caption.rows()]
    names = sorted({name for signals, _ in rows for name in signals if name.startswith(mix)})
    x = np.array([[signals.get(name, 0) for name in names] for signals, _ in rows])
    y, weights = np.array([wrong for _, wrong in rows]), np.zeros(len(names))
    for _ in range(15):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * p * (1 - p)) @ x + SHRINKAGE * np.eye(len(names))
        weights -= np.linalg.solve(curvature, x.T @ (p - y) + SHRINKAGE * weights)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def held_out(captions: Sequence[Judged], mix: tuple[str, ...]) -> list[dict[Claim, float]]:
    """Each caption's chances, from a fit that saw no caption of its picture."""
    risks = [Risk(second=fit([each for each in captions if each.fold != fold], mix)) for fold in range(FOLDS)]
    return [risks[each.fold].chances(each.text, each.signals) for each in captions]


def area_under_curve(captions: Sequence[Judged], chances: Sequence[dict[Claim, float]]) -> float:
    scores = np.array([chance for own in chances for chance in own.values()])
    wrong = np.array([wrong for caption in captions for *_, wrong in caption.rows()])
    return float((np.sign(scores[wrong, None] - scores[~wrong]).mean() + 1) / 2)


def marking(captions: Sequence[Judged], chances: Sequence[dict[Claim, float]], least: float) -> tuple[float, float]:
    """The share of wrong claims that are marked, and of marks that are right."""
    found, right = [], []
    for caption, own in zip(captions, chances, strict=True):
        marks = spans(caption.text, [doubt for doubt, chance in phrases(caption.text, own) if chance >= least])
        found += [overlaps(span, marks) for span in caption.wrong]
        right += [overlaps(span, caption.wrong) for span in marks]
    return float(np.mean(found)), float(np.mean(right))


def main() -> None:
    arguments, labels, captions = parser(__doc__, pictures=145).parse_args(), read_labels(), []
    with tempfile.TemporaryDirectory() as scratch:
        writer = KeptWriter(load_network(arguments.model, "auto"), arguments.keep or Path(scratch))
        for number, photo in enumerate(tuning_pictures(arguments.data)[: arguments.pictures]):
            key = repr(("signals", photo.id, [text for picture, text in labels if picture == photo.id])).encode()
            measured = writer.kept(key, partial(measure, writer, labels, number, photo))
            captions += [Judged(number % FOLDS, text, own, labels[photo.id, text]) for text, own in measured.items()]
    wrong = [wrong for caption in captions for *_, wrong in caption.rows()]
    print(f"{len(captions)} labelled captions; {sum(wrong)} of their {len(wrong)} claims are wrong")
    areas = {name: area_under_curve(captions, held_out(captions, mix)) for name, mix in MIXES.items()}
    table(["Signals", "Area under the ROC curve"], ([name, f"{area:.2f}"] for name, area in areas.items()))
    chances = held_out(captions, SECOND)
    curve = {least: marking(captions, chances, least) for least in (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)}
    rows = ([str(least), f"{found:.0%}", f"{right:.0%}"] for least, (found, right) in curve.items())
    table(["Marked from", "Wrong claims marked", "Marks right"], rows)

    ranking = Ranking.load(arguments.model / RANKING)
    risk = replace(ranking.risk, first=fit(captions, FIRST), second=fit(captions, SECOND))
    replace(ranking, risk=risk).save(arguments.model / RANKING)


if __name__ == "__main__":
    main()
