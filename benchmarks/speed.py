"""Altsmith's times and memory, beside one caption from the same base model in transformers and llama.cpp.

Each side runs in a process of its own, and they take turns picture by picture, so that all meet the same noise.
"""

import multiprocessing
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import peers

WORDS, STARTS = 20, 3
_side: dict[str, Callable] = {}
"""What a pool's process can do."""

Seconds = defaultdict[str, list[float]]
"""By row. The first is the peer, and the others pair with it."""


def load_altsmith(device: str) -> None:
    from altsmith import Captioner, Style

    captioner = Captioner(device=device)
    _side["describe"] = lambda path, words=WORDS: captioner.describe(path, Style(words=words))
    _side["batch"] = lambda paths: list(captioner.describe_all(paths, Style(words=WORDS)))


def load_peer(make: Callable[[], peers.Peer]) -> None:
    _side["describe"] = make()


def timed(work: str, *arguments: object) -> float:
    started = time.perf_counter()
    _side[work](*arguments)
    return time.perf_counter() - started


@contextmanager
def side(load: Callable[[], None], warm_up: Path) -> Iterator[Callable]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), load) as pool:
        pool.submit(timed, "describe", warm_up).result()
        yield lambda *call: pool.submit(*call).result()


def seconds_to_first_line(*arguments: object) -> float:
    started, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        line, seconds = process.stdout.readline(), time.perf_counter() - started
    if not line:
        raise RuntimeError(f"{command} printed nothing")
    return seconds


def peak_gigabytes(process: int | str = "self") -> float:
    """Since its program began. ru_maxrss would count its parent's memory too."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e9


def rows(seconds: Seconds) -> Iterator[list[str]]:
    peer = next(iter(seconds.values()))
    for name, own in seconds.items():
        ratios = [mine / theirs for mine, theirs in zip(own, peer, strict=True)]
        yield [name, f"{median(own):.2f}", f"{median(ratios):.2f}", f"{min(ratios):.2f} to {max(ratios):.2f}"]


def compare(photos: Sequence[Path], count: int, device: str, gguf: Path | None) -> None:
    from altsmith.engine.install import base_folder
    from altsmith.engine.writer import PICTURES_TOGETHER
    from common import table

    unseen, dtype, base = iter(photos), peers.faster_dtype(device), base_folder()
    peer_name, warm_up, loaded, starting = f"transformers, {dtype}", next(unseen), Seconds(list), Seconds(list)
    with ExitStack() as stack:
        makers = {peer_name: partial(peers.transformers_peer, base, dtype, device)}
        makers |= {"llama.cpp, Q8_0": partial(peers.llama_peer, gguf)} if gguf else {}
        others = {name: stack.enter_context(side(partial(load_peer, make), warm_up)) for name, make in makers.items()}
        ours = stack.enter_context(side(partial(load_altsmith, device), warm_up))
        for photo in [next(unseen) for _ in range(count)]:
            for name, other in others.items():
                loaded[f"{name}, one caption"].append(other(timed, "describe", photo))
            loaded["Altsmith, new picture"].append(ours(timed, "describe", photo))
            loaded["Altsmith, slider move"].append(ours(timed, "describe", photo, WORDS + 1))
            group = [next(unseen) for _ in range(PICTURES_TOGETHER)]
            loaded["Altsmith, a picture of a batch"].append(ours(timed, "batch", group) / len(group))
        peaks = f"Altsmith {ours(peak_gigabytes):.2f}, transformers {others[peer_name](peak_gigabytes):.2f}"
    for photo in [next(unseen) for _ in range(STARTS)]:
        starting[f"{peer_name}, from the start"].append(
            seconds_to_first_line(peers.__file__, base, dtype, device, photo)
        )
        describe = "-m", "altsmith", "describe", photo, "--words", WORDS, "--device", device
        starting["Altsmith, from the start"].append(seconds_to_first_line(*describe))
    table(["", "Seconds", "Ratio to transformers", "Range"], [*rows(loaded), *rows(starting)])
    if device == "cpu":  # a GPU's own memory is not counted
        print(f"\nPeak memory, GB: {peaks}")


def main() -> None:
    # Imported here, so that the peers' processes do not carry Altsmith.
    import limits
    from common import machine, parser, reporting_photos

    options = parser(__doc__, pictures=8, of_model=False)
    options.add_argument(
        "--gguf", type=Path, help="a folder with the base as Q8_0 GGUF; llama-server must be on the path"
    )
    arguments = options.parse_args()
    photos = [picture.path for picture in reporting_photos(arguments.data)]
    print(f"{machine()}; medians over {arguments.pictures} pictures")
    compare(photos, arguments.pictures, "cpu", arguments.gguf)
    limits.report(photos[0])


if __name__ == "__main__":
    main()
