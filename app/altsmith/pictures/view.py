"""The square of pixels that the model is given."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from altsmith.pictures.picture import Picture

SIDE = 512
_LONGEST_TRAINED_RATIO = 5
_STRIP_STRETCH = 1.5  # about that of an ordinary photo in the square
_MAX_STRIPS = 16


def model_view(picture: Picture) -> NDArray[np.uint8]:
    """[512, 512, 3]: the picture stretched to a square, as in training, or folded into strips when it is very long."""
    ratio = max(picture.width, picture.height) / min(picture.width, picture.height)
    if ratio <= _LONGEST_TRAINED_RATIO:
        return np.array(picture.image.resize((SIDE, SIDE), Image.Resampling.LANCZOS))
    count = min(_MAX_STRIPS, round(math.sqrt(ratio / _STRIP_STRETCH)))
    if picture.width > picture.height:
        return _in_rows(picture.image, count)
    return _in_rows(picture.image.transpose(Image.Transpose.TRANSPOSE), count).swapaxes(0, 1).copy()


def _in_rows(image: Image.Image, count: int) -> NDArray[np.uint8]:
    """Cut a wide picture into `count` parts and stack them, like lines of text."""
    rows = []
    edges = (SIDE * index // count for index in range(count + 1))
    for index, (top, bottom) in enumerate(itertools.pairwise(edges)):
        part = (image.width * index / count, 0, image.width * (index + 1) / count, image.height)
        rows.append(np.asarray(image.resize((SIDE, bottom - top), Image.Resampling.LANCZOS, part)))
    return np.concatenate(rows)
