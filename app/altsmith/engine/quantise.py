"""Rewrites products with the base's matrices as int8, in a way that is safe on every CPU.

Plain dynamic quantisation fails this model twice: a few huge activations flatten all the others, and one scale for a
whole batch lets candidates change each other. So both sides are first mixed by a Hadamard rotation, which spreads the
outliers and leaves the product as it was, and every token gets a scale of its own.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

BLOCK = 64
# Without VNNI, x86 adds each two neighbouring uint8 x int8 products in a saturating int16, which holds 255 x 128.
# So this bounds each weight and the sum of each pair, which rounding may raise by one.
LARGEST_WEIGHT = 127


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
    largest = np.maximum(np.abs(rotated).max(axis=1), np.abs(rotated[:, ::2] + rotated[:, 1::2]).max(axis=1))
    scales = np.maximum(largest, 1e-12) / np.float32(LARGEST_WEIGHT)
    rotated /= scales[:, None]
    return np.ascontiguousarray(np.rint(rotated, out=rotated).astype(np.int8).T), scales


def constants(widths: Collection[int]) -> list[TensorProto]:
    values: dict[str, NDArray[Any]] = {
        "rotation": rotation(),
        "blocks": np.array([-1, BLOCK], np.int64),
        "last_axis": np.array([-1], np.int64),
        "step": np.array(1 / 127, np.float32),
        "zero": np.array(128, np.uint8),
    }
    values |= {f"rows_of_{width}": np.array([1, -1, width], np.int64) for width in sorted(set(widths))}
    return [numpy_helper.from_array(value, f"int8.{name}") for name, value in values.items()]


def with_int8_products(nodes: Sequence[NodeProto], widths: Mapping[str, int]) -> list[NodeProto]:
    """`widths` are the quantised matrices' numbers of inputs. Each has its `.scales`, and meets [1, tokens, width]."""
    products = {node.output[0]: node for node in nodes if node.op_type == "MatMul" and node.input[1] in widths}
    others = {node.output[0] for node in nodes if node.op_type == "MatMul"} - products.keys()
    # A product that only goes to meet its low-rank update is scaled and added in one sweep of memory.
    updated = {n.input[0] for n in nodes if n.op_type == "Add" and n.input[0] in products and n.input[1] in others}
    rewritten, quantised = [], set()
    for node in nodes:
        if (result := node.output[0]) in products:
            x, matrix = node.input
            if x not in quantised:
                quantised.add(x)
                rewritten += _quantise_input(x, widths[matrix])
            operands = [f"{x}.integers", matrix, "int8.step", f"{matrix}.scales", "int8.zero"]
            rewritten.append(_microsoft("MatMulIntegerToFloat", operands, f"{result}.unscaled"))
            if result not in updated:
                rewritten.append(helper.make_node("Mul", [f"{result}.unscaled", f"{x}.scale"], [result]))
        elif node.op_type == "Add" and node.input[0] in updated:
            product, update = node.input
            operands = [update, f"{product}.unscaled", f"{products[product].input[0]}.scale"]
            rewritten.append(_microsoft("GatedAdd", operands, result))
        else:
            rewritten.append(node)
    return rewritten


def _quantise_input(x: str, width: int) -> list[NodeProto]:
    node = helper.make_node
    return [
        node("Reshape", [x, "int8.blocks"], [f"{x}.blocks"]),
        node("MatMul", [f"{x}.blocks", "int8.rotation"], [f"{x}.mixed"]),
        node("Reshape", [f"{x}.mixed", f"int8.rows_of_{width}"], [f"{x}.rotated"]),
        node("Abs", [f"{x}.rotated"], [f"{x}.sizes"]),
        node("ReduceMax", [f"{x}.sizes", "int8.last_axis"], [f"{x}.scale"]),
        # A row of zeros gives nonsense here, which its scale of zero then cancels.
        node("Div", [f"{x}.rotated", f"{x}.scale"], [f"{x}.unit"]),
        node("QuantizeLinear", [f"{x}.unit", "int8.step", "int8.zero"], [f"{x}.integers"]),
    ]


def _microsoft(operator: str, operands: Sequence[str], result: str) -> NodeProto:
    return helper.make_node(operator, operands, [result], domain="com.microsoft")
