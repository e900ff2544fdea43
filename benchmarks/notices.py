"""How often pictures are reported as blank, dark or blurred: as they are, made hard, and spoiled. Needs no model."""

import time
from collections import Counter
from collections.abc import Callable
from statistics import median

from PIL import Image

import degradations as made
from altsmith.pictures import find_flaw, load_picture
from altsmith.training.data import read_dataset
from common import machine, parser, table
from degradations import through_camera

# The right notice, and how the picture is made.
CASES: dict[str, tuple[str | None, Callable[[Image.Image], Image.Image]]] = {
    "Fog: 15% of the contrast": (None, lambda image: through_camera(made.in_fog(image))),
    "Night: 1% of the picture lit": (None, lambda image: through_camera(made.at_night(image))),
    "Dim: 25% of the levels": (None, lambda image: through_camera(made.dimmed(image, 0.25))),
    "Shallow focus: 5% of the picture sharp": (None, lambda image: through_camera(made.with_shallow_focus(image))),
    "Soft: blur of 0.4%": (None, lambda image: through_camera(made.defocused(image, 0.004))),
    "24 pixels wide on a white screen": (None, made.as_small_mark),
    "A plain wall": ("blank", lambda image: through_camera(made.emptied(image))),
    "A plain wall, poor camera": ("blank", lambda image: made.through_poor_camera(made.emptied(image))),
    "8% of the levels": ("dark", lambda image: through_camera(made.dimmed(image, 0.08))),
    "4% of the levels, poor camera": ("dark", lambda image: made.through_poor_camera(made.dimmed(image, 0.04))),
    "Blur of 1%": ("blurred", lambda image: through_camera(made.defocused(image, 0.01))),
    "Blur of 2%": ("blurred", lambda image: through_camera(made.defocused(image, 0.02))),
    "Blur of 2%, poor camera": ("blurred", lambda image: made.through_poor_camera(made.defocused(image, 0.02))),
    "Blur of 5%": ("blurred", lambda image: through_camera(made.defocused(image, 0.05))),
    "Shake of 8%": ("blurred", lambda image: through_camera(made.shaken(image, 0.08, degrees=12))),
}
NOTICES = None, "blank", "dark", "blurred"


def main() -> None:
    arguments = parser(__doc__, pictures=100, of_model=False).parse_args()
    paths = [picture.path for picture in read_dataset(arguments.data, print)]
    counts: dict[str, Counter[str | None]] = {name: Counter() for name in ["As they are", *CASES]}
    seconds = []
    for path in paths:
        picture, started = load_picture(path), time.perf_counter()
        flaw = find_flaw(picture)
        seconds.append(time.perf_counter() - started)
        counts["As they are"][flaw] += 1
        if flaw:
            print(f"{path.name}: {flaw}")
    for path in paths[:: max(1, len(paths) // arguments.pictures)][: arguments.pictures]:
        image = load_picture(path).image
        for name, (_, make) in CASES.items():
            counts[name][find_flaw(load_picture(make(image)))] += 1
    right = {name: notice or "none" for name, (notice, _) in CASES.items()}
    table(
        ["Pictures", "Right notice", "None", "Blank", "Dark", "Blurred"],
        ([name, right.get(name, ""), *(str(found[notice]) for notice in NOTICES)] for name, found in counts.items()),
    )
    print(f"\nMedian {1000 * median(seconds):.0f} ms a picture on {machine()}")


if __name__ == "__main__":
    main()
