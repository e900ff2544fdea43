"""How near the two large graphs run to what this CPU's memory and arithmetic allow."""

import json
import os
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from altsmith.engine import base_files
from altsmith.engine.adapters import low_rank_weights
from altsmith.engine.install import base_folder, bound_folder
from altsmith.engine.network import load_network
from altsmith.engine.token_tree import Shoot, TokenTree
from altsmith.engine.writer import Writer
from altsmith.paths import SHIPPED_MODEL
from altsmith.pictures import load_picture, model_view
from common import table

_ROWS, _STEPS = 8, 24
_SIDE = 1024


def _fastest(work: Callable[[], object], repeat: int = 5) -> float:
    return min(timeit.repeat(work, number=1, repeat=repeat))


def bytes_a_second() -> float:
    """Every core reads its own part of far more than the caches hold."""
    parts = np.array_split(np.ones(2**27, np.uint32), os.cpu_count())
    with ThreadPoolExecutor(len(parts)) as pool:
        return sum(part.nbytes for part in parts) / _fastest(lambda: list(pool.map(np.max, parts)))


def products_a_second(operator: str, inputs: type, weights: type, result: int) -> float:
    """Multiply-adds, in one large product with nothing round it."""
    x, matrix = np.ones((_SIDE, _SIDE), inputs), numpy_helper.from_array(np.ones((_SIDE, _SIDE), weights), "w")
    ends = (
        [helper.make_tensor_value_info("x", helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)],
        [helper.make_tensor_value_info("y", result, None)],
    )
    graph = helper.make_graph([helper.make_node(operator, ["x", "w"], ["y"])], "product", *ends, [matrix])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    session = onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    return _SIDE**3 / _fastest(lambda: session.run(None, {"x": x}), repeat=30)


def report(photo: Path) -> None:
    bandwidth = bytes_a_second()
    int8 = products_a_second("MatMulInteger", np.uint8, np.int8, TensorProto.INT32)
    fp32 = products_a_second("MatMul", np.float32, np.float32, TensorProto.FLOAT)
    network, view = load_network(SHIPPED_MODEL, "cpu"), model_view(load_picture(photo))
    picture = Writer(network).encode(view)

    def steps(rows: int) -> None:
        tree = TokenTree(network, picture.prefix)
        for _ in range(_STEPS):
            tree.grow([Shoot(tree.root, picture.features[row : row + 1], "forward") for row in range(rows)])

    matrices = (bound_folder(SHIPPED_MODEL, "int8") / "decoder.data").stat().st_size  # a byte a weight
    adapters = sum(tensor.size for tensor in low_rank_weights(SHIPPED_MODEL).values())
    vision = json.loads((base_folder() / base_files.CONFIG).read_bytes())["vision_config"]
    width, patches, layers = (
        vision["hidden_size"],
        (vision["image_size"] // vision["patch_size"]) ** 2,
        vision["num_hidden_layers"],
    )
    linear = layers * patches * width * (4 * width + 2 * vision["intermediate_size"])
    attention, read = layers * 2 * patches**2 * width, matrices + 4 * adapters
    limits = {
        f"Decoder step, 1 row: {read / 1e6:.0f} MB read": (read / bandwidth, _fastest(lambda: steps(1), 3) / _STEPS),
        f"Decoder step, {_ROWS} rows: the same, or its products if they take longer": (
            max(read / bandwidth, _ROWS * (matrices / int8 + adapters / fp32)),
            _fastest(lambda: steps(_ROWS), 3) / _STEPS,
        ),
        f"Vision: {linear / 1e9:.0f} G multiply-adds in int8, {attention / 1e9:.0f} G in fp32": (
            linear / int8 + attention / fp32,
            _fastest(lambda: network.see(view), 3),
        ),
    }
    print(
        f"\n{bandwidth / 1e9:.0f} GB/s; {int8 / 1e9:.0f} G multiply-adds a second in int8, {fp32 / 1e9:.0f} G in fp32"
    )
    table(
        ["", "Limit, ms", "Measured, ms"],
        ([name, f"{1000 * limit:.0f}", f"{1000 * measured:.0f}"] for name, (limit, measured) in limits.items()),
    )
