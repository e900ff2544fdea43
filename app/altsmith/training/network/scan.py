"""SCAN: each word attends to the picture's regions; a word's score is its cosine with what it attended to."""

from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

TEMPERATURE = 9.0


class Scan(nn.Module):
    def __init__(self, base_width: int, word_width: int = 300, width: int = 512) -> None:
        super().__init__()
        self.base_width, self.width = base_width, width
        self.word, self.region = nn.Linear(base_width, word_width), nn.Linear(base_width, width)
        self.gru = nn.GRU(word_width, width, batch_first=True, bidirectional=True)
        self.drop = nn.Dropout(0.2)

    @classmethod
    def load(cls, path: Path) -> Self:
        weights = load_file(path)
        word_width, base_width = weights["word.weight"].shape
        scan = cls(base_width, word_width, len(weights["region.weight"]))
        scan.load_state_dict(weights)
        return scan.eval()

    def words(self, embeddings: Tensor, lengths: Tensor) -> Tensor:
        """The base's own token embeddings [B, T, base_width], so that no word is unknown. Padding comes out zero."""
        inputs = self.word(self.drop(functional.layer_norm(embeddings.float(), (self.base_width,))))
        packed = nn.utils.rnn.pack_padded_sequence(inputs, lengths.cpu(), batch_first=True, enforce_sorted=False)
        both = nn.utils.rnn.pad_packed_sequence(self.gru(packed)[0], batch_first=True)[0]
        return functional.normalize(both[..., : self.width] + both[..., self.width :], dim=-1)

    def regions(self, features: Tensor) -> Tensor:
        projected = self.region(self.drop(functional.layer_norm(features.float(), (self.base_width,))))
        return functional.normalize(projected, dim=-1)

    @staticmethod
    def word_scores(regions: Tensor, words: Tensor) -> Tensor:
        """regions [..., K, D] and words [..., T, D] to [..., T]; the leading axes broadcast."""
        cosine = torch.einsum("...td,...kd->...tk", words, regions)
        attention = (TEMPERATURE * functional.normalize(cosine.relu(), dim=-2, eps=1e-4)).softmax(-1)
        # The attended vector's length from the regions' Gram matrix, which spares making the vectors.
        gram = torch.einsum("...kd,...jd->...kj", regions, regions)
        squared_length = (torch.einsum("...tk,...kj->...tj", attention, gram) * attention).sum(-1)
        return (attention * cosine).sum(-1) / squared_length.clamp(min=1e-6).sqrt()

    def score(self, regions: Tensor, words: Tensor) -> Tensor:
        return self.word_scores(regions, words).sum(-1) / (words.abs().sum(-1) > 0).sum(-1)
