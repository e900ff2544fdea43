"""COCO's caption JSON: a list of images, and a list of annotations that point at them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from altsmith.training.data.rows import DataError, OnProblem, Row, is_file, picture_in, read_text


def read_coco(path: Path, on_problem: OnProblem) -> Iterator[Row]:
    images, annotations = _lists(path)
    files = {}
    for number, image in enumerate(images, 1):
        if isinstance(image, dict) and "id" in image and isinstance(image.get("file_name"), str):
            files[str(image["id"])] = image["file_name"]
        else:
            on_problem(f'{path}, image {number}: needs an "id" and a "file_name"')
    folder = _picture_folder(path, list(files.values()))
    for number, annotation in enumerate(annotations, 1):
        place = f"{path}, annotation {number}"
        if not isinstance(annotation, dict) or "image_id" not in annotation:
            on_problem(f'{place}: needs an "image_id" and a "caption"')
        elif (image_id := str(annotation["image_id"])) not in files:
            on_problem(f"{place}: no image has the id {image_id}")
        else:
            yield Row(place, picture_in(folder, files[image_id]), [annotation.get("caption")], id=image_id)


def _lists(path: Path) -> tuple[list[Any], list[Any]]:
    try:
        content = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise DataError(f"{path}: not JSON ({error}); a file with one object a line must end in .jsonl") from error
    match content:
        case {"images": list(images), "annotations": list(annotations)}:
            return images, annotations
    raise DataError(f'{path}: not COCO captions, which have the lists "images" and "annotations"')


def _picture_folder(path: Path, names: list[str]) -> Path:
    """COCO unpacks as annotations/captions_val2017.json beside val2017/; labelling tools use images/."""
    split, here = path.stem.rpartition("_")[2], path.absolute().parent
    folders = [root / below for root in (here, here.parent) for below in (split, f"images/{split}", "images", "")]
    present = [folder for folder in (here, *folders) if folder.is_dir()]
    return max(present, key=lambda folder: sum(is_file(picture_in(folder, name)) for name in names[:100]))
