"""The value that the rest of the app works with."""

from dataclasses import dataclass

from PIL import Image


@dataclass(frozen=True)
class Picture:
    """`image` is RGB, upright, sRGB and opaque, and may be smaller than the true upright `width` and `height`."""

    image: Image.Image
    width: int
    height: int
