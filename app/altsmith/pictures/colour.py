"""Conversion to 8-bit sRGB: colour profiles, wide gamuts, HDR and deep grey."""

import contextlib
import io
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms


class ColourSpace(NamedTuple):
    """Code points of ITU-T H.273, which HEIC, AVIF and PNG use in place of a profile."""

    primaries: int
    transfer: int


_BT2020, _DISPLAY_P3 = 9, 12
_PQ, _HLG = 16, 18
_TO_SRGB_PRIMARIES = {
    _BT2020: [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]],
    _DISPLAY_P3: [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]],
}
_WHITE_NITS = 203  # paper white in HDR, from ITU-R BT.2408
_KNEE = 0.6  # HDR light above this share of white is compressed, not clipped

# Pillow passes on neither of these. In AVIF the first colour box is the picture's; a gain map's follow it.
_CODE_POINTS = {
    "AVIF": re.compile(rb"colr(?:nclx\0(.)\0(.)|prof|rICC)", re.DOTALL),
    "PNG": re.compile(rb"\0\0\0\x04cICP(.)(.)|IDAT", re.DOTALL),
}


def declared_colour_space(image: Image.Image, head: bytes) -> ColourSpace | None:
    if nclx := image.info.get("nclx_profile"):
        return ColourSpace(nclx["color_primaries"], nclx["transfer_characteristics"])
    pattern = _CODE_POINTS.get(image.format or "")
    found = pattern.search(head) if pattern else None
    return ColourSpace(ord(found[1]), ord(found[2])) if found and found[1] else None


def to_srgb(image: Image.Image, profile: bytes | None, space: ColourSpace | None) -> Image.Image:
    """The colours of `image` as RGB, without its alpha."""
    if image.mode == "F":
        return _stretched(image).convert("RGB")
    if image.mode in ("LA", "RGBA"):
        image = image.convert(image.mode.removesuffix("A"))
    if space and (space.transfer in (_PQ, _HLG) or (space.primaries in _TO_SRGB_PRIMARIES and not profile)):
        return _from_colour_space(image.convert("RGB"), space)
    if profile:
        # Viewers ignore a profile that is broken or made for another mode.
        with contextlib.suppress(ImageCms.PyCMSError):
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            assert converted is not None
            return converted
    return image.convert("RGB")


def _stretched(image: Image.Image) -> Image.Image:
    """Instruments use any part of the range, so a fixed scale would show their pictures as black."""
    values = np.nan_to_num(np.asarray(image, dtype=np.float64), posinf=0, neginf=0)
    low, high = np.percentile(values, (0.1, 99.9))  # a few hot pixels must not set the scale
    if low == high:
        low, high = values.min(), values.max()
    if low == high:
        low, high = 0, next((white for white in (1, 255) if high <= white), 65535)
    return _eight_bit((values - low) / (high - low))


def _from_colour_space(image: Image.Image, space: ColourSpace) -> Image.Image:
    light = _light_of_levels(space.transfer).astype(np.float32)[np.asarray(image)]
    if space.primaries in _TO_SRGB_PRIMARIES:
        light = (light @ np.array(_TO_SRGB_PRIMARIES[space.primaries], dtype=np.float32).T).clip(min=0)
    if space.transfer in (_PQ, _HLG):
        # One factor for the three channels keeps the hue of highlights.
        peak = light.max(axis=2, keepdims=True).clip(min=_KNEE)
        excess = (peak - _KNEE) / (1 - _KNEE)
        light *= (_KNEE + (1 - _KNEE) * excess / (1 + excess)) / peak
    return _eight_bit(np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055))


def _light_of_levels(transfer: int) -> NDArray[np.float64]:
    """Linear light for each 8-bit level, with white at 1. The HDR curves are those of ITU-R BT.2100."""
    signal = np.linspace(0, 1, 256)
    if transfer == _PQ:
        power = signal ** (1 / 78.84375)
        share = ((power - 0.8359375).clip(min=0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125)
        return np.asarray(10_000 * share / _WHITE_NITS)
    if transfer == _HLG:
        scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        return np.asarray(1000 * scene**1.2 / _WHITE_NITS)
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _eight_bit(values: NDArray[np.floating]) -> Image.Image:
    return Image.fromarray((values.clip(0, 1) * 255).round().astype(np.uint8))
