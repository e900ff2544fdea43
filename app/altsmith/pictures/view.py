"""The square of pixels that the model is given."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from altsmith.pictures.picture import Picture

SIDE = 512


def model_view(picture: Picture) -> NDArray[np.uint8]:
    return np.array(picture.image.resize((SIDE, SIDE), Image.Resampling.LANCZOS))
