"""What the benchmarks share: the parts of the dev split, tables, and the name of the machine."""

import argparse
import platform
from collections.abc import Iterable, Sequence
from itertools import cycle
from pathlib import Path

import psutil

from altsmith.paths import SHIPPED_MODEL
from altsmith.training.data import CaptionedPicture, read_dataset

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


def parser(description: str | None, pictures: int, *, of_model: bool = True) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--data", type=Path, default=CORPUS / "dev.jsonl")
    made.add_argument("--pictures", type=int, default=pictures)
    if of_model:
        made.add_argument("--model", type=Path, default=SHIPPED_MODEL)
        made.add_argument("--keep", type=Path, help="a folder for the candidates, so that a stopped run can go on")
    return made


def _coco_photos(data: Path) -> list[CaptionedPicture]:
    return [picture for picture in read_dataset(data, print) if picture.source == "coco"]


def reporting_photos(data: Path) -> list[CaptionedPicture]:
    """The first three quarters of the pictures that have captions by people. Nothing is tuned on these."""
    photos = _coco_photos(data)
    return photos[: len(photos) * 3 // 4]


def tuning_photos(data: Path) -> list[CaptionedPicture]:
    return _coco_photos(data)[len(reporting_photos(data)) :]


def examples(photos: list[CaptionedPicture]) -> list[str]:
    """Captions to paste: the model-labelled terse, plain, rich and long ones in turn, from the last photo back."""
    labelled = [photo.model_labelled for photo in reversed(photos) if photo.model_labelled]
    return [captions[kind] for captions, kind in zip(labelled, cycle(("terse", "plain", "rich", "long")))]


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("", *(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows)), sep="\n", flush=True)


def machine() -> str:
    info = Path("/proc/cpuinfo")
    if not info.exists():
        return f"{platform.processor()}, {psutil.cpu_count()} cores"
    fields = dict(map(str.strip, line.split(":", 1)) for line in info.read_text().splitlines() if ":" in line)
    flags = [
        flag for flag in ("avx2", "avx_vnni", "avx512_vnni", "avx512_bf16") if flag in fields.get("flags", "").split()
    ]
    name = f"{fields.get('model name', platform.machine())} (family {fields.get('cpu family', 'unknown')})"
    return f"{name}, {psutil.cpu_count()} cores, with {', '.join(flags) or 'no AVX2'}"
