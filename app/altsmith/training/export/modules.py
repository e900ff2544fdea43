"""The vision encoder and SCAN as they are traced, each with the inputs and outputs of its graph."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AttentionInterface

from altsmith.training.network.base import Vision
from altsmith.training.network.scan import Scan

Axes = dict[str, dict[int, str]]


class Traced(nn.Module):
    """`inputs` and `outputs` name each tensor's variable axes."""

    inputs: Axes
    outputs: Axes

    def example(self) -> dict[str, Any]:
        raise NotImplementedError

    def source_of(self, parameter: str) -> str:
        """Where the engine finds a parameter's values: `base.TENSOR[+TENSOR...]`, `adapters.NAME` or `scan.NAME`."""
        return parameter


class _FusedAttention(torch.autograd.Function):
    """onnxruntime's attention operator, which never holds the whole table of 1024 x 1024 scores."""

    @staticmethod
    def forward(_: Any, queries: Tensor, keys: Tensor, values: Tensor, heads: int) -> Tensor:
        split = [tensor.unflatten(2, (heads, -1)).transpose(1, 2) for tensor in (queries, keys, values)]
        return functional.scaled_dot_product_attention(split[0], split[1], split[2]).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, queries: Any, keys: Any, values: Any, heads: int) -> Any:
        node = graph.op("com.microsoft::MultiHeadAttention", queries, keys, values, num_heads_i=heads)
        return node.setType(queries.type())


def _fused_attention(module: Any, queries: Tensor, keys: Tensor, values: Tensor, *_: Any, **__: Any) -> Any:
    flat = [tensor.transpose(1, 2).flatten(2) for tensor in (queries, keys, values)]
    return _FusedAttention.apply(*flat, module.num_heads), None  # type: ignore[no-untyped-call]


class VisionGraph(Traced):
    def __init__(self, base: Any) -> None:
        super().__init__()
        self.model, self.side = Vision(base), base.config.vision_config.image_size
        self.inputs, self.outputs = {"pixels": {}}, {"features": {}}
        AttentionInterface.register("altsmith_fused", _fused_attention)
        base.model.vision_model.config._attn_implementation = "altsmith_fused"

    def forward(self, pixels: Tensor) -> Any:
        return self.model(pixels)

    def example(self) -> dict[str, Any]:
        return {"pixels": torch.randint(256, (1, self.side, self.side, 3), dtype=torch.uint8)}

    def source_of(self, parameter: str) -> str:
        return f"base.{parameter}"


class ScanGraph(Traced):
    def __init__(self, scan: Scan) -> None:
        super().__init__()
        self.scan = scan
        self.inputs = {"features": {0: "regions"}, "embeddings": {0: "texts", 1: "tokens"}, "lengths": {0: "texts"}}
        self.outputs = {"token_scores": {0: "texts", 1: "tokens"}}

    def forward(self, features: Tensor, embeddings: Tensor, lengths: Tensor) -> Tensor:
        regions = self.scan.regions(features)[None].expand(embeddings.shape[0], -1, -1)
        return self.scan.word_scores(regions, self.scan.words(embeddings, lengths))

    def example(self) -> dict[str, Any]:
        width = self.scan.base_width
        return {
            "features": torch.randn(6, width),
            "embeddings": torch.randn(2, 5, width),
            "lengths": torch.tensor([3, 5]),
        }
