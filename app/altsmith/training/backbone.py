"""The frozen base on its device: pictures to features, and features to the prefix that captions follow."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from altsmith.engine.prompt import Prompter
from altsmith.engine.results import DeviceChoice
from altsmith.training import cpu_products
from altsmith.training.network.base import Vision, load_base
from altsmith.training.network.decoder import Decoder
from altsmith.training.settings import TrainingError

Features = NDArray[np.float16]
"""One picture's [regions, width]."""


def choose_device(choice: DeviceChoice) -> torch.device:
    if choice == "cuda" and not torch.cuda.is_available():
        raise TrainingError("torch finds no CUDA device; use --device cpu, or install a CUDA build of torch")
    return torch.device("cuda" if choice != "cpu" and torch.cuda.is_available() else "cpu")


def number_type(device: torch.device) -> torch.dtype:
    """bf16 only where the hardware has it: emulated, it is several times slower than fp32."""
    if device.type == "cuda":
        native_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native_bf16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native_bf16 else torch.float32


def attention_bias(visible: Tensor, past: int = 0) -> Tensor:
    """`visible` [B, n, m] to the decoder's bias [B, n, past + m], in which all of the past is visible."""
    return torch.nn.functional.pad(torch.where(visible, 0.0, -1e9), (past, 0))


class Backbone:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self.device, self.dtype = device, number_type(device)
        # A CPU is as fast on one picture's row as on several, and one row needs no padding.
        self.rows_a_pass = 8 if device.type == "cuda" else 1
        base = load_base(folder, self.dtype)
        self.prompter = Prompter(folder / "tokenizer.json")
        self._vision = Vision(base)
        self.vision_id = _fingerprint(self._vision)
        if cpu_products.available(device):
            self.decoder: Decoder = cpu_products.CpuDecoder(base)
            cpu_products.replace_linears(self._vision)
            if self.dtype == torch.bfloat16:
                cpu_products.replace_attention(self._vision)
        else:
            self.decoder = Decoder(base)
        self._vision.to(device)
        self.decoder.to(device)

    @torch.no_grad()
    def encode(self, view: NDArray[np.uint8]) -> Features:
        features: Tensor = self._vision(torch.tensor(view, device=self.device)[None])
        return features[0].half().cpu().numpy()

    def stack(self, features: Sequence[Features]) -> Tensor:
        return torch.from_numpy(np.stack(features)).to(self.device).float()

    @torch.no_grad()
    def prefix(self, features: Sequence[Features]) -> list[Tensor]:
        """Each layer's keys and values, a row a picture. No adapter touches them, so both directions share them."""
        before, after = (
            self.decoder.embeddings[tokens].float().expand(len(features), -1, -1)
            for tokens in (self.prompter.before_picture, self.prompter.after_picture)
        )
        inputs = torch.cat([before, self.stack(features), after], 1)
        positions = torch.arange(inputs.shape[1], device=self.device)[None]
        bias = attention_bias(positions[:, :, None] >= positions[:, None])
        past: list[Tensor] = self.decoder(inputs, positions, bias)[1]
        return past


def _fingerprint(vision: Vision) -> str:
    """Differs between bases, and between number types, without reading every weight."""
    digest = hashlib.sha256()
    for parameter in vision.parameters():
        digest.update(parameter.flatten()[:256].view(torch.uint8).numpy().tobytes())
    return digest.hexdigest()[:16]
