"""A drawn image as the bytes of a picture file, the way up that the page shows it."""

import hashlib
import io
import threading

from pikepdf import Matrix, Pdf, PdfImage, Rectangle, Stream
from PIL import ExifTags, Image

from altsmith.formats.format import FormatError
from altsmith.formats.pdf.drawing import Drawn
from altsmith.formats.placement import Embedded, Source, Unavailable

_MAIN_SHARE = 0.8  # of a figure's images, by area; the rest may be a badge or a shadow
_LEAST_SHARE_OF_DRAWING = 0.5
_ONE_READER = threading.Lock()  # qpdf's objects are not thread-safe

# By whether the axes swap, and whether each then points backwards.
_TURNS = {
    (False, True, False): Image.Transpose.FLIP_LEFT_RIGHT,
    (False, False, True): Image.Transpose.FLIP_TOP_BOTTOM,
    (False, True, True): Image.Transpose.ROTATE_180,
    (True, False, True): Image.Transpose.ROTATE_90,
    (True, True, False): Image.Transpose.ROTATE_270,
    (True, True, True): Image.Transpose.TRANSPOSE,
    (True, False, False): Image.Transpose.TRANSVERSE,
}


def source_of(pdf: Pdf, parts: list[Drawn], box: Rectangle | None = None) -> Source:
    """One part of a figure never stands for the whole: its description would be false."""
    images = [part for part in parts if part.image is not None]
    if not images:
        return Unavailable("the figure holds no stored picture; it may be drawn with lines and text")
    main = max(images, key=lambda part: part.area)
    if main.area < _MAIN_SHARE * sum(part.area for part in images):
        return Unavailable("the figure is put together from several pictures")
    has_shapes = len(images) < len(parts)
    if has_shapes and box is not None and main.area < _LEAST_SHARE_OF_DRAWING * box.width * box.height:
        return Unavailable("the figure is mostly drawn with lines and text")
    assert main.image is not None
    if isinstance(main.image, Stream):
        label = f"image {main.image.objgen[0]}"
    else:
        label = f"inline image {hashlib.sha256(main.image.unparse()).hexdigest()[:16]}"
    return Embedded(label, f"{label} {_turn(main.matrix)}", lambda: _unpacked(pdf, main))


def _turn(matrix: Matrix) -> Image.Transpose | None:
    swaps = abs(matrix.b * matrix.c) > abs(matrix.a * matrix.d)
    across, up = (matrix.b, matrix.c) if swaps else (matrix.a, matrix.d)
    return _TURNS.get((swaps, across < 0, up < 0))


def _unpacked(_kept_open: Pdf, drawn: Drawn) -> bytes:
    assert drawn.image is not None
    turn, file = _turn(drawn.matrix), io.BytesIO()
    try:
        with _ONE_READER:
            stored = PdfImage(drawn.image) if isinstance(drawn.image, Stream) else drawn.image
            image = stored.as_pil_image()
            is_plain_jpeg = image.format == "JPEG" and image.mode != "CMYK" and stored.filters == ["/DCTDecode"]
            # PDF viewers ignore a JPEG's own orientation.
            if is_plain_jpeg and turn is None and image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
                return drawn.image.read_raw_bytes()
        image = image.copy() if turn is None else image.transpose(turn)
        image.info = {key: value for key, value in image.info.items() if key in ("icc_profile", "transparency")}
        image.save(file, "TIFF" if image.mode in ("CMYK", "LAB") else "PNG", compress_level=1)
    except Exception as error:  # decoders raise nearly every built-in type on damaged data
        raise FormatError("the picture is damaged, too large, or stored in a way that Altsmith cannot read") from error
    return file.getvalue()
