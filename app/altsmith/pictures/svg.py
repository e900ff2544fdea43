"""Drawing of SVG files with resvg."""

import functools
import io
import json
import re
import subprocess
import sys
from typing import IO
from xml.etree import ElementTree

from PIL import Image

from altsmith.paths import IS_FROZEN
from altsmith.pictures import svg_process
from altsmith.pictures.normalising import normalised
from altsmith.pictures.picture import Picture
from altsmith.pictures.refusal import Refusal
from altsmith.pictures.svg_markup import local_name, safe_svg

_MAX_SECONDS = 30
_SHARP_SIDE = 1024  # an icon is drawn this large, so the model gets clean edges
_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
_LENGTH = re.compile(r"(\+?[\d.]+(?:[eE][+-]?\d+)?)([a-z]*)")
_COMMON_FONTS = ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans", "Open Sans", "Ubuntu", "Cantarell", "FreeSans")


def read_svg(stream: IO[bytes], longest_side: int) -> Picture:
    root = safe_svg(stream)
    font = None
    if any(local_name(element.tag) == "text" for element in root.iter()) and not (font := _installed_font()):
        raise Refusal("the drawing has text, and no font to draw it is installed; install DejaVu Sans")
    size = _declared_size(root)
    side = _SHARP_SIDE
    if size:
        root.attrib.update(width=str(size[0]), height=str(size[1]))
        side = min(longest_side, max(_SHARP_SIDE, round(max(size))))
    image = _drawn(ElementTree.tostring(root, encoding="unicode"), side, font)
    stored_size = (max(1, round(size[0])), max(1, round(size[1]))) if size else image.size
    return normalised(image, longest_side, stored_size=stored_size)


def _declared_size(root: ElementTree.Element) -> tuple[float, float] | None:
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    if width and height:
        return width, height
    box = root.get("viewBox", "").replace(",", " ").split()
    if len(box) != 4:
        return None
    box_width, box_height = float(box[2]), float(box[3])
    scale = width / box_width or height / box_height or 1
    return box_width * scale, box_height * scale


def _pixels(length: str) -> float:
    """Zero for a length that is absent or depends on the page around the drawing."""
    found = _LENGTH.fullmatch(length.strip())
    return float(found[1]) * _PIXELS_PER_UNIT.get(found[2], 0) if found else 0


@functools.cache
def _installed_font() -> str | None:
    """resvg silently leaves text out when neither its font nor the default one is installed."""
    letter = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><text y="14">H</text></svg>'
    return next((font for font in _COMMON_FONTS if _drawn(letter, 16, font).getbbox()), None)


def _drawn(markup: str, side: int, font: str | None) -> Image.Image:
    fonts = dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), font)
    arguments = {"svg_string": markup, "width": side, "height": side, "dpi": 96, "skip_system_fonts": not font, **fonts}
    try:
        png = subprocess.run(
            [sys.executable, "--draw-svg"] if IS_FROZEN else [sys.executable, "-P", svg_process.__file__],
            input=json.dumps(arguments).encode(),
            capture_output=True,
            check=True,
            timeout=_MAX_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout
    except subprocess.SubprocessError as error:
        raise Refusal("the drawing is damaged, or too complex to draw") from error
    image = Image.open(io.BytesIO(png), formats=["PNG"])
    image.load()
    return image
