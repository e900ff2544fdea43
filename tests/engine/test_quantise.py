import numpy as np
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper

from altsmith.engine import quantise


def product(integers, scales, x):
    nodes = quantise.with_int8_products([helper.make_node("MatMul", ["x", "w"], ["y"])], {"w": len(integers)})
    weights = [numpy_helper.from_array(integers, "w"), numpy_helper.from_array(scales, "w.scales")]
    weights += quantise.constants([len(integers)])
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in "xy"]
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(helper.make_graph(nodes, "product", *ends, weights), opset_imports=opsets, ir_version=9)
    session = onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    return session.run(None, {"x": x[None].astype(np.float32)})[0][0]


@pytest.mark.parametrize("rows", [1, 8, 70])
def test_the_worst_case_does_not_saturate(rows):
    """Every input at its extreme. With unbounded pairs of weights this fails on CPUs that have AVX2 and no VNNI."""
    patterns = [[1, 1, 1, 1], [1, 0, 0, 1], [0, 1, 1, 0], [1, 0, 1, 0], [1, -1, 1, 0]]
    rotated = np.array([np.tile(pattern, quantise.BLOCK) * sign for pattern in patterns * 4 for sign in (1, -1)])
    matrix = (rotated.reshape(-1, quantise.BLOCK) @ quantise.rotation()).reshape(rotated.shape).astype(np.float32)
    integers, scales = quantise.quantise_matrix(matrix)
    assert np.abs(integers).max() == 127
    exact = integers.sum(0, dtype=int) * scales  # the first row is all ones once it is rotated
    assert product(integers, scales, np.stack([matrix[0]] * rows)) == pytest.approx(np.stack([exact] * rows), rel=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_no_pair_of_weights_can_overflow(seed):
    random = np.random.default_rng(seed)
    integers, _ = quantise.quantise_matrix(random.standard_t(2, size=(2000, 128)).astype(np.float32))
    assert 255 * np.abs(integers[::2].astype(int) + integers[1::2]).max() <= np.iinfo(np.int16).max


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
