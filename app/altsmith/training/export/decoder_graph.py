"""The decoder as it is traced: the arithmetic of `network.decoder` in fewer operators, for several pictures at once.

The tokens of all candidates and pictures lie in one sequence, so each matrix is read once a pass. Only attention takes
them apart: there each picture has its own cache, and the same number of seats for new tokens.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from altsmith.training.export.modules import Traced
from altsmith.training.network.adapter import RANK
from altsmith.training.network.decoder import MATRICES, NORMS, Decoder


class _Rotary(torch.autograd.Function):
    """onnxruntime's operator, on heads [1, n, size] that each have their own row of `cos` and `sin`."""

    @staticmethod
    def forward(_: Any, heads: Tensor, rows: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        low, high = heads.chunk(2, -1)
        return torch.cat([low * cos - high * sin, high * cos + low * sin], -1)

    @staticmethod
    def symbolic(graph: Any, heads: Any, rows: Any, cos: Any, sin: Any) -> Any:
        return graph.op("com.microsoft::RotaryEmbedding", heads, rows, cos, sin).setType(heads.type())


class DecoderGraph(Traced):
    """`seated` [picture, seat] names the token in each seat, and `seats` [token] each token's seat, counted through.

    `bias` [picture, seat, cached + seat] says who sees whom, and `gates` picks each token's adapter.
    """

    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder, self.adapters = decoder, nn.ParameterDict()
        layers: Any = decoder.layers
        for number, layer in enumerate(layers):
            for matrix in MATRICES:
                # Stand-ins: the engine supplies the real ones. Random, as the exporter merges equal weights.
                rows, columns = layer[matrix].shape
                self.adapters[f"a_{matrix}_{number}"] = torch.randn(columns, 2 * RANK) * 0.01
                self.adapters[f"b_{matrix}_{number}"] = torch.randn(2 * RANK, rows) * 0.01
        cache = range(2 * len(layers))
        self.inputs = {
            "inputs": {1: "new"},
            "positions": {1: "new"},
            "gates": {1: "new"},
            "seats": {0: "new"},
            "seated": {0: "pictures", 1: "seats"},
            "bias": {0: "pictures", 1: "seats", 2: "total"},
            "wanted": {0: "wanted"},
        } | {f"past.{number}": {1: "heads", 2: "past"} for number in cache}
        self.outputs = {"logits": {1: "wanted"}, "log_totals": {1: "wanted"}}
        self.outputs |= {f"present.{number}": {1: "heads", 2: "total"} for number in cache}

    def forward(
        self,
        inputs: Tensor,
        positions: Tensor,
        gates: Tensor,
        seats: Tensor,
        seated: Tensor,
        bias: Tensor,
        wanted: Tensor,
        past: list[Tensor],
    ) -> tuple[Tensor, ...]:
        decoder, size, open_ranks = self.decoder, self.decoder.head_size, gates[..., torch.arange(2 * RANK) // RANK]
        layers: Any = decoder.layers

        def project(number: int, matrix: str, x: Tensor) -> Any:
            low_rank = x @ self.adapters[f"a_{matrix}_{number}"] * open_ranks
            return functional.linear(x, layers[number][matrix]) + low_rank @ self.adapters[f"b_{matrix}_{number}"]

        rotation, (to_queries, to_keys, to_values, to_tokens) = self._rotation(positions), self._places(seats, seated)
        group = decoder.heads // decoder.kv_heads
        bias = bias[:, None, :, None].expand(-1, decoder.kv_heads, -1, group, -1).flatten(2, 3).flatten(0, 1)[None]
        hidden, present = inputs, []
        for number, layer in enumerate(layers):
            heads = project(number, "qkv", decoder.normalise(hidden, layer["norm1"])).reshape(1, -1, size)
            heads = _Rotary.apply(heads, *rotation)  # type: ignore[no-untyped-call]
            keys = torch.cat([past[2 * number], heads[:, to_keys]], 2)
            values = torch.cat([past[2 * number + 1], heads[:, to_values]], 2)
            present += [keys, values]
            weights = (heads[:, to_queries] @ keys.transpose(2, 3) * size**-0.5 + bias).softmax(-1)
            seen = (weights @ values).reshape(1, -1, size)[:, to_tokens].reshape(1, -1, decoder.heads * size)
            hidden = hidden + project(number, "o", seen)
            both = project(number, "gate_up", decoder.normalise(hidden, layer["norm2"]))
            gate, up = both.split([int(layer["down"].shape[1])] * 2, -1)
            hidden = hidden + project(number, "down", functional.silu(gate) * up)
        logits = decoder.logits(decoder.normalise(hidden[:, wanted], decoder.norm))
        # onnxruntime's LogSoftmax is several times as fast as its ReduceLogSumExp, and as numpy.
        return logits, logits[..., :1] - logits.log_softmax(-1)[..., :1], *present

    def _rotation(self, positions: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For every head of every token. Values are turned by no angle, which spares taking them out first."""
        decoder = self.decoder
        angles = positions[0, :, None, None] * decoder.rotation_rates()
        turns = (torch.arange(decoder.heads + 2 * decoder.kv_heads) < decoder.heads + decoder.kv_heads)[:, None].float()
        cos, sin = (angles.cos() * turns + (1 - turns)).flatten(0, 1), (angles.sin() * turns).flatten(0, 1)
        return torch.arange(cos.shape[0])[None], cos, sin

    def _places(self, seats: Tensor, seated: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Indices that sort the tokens' heads into queries, keys and values [picture and key head, seat], and back.

        Query heads that share a key head are stacked along the seats, so that keys are never copied for each.
        """
        heads, kv_heads = self.decoder.heads, self.decoder.kv_heads
        group, room = heads // kv_heads, seated.shape[1]
        first, kv_head = seated[:, None] * (heads + 2 * kv_heads), torch.arange(kv_heads)[:, None]
        queries = ((first + kv_head * group)[..., None] + torch.arange(group)).flatten(2, 3).flatten(0, 1)
        keys = (first + heads + kv_head).flatten(0, 1)
        picture, head = torch.div(seats, room, rounding_mode="trunc")[:, None], torch.arange(heads)
        back = ((picture * (kv_heads - 1) + head // group) * room + seats[:, None]) * group + head % group
        return queries, keys, keys + kv_heads, back

    def example(self) -> dict[str, Any]:
        decoder, past = self.decoder, 4
        cache = (1, 2 * decoder.kv_heads, past, decoder.head_size)
        return {
            "inputs": torch.randn(1, 5, decoder.width),
            "positions": past + torch.tensor([[0, 1, 0, 1, 2]]),
            "gates": torch.eye(5, 2)[None],
            "seats": torch.tensor([0, 1, 3, 4, 5]),
            "seated": torch.tensor([[0, 1, 0], [2, 3, 4]]),
            "bias": torch.randn(2, 3, past + 3),
            "wanted": torch.tensor([0, 2]),
            "past": [torch.randn(cache) for _ in range(2 * len(decoder.layers))],
        }

    def source_of(self, parameter: str) -> str:
        match parameter.split("."):
            case ["decoder", "layers", number, name]:
                parts = (MATRICES | NORMS)[name]
                return "base." + "+".join(f"model.text_model.layers.{number}.{part}.weight" for part in parts)
            case ["decoder", "norm"]:
                return "base.model.text_model.norm.weight"
            case ["decoder", "head"]:
                return "base.lm_head.weight"
        return parameter
