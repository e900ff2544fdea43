"""Any source to a Picture, or a PictureError that names the cause."""

import io
import os

from PIL import Image, ImageOps

from altsmith.errors import PictureError
from altsmith.pictures.picture import Picture

PictureSource = str | os.PathLike[str] | bytes | Image.Image | Picture


def load_picture(source: PictureSource, *, longest_side: int = 2048) -> Picture:
    if isinstance(source, Picture):
        return source
    try:
        if not isinstance(source, Image.Image):
            source = Image.open(io.BytesIO(source) if isinstance(source, bytes) else source)
        image = ImageOps.exif_transpose(source).convert("RGB")
    except Exception as error:
        raise PictureError(f"{source!s:.200}: {error}") from error
    width, height = image.size
    image.thumbnail((longest_side, longest_side))
    return Picture(image, width, height)
