"""Wrong claims in the chosen caption, from the captioners alone and from Altsmith, and how many of them it marks."""

import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np

from altsmith import Captioner, Description, Style
from altsmith.engine.describing import Describer
from altsmith.engine.model_folder import RANKING
from altsmith.engine.ranking import Ranking
from altsmith.pictures import load_picture, model_view
from altsmith.training.data import CaptionedPicture
from altsmith.training.evaluation.intervals import Interval
from altsmith.workspace.doubts import spans
from common import parser, table
from kept_writer import KeptWriter
from truth_set import LABELS, LENGTHS, Labels, overlaps, ranked_unchecked, read_labels, reporting_pictures, unchecked

GROUPS = {
    "photo": "Photo",
    "art": "Art",
    "screenshot": "Screenshot",
    "chart": "Chart, diagram",
    "diagram": "Chart, diagram",
}


@dataclass(frozen=True)
class Pair:
    picture: CaptionedPicture
    words: int
    alone: str
    described: Description


def describe_all(pictures: Sequence[CaptionedPicture], model: Path, keep: Path) -> list[Pair]:
    captioner, ranking, pairs = Captioner(model=model), Ranking.load(model / RANKING), []
    writer = KeptWriter(captioner._describer.writer.network, keep)
    captioner._describer = Describer(writer)

    def both_ways(path: Path) -> Iterator[tuple[int, str, Description]]:
        encoded = writer.encode(model_view(load_picture(path)))
        for words in LENGTHS:
            alone, *_ = ranked_unchecked(ranking, captioner.calibration, unchecked(writer, encoded, words), words)
            yield words, alone, captioner.describe(path, Style(words=words))

    for picture in pictures:
        captions = writer.kept(repr((picture.id, ranking)).encode(), partial(list, both_ways(picture.path)))
        pairs += [Pair(picture, *each) for each in captions]
    return pairs


def truth_row(pairs: Sequence[Pair], labels: Labels) -> list[str]:
    alone = np.array([len(labels[pair.picture.id, pair.alone]) for pair in pairs])
    checked = np.array([len(labels[pair.picture.id, pair.described.text]) for pair in pairs])
    return [
        f"{(alone > 0).mean():.0%} → {(checked > 0).mean():.0%}",
        f"{alone.mean():.2f} → {checked.mean():.2f}",
        f"{Interval.of(checked - alone):+.2f}",
        f"{fmean(len(pair.described.text.split()) for pair in pairs):.1f}",
        f"{fmean(pair.described.notice == 'shortened' for pair in pairs):.0%}",
    ]


def marks_row(pairs: Sequence[Pair], labels: Labels) -> list[str]:
    found, right, unmarked = [], [], []
    for pair in pairs:
        text = pair.described.text
        wrong, marks = labels[pair.picture.id, text], spans(text, pair.described.doubts)
        found += [overlaps(span, marks) for span in wrong]
        right += [overlaps(span, wrong) for span in marks]
        unmarked += [] if marks else [bool(wrong)]
    return [f"{sum(each)} of {len(each)} ({sum(each) / max(len(each), 1):.0%})" for each in (found, right, unmarked)]


def report(pairs: Sequence[Pair], labels: Labels) -> None:
    groups = defaultdict(list)
    for pair in pairs:
        groups[GROUPS.get(pair.picture.kind, "Other"), pair.words].append(pair)
    names = {key: [f"{key[0]} ({len(group)})", str(key[1])] for key, group in groups.items()}
    heading = ["Captions with a wrong claim", "Wrong claims a caption", "Change (95% interval)", "Words", "Shortened"]
    table(["Kind", "Asked", *heading], (names[key] + truth_row(group, labels) for key, group in groups.items()))
    heading = ["Wrong claims marked", "Marks right", "Unmarked captions that are wrong"]
    table(["Kind", "Asked", *heading], (names[key] + marks_row(group, labels) for key, group in groups.items()))


def main() -> None:
    arguments, labels = parser(__doc__, pictures=200).parse_args(), read_labels()
    with tempfile.TemporaryDirectory() as scratch:
        pictures = reporting_pictures(arguments.data)[: arguments.pictures]
        pairs = describe_all(pictures, arguments.model, arguments.keep or Path(scratch))
    captions = [(pair.picture, text) for pair in pairs for text in (pair.alone, pair.described.text)]
    if missing := [(picture, text) for picture, text in captions if (picture.id, text) not in labels]:
        for picture, text in missing:
            print(json.dumps({"id": picture.id, "path": str(picture.path), "text": text}))
        sys.exit(f"These {len(missing)} captions are not in {LABELS.name}. Label them there, and run this again.")
    report(pairs, labels)


if __name__ == "__main__":
    main()
