import numpy as np
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper

from altsmith.engine import quantise


def product(integers, scales, x):
    nodes = quantise.quantise_input("x") + quantise.multiply("x", "w", "s", "y")
    weights = [numpy_helper.from_array(integers, "w"), numpy_helper.from_array(scales, "s"), *quantise.constants()]
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in "xy"]
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(helper.make_graph(nodes, "product", *ends, weights), opset_imports=opsets, ir_version=9)
    session = onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    return session.run(None, {"x": x.astype(np.float32)})[0]


@pytest.mark.parametrize("rows", [1, 8, 70])
def test_the_worst_case_does_not_saturate(rows):
    """Every integer at its extreme. With full 8-bit weights this fails on CPUs that have AVX2 and no VNNI."""
    flat = np.tile(np.ones(quantise.BLOCK, np.float32) @ quantise.rotation(), 4)  # all ones once it is rotated
    matrix, x = np.stack([flat, -flat] * 16), np.stack([flat] * rows)
    integers, scales = quantise.quantise_matrix(matrix)
    assert 2 * 255 * np.abs(integers.astype(int)).max() <= np.iinfo(np.int16).max
    assert product(integers, scales, x) == pytest.approx(x @ matrix.T, rel=1e-4)


def test_a_huge_activation_does_not_flatten_the_rest():
    random = np.random.default_rng(0)
    matrix, x = random.normal(size=(96, 960)).astype(np.float32), random.normal(size=(4, 960))
    x[:, 7], matrix[:, 7] = 100, 0
    expected = x @ matrix.T
    assert np.linalg.norm(product(*quantise.quantise_matrix(matrix), x) - expected) < 0.08 * np.linalg.norm(expected)


def test_rows_do_not_change_each_other():
    random = np.random.default_rng(0)
    weights, x = (
        quantise.quantise_matrix(random.normal(size=(96, 128)).astype(np.float32)),
        random.normal(size=(2, 128)),
    )
    together = product(*weights, np.r_[x, x * 1e4, x * 0])
    assert together[:2] == pytest.approx(product(*weights, x), abs=1e-4)
    assert not together[4:].any()
