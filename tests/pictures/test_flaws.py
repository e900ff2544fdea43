import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import drawings
from altsmith.paths import RESOURCES
from altsmith.pictures import find_flaw, load_picture

SIZE = 480, 360


def flaw(source):
    return find_flaw(load_picture(source))


def photographed(image, noise=6, quality=50):
    grain = np.random.default_rng(0).normal(0, noise, (image.height, image.width, 3))
    saved = io.BytesIO()
    Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8)).save(saved, "JPEG", quality=quality)
    return saved.getvalue()


def blurred(image, share=0.02):
    return image.filter(ImageFilter.GaussianBlur(share * image.width))


def gradient(top, bottom):
    mask = Image.linear_gradient("L").resize(SIZE)
    return Image.composite(Image.new("RGB", SIZE, bottom), Image.new("RGB", SIZE, top), mask)


def with_word(ground, ink, size=14):
    ImageDraw.Draw(ground).text((ground.width // 3, ground.height // 3), "OK", ink, font_size=size)
    return ground


@pytest.mark.parametrize("colour", ["black", "white", "gray", "red", "skyblue", "#141414"])
@pytest.mark.parametrize("size", [(1, 1), (2000, 3), SIZE])
def test_one_colour_is_blank(colour, size):
    assert flaw(Image.new("RGB", size, colour)) == "blank"


def test_a_wholly_transparent_picture_is_blank():
    assert flaw(Image.new("RGBA", SIZE)) == "blank"


@pytest.mark.parametrize(("noise", "quality"), [(2, 20), (6, 50), (10, 30), (10, 95)])
def test_an_unevenly_lit_wall_is_blank_through_noise_and_jpeg(noise, quality):
    assert flaw(photographed(gradient("#d8d2c4", "#c4beb0"), noise, quality)) == "blank"


@pytest.mark.parametrize(
    ("ground", "ink"),
    [("white", "black"), ("white", "#bbb"), ("black", "white"), ("#1e1e1e", "#999"), ("black", "red")],
)
def test_one_short_word_on_a_large_ground_is_a_picture(ground, ink):
    assert flaw(with_word(Image.new("RGB", (2560, 1440), ground), ink)) is None


def test_a_mark_counts_through_noise_and_by_colour_alone():
    assert flaw(photographed(with_word(Image.new("RGB", SIZE, "#ccc"), "#666"))) is None
    assert flaw(with_word(Image.new("RGB", SIZE, (128, 128, 128)), (200, 91, 128))) is None


def test_a_page_of_faint_writing_is_a_picture():
    page = Image.new("RGB", SIZE, "white")
    ImageDraw.Draw(page).text((10, 10), ("in faint pencil " * 5 + "\n") * 20, "#eee", font_size=14)
    assert flaw(page) is None


@pytest.mark.parametrize("share", [0, 0.04, 0.1])
def test_an_unlit_photo_is_dark(share):
    assert flaw(photographed(drawings.house().point(lambda level: level * share))) == "dark"


def test_hot_pixels_are_not_lights_and_stars_are():
    night = gradient("#020208", "#0a0c18")
    for count in range(40):
        night.putpixel((11 * count + 5, 97 * count % 360), (255, 255, 255))
        if count == 2:
            assert flaw(night) == "dark"
    assert flaw(night) is None


@pytest.mark.parametrize("size", [(200, 150), SIZE, (1600, 1200)])
def test_blur_is_judged_against_the_size_of_the_picture(size):
    assert flaw(photographed(blurred(drawings.house(size)))) == "blurred"
    assert flaw(photographed(blurred(drawings.house(size), 0.003))) is None


def test_a_shaken_photo_is_blurred():
    assert flaw(photographed(drawings.house().filter(ImageFilter.BoxBlur((24, 0))))) == "blurred"


def test_a_sharp_subject_clears_a_blurred_ground():
    shallow = blurred(drawings.house())
    shallow.paste(drawings.circle().resize((30, 30)), (60, 200))
    assert flaw(shallow) is None
    assert flaw(with_word(blurred(drawings.house((1920, 1080))), "black", size=20)) is None


def test_fog_dusk_and_sky_are_pictures():
    assert flaw(photographed(Image.blend(drawings.house(), Image.new("RGB", SIZE, "#ccc"), 0.9))) is None
    assert flaw(photographed(drawings.house().point(lambda level: level // 4))) is None
    assert flaw(gradient("#203070", "#ff9040")) is None
    sky = gradient("#5b9be0", "#79b0ea")
    assert flaw(photographed(sky)) is None
    ImageDraw.Draw(sky).ellipse((100, 80, 300, 160), "white")
    assert flaw(blurred(sky)) is None


@pytest.mark.parametrize("degrees", [0, 11, 34, 90])
def test_stripes_are_not_a_shake(degrees):
    stripes = Image.fromarray(np.tile(np.arange(800) // 40 % 2 * 255, (800, 1)).astype(np.uint8))
    assert flaw(stripes.rotate(degrees, Image.Resampling.BICUBIC).crop((160, 220, 640, 580))) is None


def test_fine_texture_and_small_icons_are_pictures():
    assert flaw(Image.fromarray((np.indices(SIZE).sum(axis=0) % 2 * 80 + 90).astype(np.uint8))) is None
    assert flaw(drawings.house((16, 16))) is None


def test_the_samples_and_the_drawings_of_other_tests_are_pictures():
    sources = [drawings.house(), drawings.circle(), *(RESOURCES / "samples").glob("*.svg")]
    assert {flaw(source) for source in sources} == {None}
