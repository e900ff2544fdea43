"""The remaining jobs too slow for a window: measuring text, the keyring, and exports."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from altsmith.style import Calibration, Style
from altsmith.workspace.entry import Entry
from altsmith.workspace.export import write_csv, write_json
from altsmith.workspace.worker import Control

ListFormat = Literal["csv", "json"]


def measure_style(control: Control, *, captions: Sequence[str], model: Path | None) -> Style:
    """On the scales of the model in use."""
    return Style.like(*captions, calibration=Calibration.load(model / "calibration.json") if model else None)


def has_hub_token(control: Control) -> bool:
    from altsmith.engine.hub_token import read_token

    return read_token() is not None


def keep_hub_token(control: Control, *, token: str | None) -> None:
    from altsmith.engine.hub_token import store_token

    store_token(token)


def export_list(control: Control, *, path: Path, entries: Sequence[Entry], list_format: ListFormat) -> None:
    {"csv": write_csv, "json": write_json}[list_format](path, entries)
