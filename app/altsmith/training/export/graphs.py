"""Traces a module through optimum, validates the graph, and saves it with its weights taken out."""

import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import onnx
import torch
from optimum.exporters.onnx import OnnxConfig, export, validate_model_outputs
from optimum.utils import NormalizedConfig
from transformers import PretrainedConfig

from altsmith.engine.binding import leave_unbound
from altsmith.training.export.modules import Axes, Traced
from altsmith.training.export.parity import TOLERANCE

OPSET = 20


class _Config(OnnxConfig):  # type: ignore[misc]
    NORMALIZED_CONFIG_CLASS = NormalizedConfig

    def __init__(self, module: Traced) -> None:
        super().__init__(PretrainedConfig())
        self._module = module

    @property
    def inputs(self) -> Axes:
        return self._module.inputs

    @property
    def outputs(self) -> Axes:
        return self._module.outputs

    def generate_dummy_inputs(self, framework: str = "pt", **_: Any) -> dict[str, Any]:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            return self._module.example()

    @classmethod
    def flatten_output_collection_property(cls, name: str, field: Iterable[Any]) -> dict[str, Any]:
        return {f"{name}.{number}": item for number, item in enumerate(field)}


def export_graph(module: Traced, destination: Path) -> None:
    config = _Config(module)
    module.config = PretrainedConfig()  # type: ignore[assignment]  # optimum writes to it
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every shape that it reads
        whole = Path(scratch) / destination.name
        # Folding would copy the base's weights into nameless constants.
        export(module, config, whole, opset=OPSET, do_constant_folding=False, disable_dynamic_axes_fix=True)
        model = onnx.load(whole)
        _declare_outputs(model, module, config)
        onnx.save(model, whole)
        validate_model_outputs(config, module, whole, list(module.outputs), TOLERANCE, use_subprocess=False)
    _take_out_weights(model, module)
    destination.write_bytes(model.SerializeToString())


@torch.no_grad()
def _declare_outputs(model: onnx.ModelProto, module: Traced, config: _Config) -> None:
    """The tracer loses track of fixed sizes; an example run gives them back."""
    results = module(**config.generate_dummy_inputs())
    for output, result in zip(model.graph.output, results if isinstance(results, tuple) else [results], strict=True):
        shape = [module.outputs[output.name].get(axis, size) for axis, size in enumerate(result.shape)]
        output.CopyFrom(onnx.helper.make_tensor_value_info(output.name, onnx.TensorProto.FLOAT, shape))


def _take_out_weights(model: onnx.ModelProto, module: Traced) -> None:
    sources = {tensor.name: module.source_of(tensor.name) for tensor in model.graph.initializer}
    for tensor in model.graph.initializer:
        tensor.name = sources[tensor.name]
        leave_unbound(tensor)
    for node in model.graph.node:
        node.input[:] = [sources.get(name, name) for name in node.input]
        node.ClearField("doc_string")  # holds paths of the machine that traced it
    del model.graph.value_info[:]
