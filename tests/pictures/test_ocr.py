import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import drawings
from altsmith.pictures import load_picture
from altsmith.pictures.ocr import TextReader
from altsmith.pictures.ocr_models import OcrModels
from altsmith.pictures.reading_order import in_reading_order
from altsmith.pictures.seen_text import Line

LEFT = ["The ferry leaves at noon", "and calls at three islands", "before it turns for home."]
RIGHT = ["Tickets cost $4.50 each", "and are sold on the pier", "until the boat is full."]


@pytest.fixture(scope="module")
def read():
    reader = TextReader()
    return lambda image: reader.read(load_picture(image))


@pytest.mark.parametrize(
    "picture",
    [
        drawings.text("hello world"),
        drawings.text("hello world", size=(1920, 1080), points=16),
        drawings.text("hello world", paper="black", ink="lime"),
        drawings.text("hello world", size=(130, 26), at=(2, 0)),
        drawings.text("hello world").rotate(7, Image.Resampling.BICUBIC, fillcolor="white"),
        drawings.text("hello world").rotate(90, expand=True),
    ],
    ids=["plain", "small on a screen", "on black", "cropped tight", "askew", "running up"],
)
def test_text_alone_is_read_exactly(read, picture):
    seen = read(picture)
    assert (seen.texts, seen.is_all_text) == (("hello world",), True)


def test_small_words_far_apart_on_a_screen_are_found(read):
    screen = drawings.text("Notes", size=(1920, 1080), points=16)
    screen.paste(drawings.text("Saved at noon", points=14), (1400, 850))
    assert read(screen).texts == ("Notes", "Saved at noon")


def test_columns_of_prose_are_read_in_turn_and_a_receipt_by_rows(read):
    def page(left, right):
        picture = drawings.text("\n".join(left), size=(700, 160))
        picture.paste(drawings.text("\n".join(right), size=(350, 160)), (350, 0))
        return read(picture).texts

    assert page(LEFT, RIGHT) == (*LEFT, *RIGHT)
    assert page(["Tea", "Cake", "Total"], ["2.10", "3.25", "5.35"]) == ("Tea", "2.10", "Cake", "3.25", "Total", "5.35")


@pytest.mark.parametrize(
    "picture", [drawings.house(), drawings.circle(), Image.new("RGB", (1, 1)), drawings.house((900, 2))]
)
def test_shapes_are_not_text(read, picture):
    seen = read(picture)
    assert (seen.texts, seen.is_all_text) == ((), False)


def test_a_photo_with_no_text_gets_one_small_look(read, monkeypatch):
    pixels, detect = [], OcrModels.detect

    def counted(self, image, scale):
        pixels.append(image.width * image.height * scale**2)
        return detect(self, image, scale)

    monkeypatch.setattr(OcrModels, "detect", counted)
    shades = [Image.linear_gradient("L"), Image.radial_gradient("L"), Image.linear_gradient("L").rotate(90)]
    assert read(Image.merge("RGB", shades).resize((2000, 1500))).texts == ()
    assert len(pixels) == 1
    assert pixels[0] < 150_000


def test_reading_opens_no_connection_and_says_nothing(tmp_path):
    drawings.text("hello world").save(tmp_path / "text.png")
    script = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(3))
from altsmith.pictures import load_picture, ocr
print(*ocr.TextReader().read(load_picture(sys.argv[1])).texts)
"""
    result = subprocess.run([sys.executable, "-c", script, tmp_path / "text.png"], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "hello world\n", "")


@given(st.lists(st.builds(Line, st.sampled_from(["", "a", "a b c d"]), *[st.integers(0, 50)] * 4), max_size=12))
def test_ordering_loses_no_line(lines):
    assert sorted(map(id, in_reading_order(lines))) == sorted(map(id, lines))
