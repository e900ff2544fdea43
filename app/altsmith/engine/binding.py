"""Joins a weightless graph to the base model's weights, one tensor at a time, so that little memory is needed."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, BinaryIO

import ml_dtypes  # noqa: F401  # teaches numpy bfloat16, the base's type
import numpy as np
import onnx
from google.protobuf.message import DecodeError
from numpy.typing import NDArray
from safetensors import safe_open

from altsmith.engine import attention, quantise
from altsmith.engine.results import Precision
from altsmith.errors import ModelError

_BASE = "base."
_ALIGNMENT = 65536  # lets every system map a large tensor straight from the file


def leave_unbound(tensor: onnx.TensorProto) -> None:
    """Keep a tensor's name and shape alone. Its values come from `bind`, or are given when a session is made."""
    tensor.ClearField("raw_data")
    _point_at(tensor, location="unbound")


def read_base_tensor(weights: Path, name: str) -> NDArray[Any]:
    # Opened anew for each tensor: pages of a file that stays mapped would count as the process's memory.
    with safe_open(weights, framework="np") as base:
        tensor: NDArray[Any] = base.get_tensor(name)
    return tensor


def save_embeddings(weights: Path, file: Path) -> None:
    """As bare bits, which the engine can map without the libraries that this module is slow to import."""
    np.save(file, read_base_tensor(weights, "model.text_model.embed_tokens.weight").view(np.uint16))


def bind(graph: Path, weights: Path, folder: Path, precision: Precision, advance: Callable[[int], None]) -> None:
    """Write the graph and its `.data` into `folder`. `advance` gets the bytes of each tensor read from the base."""
    try:
        model = onnx.load(graph, load_external_data=False)
    except DecodeError as error:
        raise ModelError(f"{graph}: not an ONNX graph, or a damaged one") from error
    unbound = [tensor.name for tensor in model.graph.initializer if tensor.name.startswith(_BASE)]
    kept = [tensor for tensor in model.graph.initializer if not tensor.name.startswith(_BASE)]
    # A linear layer is traced as Transpose(matrix), then MatMul.
    transposed = {
        n.input[0]: n.output[0] for n in model.graph.node if n.op_type == "Transpose" and n.input[0] in unbound
    }
    data_file, widths = folder / f"{graph.stem}.data", {}
    with data_file.open("wb") as data:
        for name in unbound:
            parts = [read_base_tensor(weights, part) for part in name.removeprefix(_BASE).split("+")]
            values = np.concatenate(parts).astype(np.float32)
            if name not in transposed:
                kept.append(_store(data, name, values))
            elif precision == "int8":
                integers, scales = quantise.quantise_matrix(values)
                kept += [_store(data, transposed[name], integers), _store(data, f"{transposed[name]}.scales", scales)]
                widths[transposed[name]] = len(integers)
            else:
                number_type = np.float16 if precision == "fp16" else np.float32
                kept.append(_store(data, transposed[name], np.ascontiguousarray(values.T, number_type)))
            advance(sum(part.nbytes for part in parts))
    nodes = [node for node in model.graph.node if not (node.op_type == "Transpose" and node.input[0] in transposed)]
    opsets = {opset.domain: opset.version for opset in model.opset_import} | {"com.microsoft": 1}
    if precision == "int8":
        nodes, opsets[""] = attention.with_fused_attention(nodes), attention.OPSET
        nodes, kept = quantise.with_int8_products(nodes, widths), kept + quantise.constants(widths.values())
    elif precision == "fp16":
        nodes = _with_fp16_products(nodes, set(transposed.values()))
    bound = onnx.helper.make_graph(nodes, model.graph.name, model.graph.input, model.graph.output, kept)
    imports = [onnx.helper.make_opsetid(domain, version) for domain, version in opsets.items()]
    model = onnx.helper.make_model(bound, opset_imports=imports, ir_version=model.ir_version)
    (folder / graph.name).write_bytes(model.SerializeToString())


def _with_fp16_products(nodes: list[onnx.NodeProto], matrices: Collection[str]) -> list[onnx.NodeProto]:
    """Only the heavy operators. Squares of this model's largest activations would overflow fp16 in a norm."""
    rewritten, halved = [], set(matrices)
    for node in nodes:
        if node.op_type != "MultiHeadAttention" and not (node.op_type == "MatMul" and node.input[1] in matrices):
            rewritten.append(node)
            continue
        for place, name in enumerate(node.input):
            if name not in halved:
                halved.add(name)
                rewritten.append(onnx.helper.make_node("Cast", [name], [f"{name}.half"], to=onnx.TensorProto.FLOAT16))
            node.input[place] = name if name in matrices else f"{name}.half"
        result, node.output[0] = node.output[0], f"{node.output[0]}.rounded"
        rewritten += [node, onnx.helper.make_node("Cast", node.output, [result], to=onnx.TensorProto.FLOAT)]
    return rewritten


def _store(data: BinaryIO, name: str, values: NDArray[Any]) -> onnx.TensorProto:
    if values.nbytes < _ALIGNMENT:
        return onnx.numpy_helper.from_array(values, name)
    data.write(bytes(-data.tell() % _ALIGNMENT))
    tensor = onnx.TensorProto(
        name=name, dims=values.shape, data_type=onnx.helper.np_dtype_to_tensor_dtype(values.dtype)
    )
    _point_at(tensor, location=Path(data.name).name, offset=str(data.tell()), length=str(values.nbytes))
    data.write(values.data)
    return tensor


def _point_at(tensor: onnx.TensorProto, **where: str) -> None:
    tensor.data_location = onnx.TensorProto.EXTERNAL
    for key, value in where.items():
        tensor.external_data.add(key=key, value=value)
