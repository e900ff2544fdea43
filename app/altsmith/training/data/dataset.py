"""Chooses the reader, checks each row, and gathers each picture's captions."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from altsmith.style import LONGEST
from altsmith.training.data.coco import read_coco
from altsmith.training.data.json_lines import read_json_lines
from altsmith.training.data.rows import DataError, OnProblem, Row, is_file
from altsmith.training.data.sidecars import read_sidecars
from altsmith.training.data.table import read_table

MOST_CHARACTERS = 2000

_READERS: dict[str, Callable[[Path, OnProblem], Iterator[Row]]] = {
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".json": read_coco,
    ".csv": read_table,
    ".tsv": read_table,
    ".txt": read_table,
}


@dataclass(frozen=True)
class CaptionedPicture:
    id: str
    path: Path
    kind: str
    """Such as `photo` or `chart`. Empty, like `source`, where the data does not say."""
    source: str
    human: tuple[str, ...]
    model_labelled: Mapping[str, str]

    @property
    def captions(self) -> tuple[str, ...]:
        return *self.human, *self.model_labelled.values()


def read_dataset(path: Path, on_problem: OnProblem) -> list[CaptionedPicture]:
    """Every picture that has a file and a usable caption, in the data's order. The pictures are not opened.

    `on_problem` gets one message for each row or caption that is left out. Raises DataError if nothing is left.
    """
    folder = path if path.is_dir() else path.parent
    pictures: dict[Path, CaptionedPicture] = {}
    for row in _rows(path, on_problem):
        if picture := _checked(row, folder, on_problem):
            if earlier := pictures.get(picture.path):
                model_labelled = {**earlier.model_labelled, **picture.model_labelled}
                picture = replace(earlier, human=earlier.human + picture.human, model_labelled=model_labelled)
            pictures[picture.path] = picture
    if not pictures:
        raise DataError(f"{path}: no picture with a usable caption")
    return list(pictures.values())


def _rows(path: Path, on_problem: OnProblem) -> Iterator[Row]:
    if not path.exists():
        raise DataError(f"{path}: no such file or folder")
    if path.is_dir():
        lists = sorted(file for file in path.glob("[!.]*") if _lists_captions(file))
        if not lists:
            return read_sidecars(path, on_problem)
        if len(lists) > 1:
            raise DataError(f"{path}: name the file to read, one of {', '.join(file.name for file in lists)}")
        path = lists[0]
    if path.suffix.lower() not in _READERS:
        raise DataError(f"{path}: captions must be in a folder, or a file that ends in {', '.join(_READERS)}")
    return _READERS[path.suffix.lower()](path, on_problem)


def _lists_captions(file: Path) -> bool:
    if file.suffix.lower() in (".txt", ".json"):  # these also lie beside single pictures
        return any(word in file.stem.lower() for word in ("captions", "annotations"))
    return file.suffix.lower() in _READERS


def _checked(row: Row, folder: Path, on_problem: OnProblem) -> CaptionedPicture | None:
    def usable(caption: object) -> str:
        text = unicodedata.normalize("NFC", " ".join(caption.split())) if isinstance(caption, str) else ""
        if fault := _fault(text):
            on_problem(f"{row.place}: the caption {caption!r:.40} {fault}")
        return "" if fault else text

    if not is_file(row.picture):
        on_problem(f"{row.place}: there is no picture at {row.picture}")
        return None
    if not row.human and not row.model_labelled:
        on_problem(f"{row.place}: no caption for {row.picture.name}")
    path = Path(os.path.normpath(row.picture.absolute()))
    name = path.relative_to(folder.absolute()).as_posix() if path.is_relative_to(folder.absolute()) else path.name
    human = tuple(filter(None, map(usable, row.human)))
    model_labelled = {label: text for label, caption in row.model_labelled.items() if (text := usable(caption))}
    picture = CaptionedPicture(row.id or name, path, row.kind, row.source, human, model_labelled)
    return picture if picture.captions else None


def _fault(text: str) -> str | None:
    if not any(map(str.isalpha, text)):
        return "has no words"
    if re.fullmatch(r"#(?:N/?[ADV]|[^\sa-z]+[!?])|Err:\d+", text):  # #REF!, #NAME? and their translations
        return "is a spreadsheet's error"
    if len(text.split()) > LONGEST or len(text) > MOST_CHARACTERS:
        return f"is longer than {LONGEST} words or {MOST_CHARACTERS:,} characters"
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        return "holds control characters"
    return None
