"""JSON Lines: one object a picture."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

from altsmith.training.data.rows import CAPTION_NAMES, PICTURE_NAMES, OnProblem, Row, picture_in, plain_name, read_text


def read_json_lines(path: Path, on_problem: OnProblem) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(read_text(path), newline=None), 1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            yield _row(json.loads(line.strip()), path.parent, place)
        except json.JSONDecodeError as error:
            on_problem(f"{place}: not JSON ({error.msg}, at character {error.colno})")
        except (ValueError, RecursionError) as error:
            on_problem(f"{place}: {error}")


def _row(value: object, folder: Path, place: str) -> Row:
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    fields = {plain_name(name): content for name, content in value.items() if content is not None}
    file = next((fields[name] for name in PICTURE_NAMES if name in fields), None)
    if not isinstance(file, str) or not file.strip():
        raise ValueError('no "file" with the picture\'s path')
    human: object = next((fields[name] for name in CAPTION_NAMES if name in fields), [])
    model_labelled = fields.get("modellabelled") or {}
    if not isinstance(model_labelled, dict):
        raise ValueError('"model_labelled" must be an object of named captions')
    return Row(
        place,
        picture_in(folder, file),
        human if isinstance(human, list) else [human],
        model_labelled,
        *(str(fields.get(name, "")).strip() for name in ("id", "kind", "source")),
    )
