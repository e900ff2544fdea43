import gzip
import os
import random
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from PIL import Image

from altsmith.errors import PictureError
from altsmith.pictures import load_picture
from pictures.samples import FORMATS, encoded, noise, png_chunk, svg

# pytest resets the filter that the package sets.
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")

SVG = svg('<g transform="rotate(9)"><path d="M0 0L30 9L9 30z" fill="red"/></g>', 'viewBox="0 0 40 40"')


def cause(source):
    with pytest.raises(PictureError) as caught:
        load_picture(source)
    name = "picture" if isinstance(source, bytes) else str(source)
    assert str(caught.value).startswith(f"{name}: ")
    return str(caught.value).removeprefix(f"{name}: ")


def sample(format):
    if format == "SVG":
        return SVG
    if format == "animated GIF":
        return encoded(noise(), "GIF", save_all=True, append_images=[noise().rotate(90)])
    return encoded(noise(), format, **({"sizes": [(64, 64)]} if format == "ICO" else {}))


def black_png(width, height, rows):
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    pixels = png_chunk(b"IDAT", zlib.compress(bytes(rows * (1 + width // 8)), 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + png_chunk(b"IEND", b"")


def test_missing_file_and_folder(tmp_path):
    assert cause(tmp_path / "gone.png") == cause("nul\0.png") == "no such file"
    assert cause(tmp_path) == "this is a folder, not a picture"
    assert cause("") == "the file name is empty"


def test_no_permission(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    (tmp_path / "a.png").touch()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)  # file modes do not stop root
        assert cause(tmp_path / "a.png") == "no permission to read it"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a FIFO")
def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    assert cause(tmp_path / "pipe.png") == "this is not a regular file"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"BMW service history, 2019 to 2024", "not a picture"),
        (b"PK\3\4" + bytes(26) + b"photos/a.jpg", "ZIP archive"),
        (b"PK\3\4" + bytes(26) + b"[Content_Types].xml", "Office document"),
        (b"%PDF-1.7", "PDF document"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 8 8\n", "PostScript"),
        (b"<!DOCTYPE html><html><svg/></html>", "web page"),
        (b"<?xml version='1.0'?><notes><svg/></notes>", "not a picture"),
        (b"\0\0\0\x18ftypmp42", "video"),
        (gzip.compress(b"a log file", mtime=0), "not a picture"),
    ],
)
def test_other_files_are_named_for_what_they_are(data, words):
    assert words in cause(data)


def test_a_200_megapixel_picture_is_within_the_limit():
    picture = load_picture(black_png(16320, 12240, rows=12240))
    assert (picture.width, picture.height, picture.image.size) == (16320, 12240, (2048, 1536))


def test_the_limit_is_read_from_the_header():
    assert "limit is 250 megapixels" in cause(black_png(25_000, 10_001, rows=1))


@pytest.mark.parametrize("format", [*FORMATS, "SVG", "animated GIF"])
def test_a_truncated_file_is_refused(format):
    data = sample(format)
    for length in random.Random(0).sample(range(64, len(data) * 9 // 10), 20):
        assert "damaged" in cause(data[:length]), length


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF"])
def test_a_file_whose_second_half_was_never_written_is_refused(format):
    data = encoded(noise(256, 256), format)
    assert "damaged" in cause(data[: len(data) // 2].ljust(len(data), b"\0"))


@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_half_a_jpeg_with_an_end_marker_is_refused(mode):
    data = encoded(noise(128, 128).convert(mode), "JPEG")
    assert "damaged" in cause(data[: len(data) // 2] + b"\xff\xd9")


def test_a_changed_byte_in_a_png_is_refused():
    data = bytearray(encoded(noise(), compress_level=0))
    data[-100] ^= 1
    assert "damaged" in cause(bytes(data))


@pytest.mark.parametrize("format", [*FORMATS, "SVG", "animated GIF"])
def test_a_corrupted_file_gives_a_picture_or_a_picture_error(format, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1_000_000)  # a corrupted size must not slow the test
    original, chance = sample(format), random.Random(0)
    for _ in range(60):
        data = bytearray(original)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(min(len(data), chance.choice([40, 400, 40_000])))] = chance.randrange(256)
        try:
            picture = load_picture(bytes(data), longest_side=32)
        except PictureError as error:
            assert str(error).startswith("picture: ")
        else:
            assert picture.image.mode == "RGB"
            assert max(picture.image.size) <= 32


def test_pillow_prints_no_warnings(tmp_path):
    path = tmp_path / "bad-exif.jpg"
    path.write_bytes(encoded(noise(), "JPEG", exif=b"Exif\0\0II*\0\x08\0\0\0\x09\0"))
    script = "import sys; from altsmith.pictures import load_picture; print(load_picture(sys.argv[1]).width)"
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("64", "")
