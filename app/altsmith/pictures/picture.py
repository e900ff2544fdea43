"""The value that the rest of the app works with."""

from dataclasses import dataclass

from PIL import Image


@dataclass(frozen=True)
class Picture:
    """`image` is RGB, upright, sRGB and opaque. It may be scaled: `width` and `height` are the true upright size."""

    image: Image.Image
    width: int
    height: int
