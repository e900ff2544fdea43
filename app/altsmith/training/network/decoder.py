"""The base's language model, rearranged to take any attention mask and a low-rank update on every matrix."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# The base's matrices that are stacked into each of ours. An adapter has one update for each of ours.
MATRICES = {
    "qkv": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "o": ("self_attn.o_proj",),
    "gate_up": ("mlp.gate_proj", "mlp.up_proj"),
    "down": ("mlp.down_proj",),
}

NORMS = {"norm1": ("input_layernorm",), "norm2": ("post_attention_layernorm",)}

Update = Callable[[int, str, Tensor], Tensor]
"""(layer, matrix, its input) to what is added to its output."""


def _frozen(*parts: Tensor) -> nn.Parameter:
    return nn.Parameter(torch.cat(parts) if len(parts) > 1 else parts[0], requires_grad=False)


class Decoder(nn.Module):
    def __init__(self, base: Any) -> None:
        super().__init__()
        text, config = base.model.text_model, base.config.text_config
        self.width: int = config.hidden_size
        self.heads: int = config.num_attention_heads
        self.kv_heads: int = config.num_key_value_heads
        self.head_size: int = config.head_dim
        self.epsilon: float = config.rms_norm_eps
        self.rope_theta: float = config.rope_theta
        self.embeddings = _frozen(text.embed_tokens.weight)
        self.layers = nn.ModuleList(
            nn.ParameterDict(
                {
                    name: _frozen(*(layer.get_submodule(part).weight for part in parts))
                    for name, parts in (MATRICES | NORMS).items()
                }
            )
            for layer in text.layers
        )
        self.norm = _frozen(text.norm.weight)
        self.head = _frozen(base.lm_head.weight)

    def forward(
        self, inputs: Tensor, positions: Tensor, bias: Tensor, past: Sequence[Tensor] = (), update: Update | None = None
    ) -> tuple[Tensor, list[Tensor]]:
        """Run new tokens [B, n, width] at `positions` [B, n].

        `past` is each layer's keys, then its values, [B, kv_heads, p, head_size]. `bias` [B, n, p + n] is 0 where a
        token may look and very negative elsewhere. Returns the last hidden states, and `past` with the new tokens.
        """
        dtype, group = self.norm.dtype, self.heads // self.kv_heads
        cos, sin = self._rotation(positions)
        # Query heads that share keys are stacked along the token axis, so that keys are never copied per head.
        bias = bias.to(dtype)[:, None].repeat(1, 1, group, 1)
        rows, hidden, present = inputs.shape[0], inputs.float(), []
        for number in range(len(self.layers)):
            layer: Any = self.layers[number]
            qkv = self._project(number, "qkv", self.normalise(hidden, layer["norm1"]), update)
            qkv = qkv.reshape(rows, -1, self.heads + 2 * self.kv_heads, self.head_size).transpose(1, 2)
            qk, values = qkv.split([self.heads + self.kv_heads, self.kv_heads], 1)
            low, high = qk.split([self.head_size // 2] * 2, -1)
            queries, keys = (qk * cos + torch.cat([high, low], -1) * sin).split([self.heads, self.kv_heads], 1)
            if past:
                keys, values = torch.cat([past[2 * number], keys], 2), torch.cat([past[2 * number + 1], values], 2)
            present += [keys, values]
            queries = queries.reshape(rows, self.kv_heads, -1, self.head_size)
            weights = (queries @ keys.transpose(2, 3) * self.head_size**-0.5 + bias).softmax(-1).to(values.dtype)
            seen = (weights @ values).reshape(rows, self.heads, -1, self.head_size).transpose(1, 2)
            hidden = hidden + self._project(number, "o", seen.reshape(rows, -1, self.heads * self.head_size), update)
            both = self._project(number, "gate_up", self.normalise(hidden, layer["norm2"]), update)
            gate, up = both.split([int(layer["down"].shape[1])] * 2, -1)
            hidden = hidden + self._project(number, "down", functional.silu(gate) * up, update)
        return self.normalise(hidden, self.norm), present

    def logits(self, hidden: Tensor) -> Tensor:
        return functional.linear(hidden, self.head).float()

    def _project(self, number: int, matrix: str, x: Tensor, update: Update | None) -> Tensor:
        layer: Any = self.layers[number]
        product = functional.linear(x, layer[matrix])
        return product + update(number, matrix, x) if update else product

    def normalise(self, hidden: Tensor, weight: Tensor) -> Tensor:
        scaled = hidden / torch.sqrt(hidden.pow(2).mean(-1, keepdim=True) + self.epsilon)
        return scaled.to(weight.dtype) * weight

    def rotation_rates(self) -> Tensor:
        rates: Tensor = self.rope_theta ** (
            -torch.arange(0, self.head_size, 2, device=self.norm.device) / self.head_size
        )
        return rates

    def _rotation(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        angles = positions[:, None, :, None] * self.rotation_rates()
        cos, sin = angles.cos().to(self.norm.dtype), angles.sin().to(self.norm.dtype)
        return torch.cat([cos, cos], -1), torch.cat([-sin, sin], -1)
