"""Checks Altsmith on an NVIDIA GPU: where the decoder's operators run, agreement with the CPU, and times."""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from altsmith import Style
from altsmith.engine import devices
from altsmith.engine.adapters import low_rank_weights
from altsmith.engine.install import bound_folder
from altsmith.engine.network import Network, load_network
from altsmith.engine.proposals import request_for
from altsmith.engine.results import DIRECTIONS, Device
from altsmith.engine.token_tree import log_softmax
from altsmith.engine.writer import Writer
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture, model_view
from altsmith.training.evaluation.runner import Runner
from common import machine, parser, reporting_photos
from speed import compare

MOST_DIVERGENCE = 0.002  # nats a token; int8 is several times as far from fp32
FEWEST_SAME = 0.75  # one near tie changes the rest of a caption


def on_the_cpu(network: Network, photo: Path) -> Counter[str]:
    """The decoder's operators that ran there on real numbers. onnxruntime keeps sums of shapes there by design."""
    graph = bound_folder(network.model, network.precision) / "decoder.onnx"
    with tempfile.TemporaryDirectory() as scratch:
        traced = devices.open_session(
            graph, network.device, low_rank_weights(network.model), profile=Path(scratch, "run")
        )
        network._decoder = traced
        Writer(network).encode(model_view(load_picture(photo)))
        events = json.loads(Path(traced.end_profiling()).read_bytes())
    nodes = [event["args"] for event in events if "provider" in event.get("args", {})]
    if not any(node["provider"] == devices.CUDA for node in nodes):
        sys.exit("The trace shows nothing that ran on the GPU.")
    return Counter(
        n["op_name"] for n in nodes if n["provider"] == devices.CPU and "float" in str(n["output_type_shape"])
    )


def agreement(gpu: Runner, cpu: Runner, photos: list[Path]) -> tuple[float, float]:
    """The divergence in nats a token, and the share of greedy captions that are the same."""
    style, divergences, same = Style(words=20), [], []
    for photo in photos:
        theirs, ours = (
            {p.direction: p.written for p in r.proposed(photo, style, "fast").proposals} for r in (cpu, gpu)
        )
        same += [ours.get(direction) == theirs.get(direction) for direction in DIRECTIONS]
        captions = [(request_for(style), direction, text) for direction, text in theirs.items()]
        exact, rounded = (log_softmax(np.concatenate(r.writer.logits(r.encoded(photo), captions))) for r in (cpu, gpu))
        divergences += list((np.exp(exact) * (exact - rounded)).sum(-1))
    return float(np.mean(divergences)), float(np.mean(same))


def main() -> None:
    arguments = parser(__doc__, pictures=12, of_model=False).parse_args()
    photos, network = (
        [picture.path for picture in reporting_photos(arguments.data)],
        load_network(SHIPPED_MODEL, "cuda"),
    )
    exact = Runner(Network(SHIPPED_MODEL, Device("cpu"), "fp32"))
    divergence, same = agreement(Runner(network), exact, photos[: arguments.pictures])
    strays = on_the_cpu(network, photos[0])
    print(f"{machine()}\nDecoder operators on the CPU: {dict(strays) or 'none'}")
    print(f"Against fp32 on the CPU: {divergence:.5f} nats a token, and {same:.0%} of greedy captions the same")
    compare(photos, arguments.pictures, "cuda", gguf=None)
    if strays or not divergence <= MOST_DIVERGENCE or same < FEWEST_SAME:
        sys.exit("The check failed.")


if __name__ == "__main__":
    main()
