"""CIDEr of the int8 graphs beside the fp32 ones: each direction's greedy caption at 10 words."""

import numpy as np

from altsmith import Style
from altsmith.engine.network import Network
from altsmith.engine.results import Device
from altsmith.training.evaluation.choices import unranked
from altsmith.training.evaluation.intervals import Interval
from altsmith.training.evaluation.metrics import cider
from altsmith.training.evaluation.runner import Runner
from common import machine, parser, reporting_photos, table

CHOICES = {"Forward": unranked("forward"), "Backward": unranked("backward")}


def main() -> None:
    arguments = parser(__doc__, pictures=238).parse_args()
    photos, scores = reporting_photos(arguments.data)[: arguments.pictures], {}
    for precision in "fp32", "int8":
        runner = Runner(Network(arguments.model, Device("cpu"), precision), arguments.keep)
        trials = [runner.proposed(photo.path, Style(words=10), "fast") for photo in photos]
        references = [photo.human for photo in photos]
        scores[precision] = {name: cider(list(map(choose, trials)), references) for name, choose in CHOICES.items()}
        scores[precision]["Mean of both directions"] = np.mean(
            [scores[precision][n] for n in ("Forward", "Backward")], 0
        )
    print(f"{machine()}; {len(photos)} photos")
    table(
        ["CIDEr", "fp32", "int8", "Difference (95% interval)"],
        (
            [name, f"{exact.mean():.1f}", f"{rounded.mean():.1f}", f"{Interval.of(rounded - exact):+.1f}"]
            for (name, exact), rounded in zip(scores["fp32"].items(), scores["int8"].values(), strict=True)
        ),
    )


if __name__ == "__main__":
    main()
