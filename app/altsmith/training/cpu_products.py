"""Products with frozen matrices through oneDNN. On AMD CPUs torch's default, MKL, is a quarter to a half slower."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from altsmith.training.network.base import Vision
from altsmith.training.network.decoder import Decoder, Update


def available(device: torch.device) -> bool:
    has_avx = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return device.type == "cpu" and has_avx and bool(torch.backends.mkldnn.is_available())


def _linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    product: Tensor = torch.ops.mkldnn._linear_pointwise(x.contiguous(), weight, bias, "none", [], "")
    return product


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor) -> Tensor:
        context.weight = weight
        return _linear(x, weight)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return gradient @ context.weight, None


_frozen_product: Callable[[Tensor, Tensor], Tensor] = _FrozenProduct.apply


class CpuDecoder(Decoder):
    def logits(self, hidden: Tensor) -> Tensor:
        return _frozen_product(hidden, self.head).float()

    def _project(self, number: int, matrix: str, x: Tensor, update: Update | None) -> Tensor:
        layer: Any = self.layers[number]
        product = _frozen_product(x, layer[matrix])
        return product + update(number, matrix, x) if update else product


class _InferenceLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias

    def forward(self, x: Tensor) -> Tensor:
        return _linear(x, self.weight, self.bias)


def replace_linears(module: nn.Module) -> None:
    """For a module that no gradient passes through."""
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            module.add_module(name, _InferenceLinear(child))
        else:
            replace_linears(child)


class _HeadByHead(nn.Module):
    """A vision layer's attention as plain products. In bf16, torch's fused kernel takes over twice as long."""

    def __init__(self, attention: Any) -> None:
        super().__init__()
        self.attention = attention

    def forward(self, hidden_states: Tensor, attention_mask: None) -> tuple[Tensor, None]:
        own = self.attention
        queries, keys, values = (
            project(hidden_states).split(own.head_dim, -1) for project in (own.q_proj, own.k_proj, own.v_proj)
        )
        heads = [(q * own.scale @ k.mT).softmax(-1) @ v for q, k, v in zip(queries, keys, values, strict=True)]
        return own.out_proj(torch.cat(heads, -1)), None


def replace_attention(vision: Vision) -> None:
    for layer in vision.vision_model.encoder.layers:
        layer.self_attn = _HeadByHead(layer.self_attn)
