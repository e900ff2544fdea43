"""Rewrites products with the base's matrices as int8, in a way that is safe on every CPU.

Plain dynamic quantisation fails this model twice: a few huge activations flatten all the others, and one scale for a
whole batch lets candidates change each other. So both sides are first mixed by a Hadamard rotation, which spreads the
outliers and leaves the product as it was, and every token gets a scale of its own.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

BLOCK = 64
# Without VNNI, x86 adds two uint8 x int8 products in a saturating int16, and 2 x 255 x 64 is the most that fits.
LARGEST_WEIGHT = 64


@cache
def rotation() -> NDArray[np.float32]:
    """Orthogonal and symmetric, so it is its own inverse."""
    signs = np.ones((1, 1), np.float32)
    while len(signs) < BLOCK:
        signs = np.block([[signs, signs], [signs, -signs]])
    return signs / np.float32(np.sqrt(BLOCK))


def quantise_matrix(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """[outputs, inputs] to rotated integers [inputs, outputs], and a scale for each output."""
    rotated = (matrix.reshape(-1, BLOCK) @ rotation()).reshape(matrix.shape)
    scales = np.maximum(np.abs(rotated).max(axis=1), 1e-12) / np.float32(LARGEST_WEIGHT)
    rotated /= scales[:, None]
    return np.ascontiguousarray(np.rint(rotated, out=rotated).astype(np.int8).T), scales


def constants() -> list[TensorProto]:
    values: dict[str, NDArray[Any]] = {
        "rotation": rotation(),
        "blocks": np.array([-1, BLOCK], np.int64),
        "last_axis": np.array([-1], np.int64),
        "floor": np.array(1e-12, np.float32),
        "step": np.array(1 / 127, np.float32),
        "zero": np.array(128, np.uint8),
    }
    return [numpy_helper.from_array(value, f"int8.{name}") for name, value in values.items()]


def quantise_input(x: str) -> list[NodeProto]:
    node = helper.make_node
    return [
        node("Shape", [x], [f"{x}.shape"]),
        node("Reshape", [x, "int8.blocks"], [f"{x}.blocks"]),
        node("MatMul", [f"{x}.blocks", "int8.rotation"], [f"{x}.mixed"]),
        node("Reshape", [f"{x}.mixed", f"{x}.shape"], [f"{x}.rotated"], allowzero=1),
        node("Abs", [f"{x}.rotated"], [f"{x}.sizes"]),
        node("ReduceMax", [f"{x}.sizes", "int8.last_axis"], [f"{x}.largest"]),
        node("Max", [f"{x}.largest", "int8.floor"], [f"{x}.scale"]),
        node("Div", [f"{x}.rotated", f"{x}.scale"], [f"{x}.unit"]),
        node("QuantizeLinear", [f"{x}.unit", "int8.step", "int8.zero"], [f"{x}.integers"]),
    ]


def multiply(x: str, integers: str, scales: str, result: str) -> list[NodeProto]:
    """Follows `quantise_input(x)`."""
    operands = [f"{x}.integers", integers, "int8.step", scales, "int8.zero"]
    return [
        helper.make_node("MatMulIntegerToFloat", operands, [f"{result}.unscaled"], domain="com.microsoft"),
        helper.make_node("Mul", [f"{result}.unscaled", f"{x}.scale"], [result]),
    ]
