import base64
import gzip

import pytest
from PIL import Image

from altsmith.errors import PictureError
from altsmith.pictures import load_picture
from pictures.samples import RED, WHITE, colour_at, encoded, noise, svg

FILL = '<rect width="100%" height="100%" fill="red"/>'
RED_PNG = encoded(Image.new("RGB", (8, 8), RED))


def image(link):
    return f'<image xlink:href="{link}" width="40" height="40"/>'


def embedded(data, kind):
    return image(f"data:image/{kind};base64,{base64.b64encode(data).decode()}")


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="200" height="50px"', (200, 50)),
        ('width="25.4mm" height="36pt"', (96, 48)),
        ('viewBox="0 0 30 20"', (30, 20)),
        ('viewBox="0,0,30,20" width="60"', (60, 40)),
        ('viewBox="0 0 30 20" width="100%" height="50%"', (30, 20)),
        ('width="1e6" height="5e5"', (1_000_000, 500_000)),
    ],
)
def test_size(attributes, size):
    picture = load_picture(svg(FILL, attributes), longest_side=120)
    assert (picture.width, picture.height) == size
    assert picture.image.size == (120, 120 * size[1] // size[0])
    assert colour_at(picture) == RED


def test_a_drawing_without_a_size_takes_the_shape_of_its_content():
    picture = load_picture(svg('<rect width="400" height="100"/>', ""), longest_side=64)
    assert (picture.width, picture.height, picture.image.size) == (1024, 256, (64, 16))


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(svg(FILL)),
        svg(FILL).decode().encode("utf-16"),
        b"\xef\xbb\xbf" + svg(FILL),
        svg(FILL, prolog='\n<?xml version="1.0"?>'),
        svg(FILL.replace("red", "&ink;"), prolog='<!DOCTYPE svg [<!ENTITY ink "red">]>'),
        svg(embedded(RED_PNG, "png")),
        svg(embedded(svg(FILL), "svg+xml")),
        svg(f'<defs><g id="a">{FILL}</g></defs><use xlink:href="#a"/>'),
        svg('<style>.a { fill: red }</style><rect class="a" width="40" height="40"/>'),
    ],
    ids=["gzip", "utf-16", "bom", "leading space", "entity", "embedded png", "embedded svg", "use", "css"],
)
def test_ways_to_write_a_red_square(data):
    assert colour_at(load_picture(data, longest_side=40)) == RED


@pytest.mark.parametrize("font", ["", 'font-family="monospace"', 'font-family="No Such Font"'])
def test_text_is_drawn_whatever_font_it_asks_for(font):
    try:
        picture = load_picture(svg(f'<text y="30" font-size="30" {font}>Hi</text>'), longest_side=80)
    except PictureError as error:
        assert "no font" in str(error)
        pytest.skip("no font is installed")
    assert picture.image.convert("L").getextrema() == (0, 255)


def test_other_files_are_not_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("red.png", "#red.png"):
        (tmp_path / name).write_bytes(RED_PNG)
    (tmp_path / "fill.xml").write_text(FILL)
    filtered = '<filter id="f"><feImage href="{}"/></filter><rect width="40" height="40" filter="url(#f)"/>'
    drawings = [
        svg(image(tmp_path / "red.png")),
        svg(image("red.png")),
        svg(filtered.format("red.png")),
        svg(filtered.format("#red.png")),
        svg(embedded(svg(image(tmp_path / "red.png")), "svg+xml")),
        svg("&fill;", prolog='<!DOCTYPE svg [<!ENTITY fill SYSTEM "fill.xml">]>'),
    ]
    assert [colour_at(load_picture(data, longest_side=40)) for data in drawings] == [WHITE] * len(drawings)


@pytest.mark.parametrize(
    "data",
    [
        svg("&b;", prolog='<!DOCTYPE svg [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>'),
        svg("&a;" * 10_000, prolog=f'<!DOCTYPE svg [<!ENTITY a "{"ha" * 5000}">]>'),
        svg("<g>" * 5000 + "</g>" * 5000),
        gzip.compress(svg(" " * 33_000_000), 1),
        svg(embedded(encoded(Image.new("1", (9000, 8000))), "png")),
    ],
    ids=["nested entities", "repeated entity", "depth", "gzip", "embedded pixels"],
)
def test_a_drawing_that_expands_too_far_is_refused(data):
    with pytest.raises(PictureError, match="too large or too complex"):
        load_picture(data)


def test_a_drawing_that_crashes_resvg_is_only_refused():
    square = '<rect width="40" height="40" mask="url(#m{})"/>'
    loop = "".join(f'<mask id="m{index}">{square.format((index + 1) % 3)}</mask>' for index in range(3))
    with pytest.raises(PictureError, match="too complex to draw"):
        load_picture(svg(loop + square.format(0)))


def test_a_drawing_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("altsmith.pictures.svg._MAX_SECONDS", 0)
    with pytest.raises(PictureError, match="too complex to draw"):
        load_picture(svg(FILL))


def test_a_damaged_embedded_picture_is_not_left_out():
    with pytest.raises(PictureError, match="damaged"):
        load_picture(svg(embedded(encoded(noise())[:2000], "png")))
