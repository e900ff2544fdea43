"""A folder in which each picture has a text file beside it, with one caption a line."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from altsmith.pictures import PICTURE_SUFFIXES
from altsmith.training.data.rows import DataError, OnProblem, Row, read_text


def read_sidecars(folder: Path, on_problem: OnProblem) -> Iterator[Row]:
    files = sorted(f for f in folder.rglob("*") if not any(p.startswith(".") for p in f.relative_to(folder).parts))
    texts = {file.with_suffix(""): file for file in files if file.suffix.lower() == ".txt"}
    if not texts:
        raise DataError(f"{folder}: holds no .csv, .jsonl or .json file of captions, and no .txt beside the pictures")
    pictures = [file for file in files if file.suffix.lower() in PICTURE_SUFFIXES]
    namesakes = Counter(picture.with_suffix("") for picture in pictures)
    for picture in pictures:
        stem = picture.with_suffix("")
        sidecar = texts.get(picture) or texts.get(stem)
        if sidecar is None:
            on_problem(f"{picture}: there is no {stem.name}.txt beside it")
        elif picture not in texts and namesakes[stem] > 1:
            on_problem(f"{sidecar}: several pictures have this name; call {picture.name}'s file {picture.name}.txt")
        else:
            try:
                yield Row(str(sidecar), picture, [line for line in read_text(sidecar).splitlines() if line.strip()])
            except DataError as error:
                on_problem(str(error))
