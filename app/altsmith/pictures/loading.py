"""Any source to a Picture, or to a PictureError that names the cause."""

import errno
import io
import os
import stat
from pathlib import Path
from typing import IO

from PIL import Image

from altsmith.errors import PictureError
from altsmith.pictures.colour import declared_colour_space
from altsmith.pictures.normalising import normalised
from altsmith.pictures.picture import Picture
from altsmith.pictures.raster import MAX_PIXELS, read_raster
from altsmith.pictures.refusal import DAMAGED, Refusal
from altsmith.pictures.scaling import shrunk
from altsmith.pictures.signatures import is_raster, may_be_svg, why_not_a_picture
from altsmith.pictures.svg import read_svg

PictureSource = str | os.PathLike[str] | bytes | Image.Image | Picture

_HEAD_BYTES = 65536


def load_picture(source: PictureSource, *, longest_side: int = 2048) -> Picture:
    """Open `source` upright and in sRGB, with at most `longest_side` pixels a side. Safe to call from any thread."""
    if longest_side < 1:
        raise ValueError("longest_side must be at least 1")
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "picture"
    try:
        return _load(source, longest_side)
    except Exception as error:  # decoders raise nearly every built-in type on damaged data
        raise PictureError(f"{name}: {_cause(error)}") from error


def _load(source: PictureSource, longest_side: int) -> Picture:
    match source:
        case Picture(image, width, height):
            return source if max(image.size) <= longest_side else Picture(shrunk(image, longest_side), width, height)
        case Image.Image():
            if 0 in source.size:
                raise Refusal("the picture has no pixels")
            source.load()
            space = declared_colour_space(source, head=b"")
            return normalised(source, longest_side, stored_size=source.size, colour_space=space)
        case bytes():
            return _read(io.BytesIO(source), longest_side)
        case "":  # as a path, it would be the current folder
            raise Refusal("the file name is empty")
        case str() | os.PathLike():
            with _open_regular_file(Path(source)) as stream:
                return _read(stream, longest_side)
    raise Refusal(f"expected a path, bytes or an image, not {type(source).__name__}")


def _open_regular_file(path: Path) -> IO[bytes]:
    try:
        mode = path.stat().st_mode
    except ValueError as error:  # a name that no file can have
        raise FileNotFoundError from error
    if stat.S_ISDIR(mode):
        os.scandir(path).close()  # find_pictures passes on a folder that it cannot list, to be explained here
        raise Refusal("this is a folder, not a picture")
    if not stat.S_ISREG(mode):  # opening a pipe would wait for a writer
        raise Refusal("this is not a regular file")
    return path.open("rb")


def _read(stream: IO[bytes], longest_side: int) -> Picture:
    head = stream.read(_HEAD_BYTES)
    if not head:
        raise Refusal("the file is empty")
    if is_raster(head):
        return read_raster(stream, head, longest_side)
    if may_be_svg(head):
        return read_svg(stream, longest_side)
    raise Refusal(why_not_a_picture(head))


def _cause(error: Exception) -> str:
    match error:
        case Refusal():
            return str(error)
        case FileNotFoundError() | NotADirectoryError():
            return "no such file"
        case PermissionError():
            return "no permission to read it"
        case Image.DecompressionBombError():
            return f"the picture is too large; the limit is {MAX_PIXELS // 1_000_000} megapixels"
        case MemoryError():
            return "there is not enough memory to open the picture"
        # A damaged offset makes a decoder seek to an invalid place.
        case OSError(strerror=str(reason)) if error.errno != errno.EINVAL:
            return f"the file could not be read ({reason})"
    return DAMAGED
