"""Time and memory for a new picture, beside one caption from the same base model in transformers.

Each side runs in a process of its own, and they take turns picture by picture, so that both meet the same noise.
"""

import multiprocessing
import resource
import sys
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from statistics import median

from common import machine, parser, reporting_photos, table

PEER_TOKENS = 26


@cache
def altsmith() -> Callable[[Path, int], object]:
    from altsmith import Captioner, Style

    captioner = Captioner(device="cpu")
    return lambda path, words: captioner.describe(path, Style(words=words))


@cache
def peer(dtype_name: str) -> Callable[[Path, int], object]:
    """One 512-pixel view and 26 new tokens, which is about 20 words."""
    import torch

    from altsmith.engine.base_files import TOKENIZER
    from altsmith.engine.install import base_folder
    from altsmith.engine.prompt import Prompter
    from altsmith.pictures import load_picture, model_view
    from altsmith.training.network.base import load_base

    dtype = getattr(torch, dtype_name)
    model, prompter = load_base(base_folder(), dtype), Prompter(base_folder() / TOKENIZER)
    question = [*prompter.ids("Describe this picture."), prompter.end, *prompter.ids("\nAssistant:")]
    ids = torch.tensor(
        [prompter.before_picture + [model.config.image_token_id] * 64 + prompter.after_picture + question]
    )

    def caption(path: Path, _: int) -> object:
        pixels = (torch.tensor(model_view(load_picture(path))).permute(2, 0, 1)[None, None] / 127.5 - 1).to(dtype)
        lengths = {"min_new_tokens": PEER_TOKENS, "max_new_tokens": PEER_TOKENS}
        return model.generate(ids, attention_mask=torch.ones_like(ids), pixel_values=pixels, do_sample=False, **lengths)

    return caption


def faster_dtype() -> str:
    """bf16 is much the faster on CPUs that have it, and many times slower on the rest."""
    import torch

    def seconds(name: str) -> float:
        matrix = torch.randn(768, 768).to(getattr(torch, name))
        return min(timeit.repeat(lambda: matrix @ matrix, number=1, repeat=3))

    return min(("float32", "bfloat16"), key=seconds)


def timed(side: str, path: Path, words: int = 20) -> float:
    describe = altsmith() if side == "altsmith" else peer(side)
    started = time.perf_counter()
    describe(path, words)
    return time.perf_counter() - started


def peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def main() -> None:
    arguments = parser(__doc__, pictures=12, of_model=False).parse_args()
    warm_up, *paths = [picture.path for picture in reporting_photos(arguments.data)[: arguments.pictures + 1]]
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, fresh) as ours, ProcessPoolExecutor(1, fresh) as theirs:
        dtype = theirs.submit(faster_dtype).result()
        turns = [(theirs, dtype, 20), (ours, "altsmith", 20), (ours, "altsmith", 21)]
        rounds = [[pool.submit(timed, side, path, n).result() for pool, side, n in turns] for path in (warm_up, *paths)]
        peaks = [pool.submit(peak_gigabytes).result() for pool in (theirs, ours, ours)]
    print(f"{machine()}; medians over {len(paths)} pictures")
    names = f"transformers, {dtype}, one caption", "Altsmith, new picture", "Altsmith, slider move"
    rows = []
    for column, (name, peak) in enumerate(zip(names, peaks, strict=True)):
        seconds, ratio = median(r[column] for r in rounds[1:]), median(r[column] / r[0] for r in rounds[1:])
        rows.append([name, f"{seconds:.2f}", f"{ratio:.2f}", f"{peak:.2f}"])
    table(["", "Seconds", "Ratio to the peer", "Peak memory, GB"], rows)


if __name__ == "__main__":
    main()
