"""Everything that training fits, and where it starts from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from safetensors import SafetensorError
from safetensors.torch import save_file
from torch import nn

from altsmith.engine.results import DIRECTIONS, Direction
from altsmith.errors import ModelError
from altsmith.style import TENSES
from altsmith.training.network.adapter import Adapter
from altsmith.training.network.decoder import Decoder
from altsmith.training.network.scan import Scan
from altsmith.training.settings import SettingsError

WEIGHT_FILES = ("forward.safetensors", "backward.safetensors", "scan.safetensors")


class Weights(nn.Module):
    def __init__(self, adapters: Sequence[Adapter], scan: Scan) -> None:
        super().__init__()
        self._adapters = nn.ModuleList(adapters)
        self.adapters: dict[Direction, Adapter] = dict(zip(DIRECTIONS, adapters, strict=True))
        self.scan = scan.eval()

    @classmethod
    def random(cls, decoder: Decoder, bins: int) -> Self:
        # SCAN is never wider than the base whose features it reads.
        scan = Scan(decoder.width, min(decoder.width, 300), min(decoder.width, 512))
        return cls([Adapter(decoder, bins) for _ in DIRECTIONS], scan)

    @classmethod
    def load(cls, folder: Path, decoder: Decoder, bins: int = 0) -> Self:
        """With `bins`, interpolated controls are turned into that many bins."""
        try:
            adapters = [Adapter.load(folder / f"{direction}.safetensors", decoder) for direction in DIRECTIONS]
            scan = Scan.load(folder / "scan.safetensors")
        except (OSError, SafetensorError, KeyError, RuntimeError) as error:
            raise ModelError(f"{folder}: not weights for this base model ({error!s:.200})") from error
        return cls([_binned(a, decoder, bins) if bins and bins != a.bins else a for a in adapters], scan)

    def save(self, folder: Path) -> None:
        for name, module in zip(WEIGHT_FILES, (*self.adapters.values(), self.scan), strict=True):
            # Copies, because on a GPU the GRU's weights are views of one buffer.
            save_file({key: value.to("cpu", copy=True) for key, value in module.state_dict().items()}, folder / name)


def _binned(adapter: Adapter, decoder: Decoder, bins: int) -> Adapter:
    """Each bin starts as what the interpolation gives at its middle."""
    if adapter.bins:
        raise SettingsError(f"the start has {adapter.bins} bins, which cannot be changed to {bins}")
    middles = (torch.arange(bins) + 0.5) / bins
    scalar = torch.block_diag(torch.stack([1 - middles, middles], 1), torch.ones(1, 1))
    tense = torch.eye(1 + len(TENSES))
    mixture = torch.block_diag(*[scalar] * ((len(adapter.controls) - len(tense)) // 3), tense)
    weights, binned = adapter.state_dict(), Adapter(decoder, bins)
    binned.load_state_dict(weights | {name: mixture @ weights[name] for name in ("controls", "echo")})
    return binned
