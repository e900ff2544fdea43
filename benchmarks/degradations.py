"""Ways to spoil a picture, and ways to make it hard without spoiling it. Lengths are shares of the longest side."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter


def through_camera(image: Image.Image, *, noise: float = 4, quality: int = 70) -> Image.Image:
    """With sensor noise, saved as a JPEG."""
    grain = np.random.default_rng(0).standard_normal((image.height, image.width, 3), dtype=np.float32)
    saved = io.BytesIO()
    _clipped(np.asarray(image) + noise * grain).save(saved, "JPEG", quality=quality)
    return Image.open(saved).convert("RGB")


def through_poor_camera(image: Image.Image) -> Image.Image:
    return through_camera(image, noise=10, quality=30)


def defocused(image: Image.Image, share: float) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(share * max(image.size)))


def shaken(image: Image.Image, share: float, degrees: float) -> Image.Image:
    """Smeared along a line. The corners that turning it would empty are cropped."""
    turned = image.rotate(degrees, Image.Resampling.BILINEAR)
    smeared = turned.filter(ImageFilter.BoxBlur((share * max(image.size) / 2, 0)))
    left, top = image.width // 6, image.height // 6
    restored = smeared.rotate(-degrees, Image.Resampling.BILINEAR)
    return restored.crop((left, top, image.width - left, image.height - top))


def dimmed(image: Image.Image, share: float) -> Image.Image:
    return image.point(lambda level: round(level * share))


def emptied(image: Image.Image) -> Image.Image:
    """A wall of the picture's mean colour, darker towards the corners as a lens makes it."""
    falloff = 1 - 0.12 * (np.asarray(Image.radial_gradient("L").resize(image.size)) / 255) ** 2
    return _clipped(np.asarray(image).mean(axis=(0, 1)) * falloff[..., None])


def in_fog(image: Image.Image) -> Image.Image:
    return Image.blend(defocused(image, 0.002), Image.new("RGB", image.size, (200, 203, 205)), 0.85)


def at_night(image: Image.Image) -> Image.Image:
    """Only the brightest hundredth keeps much light."""
    levels = np.asarray(image, dtype=np.float32)
    grey = levels.mean(axis=2, keepdims=True)
    return _clipped(levels * np.where(grey >= np.percentile(grey, 99), 0.7, 0.08))


def with_shallow_focus(image: Image.Image) -> Image.Image:
    """Sharp in an oval of a twentieth of the area."""
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).ellipse([share * side for share in (0.375, 0.625) for side in image.size], 255)
    return Image.composite(image, defocused(image, 0.03), defocused(mask, 0.01))


def as_small_mark(image: Image.Image) -> Image.Image:
    ground = Image.new("RGB", (1920, 1080), "white")
    ground.paste(image.resize((24, 24)), (1500, 200))
    return ground


def _clipped(levels: np.ndarray) -> Image.Image:
    return Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))
