"""What OCR costs a photo: its time beside the vision encoder's in the same run, and its memory."""

import time
from collections.abc import Callable
from statistics import median

import psutil

from altsmith.engine.network import load_network
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture, model_view
from common import machine, parser, reporting_photos, table
from speed import peak_gigabytes


def timed(work: Callable[..., object], argument: object) -> float:
    started = time.perf_counter()
    work(argument)
    return time.perf_counter() - started


def main() -> None:
    arguments = parser(__doc__, pictures=30, of_model=False).parse_args()
    pictures = [load_picture(photo.path) for photo in reporting_photos(arguments.data)[: arguments.pictures]]
    before = psutil.Process().memory_info().rss / 1e9
    from altsmith.pictures.ocr import TextReader  # here, so that its libraries count

    reader = TextReader()
    has_text = [bool(reader.read(picture).texts) for picture in pictures]
    megabytes = 1000 * (peak_gigabytes() - before)
    network = load_network(SHIPPED_MODEL, "cpu")
    times = [(timed(reader.read, picture), timed(network.see, model_view(picture))) for picture in pictures]
    rows = []
    for name, wanted in ("Without text", False), ("With text", True):
        if own := [pair for pair, found in zip(times, has_text, strict=True) if found == wanted]:
            seconds, ratio = median(ocr for ocr, _ in own), median(ocr / vision for ocr, vision in own)
            rows.append([name, str(len(own)), f"{seconds:.2f}", f"{ratio:.2f}"])
    print(f"{machine()}; OCR's peak memory over all the photos: {megabytes:.0f} MB")
    table(["Photos", "Count", "Median seconds", "Ratio to the vision encoder"], rows)


if __name__ == "__main__":
    main()
