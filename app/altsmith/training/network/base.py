"""The frozen base model, loaded through transformers."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForImageTextToText


def load_base(folder: Path, dtype: torch.dtype = torch.float32) -> Any:
    model = AutoModelForImageTextToText.from_pretrained(folder, dtype=dtype, local_files_only=True)
    return model.requires_grad_(False).eval()


class Vision(nn.Module):
    """uint8 pictures [B, side, side, 3] to region features [B, regions, width]."""

    def __init__(self, base: Any) -> None:
        super().__init__()
        self.vision_model, self.connector = base.model.vision_model, base.model.connector

    def forward(self, pixels: Tensor) -> Tensor:
        tower = self.vision_model
        patches, positions = tower.embeddings.patch_embedding, tower.embeddings.position_embedding.weight
        scaled = (pixels.permute(0, 3, 1, 2).float() / 127.5 - 1).to(positions.dtype)
        # The view is always a full square, so the positions need none of transformers' resampling.
        hidden = patches(scaled).flatten(2).transpose(1, 2) + positions
        for layer in tower.encoder.layers:
            hidden = layer(hidden, None)
        features: Tensor = self.connector(tower.post_layernorm(hidden))
        return features
