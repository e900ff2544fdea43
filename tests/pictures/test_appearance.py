import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw

from altsmith.pictures import load_picture
from pictures.samples import BLACK, BLUE, GREY, RED, WHITE, colour_at, encoded, png_chunk

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def with_code_points(colour, format, primaries, transfer):
    image = Image.new("RGB", (64, 64), colour)
    if format == "HEIF":
        return encoded(image, format, color_primaries=primaries, transfer_characteristics=transfer)
    data = encoded(image, format)
    if format == "PNG":
        return data[:33] + png_chunk(b"cICP", bytes([primaries, transfer, 0, 1])) + data[33:]
    start = data.index(b"colrnclx") + 8
    return data[:start] + bytes([0, primaries, 0, transfer]) + data[start + 4 :]


def test_a_colour_profile_is_applied():
    swapped = SRGB.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    data = encoded(Image.new("RGBA", (8, 8), RED), icc_profile=swapped)
    assert colour_at(load_picture(data)) == pytest.approx(BLUE, abs=2)


@pytest.mark.parametrize(("mode", "profile"), [("RGB", b"nonsense"), ("L", SRGB), ("CMYK", SRGB)], ids=range(3))
def test_an_unusable_profile_is_ignored(mode, profile):
    data = encoded(Image.new("RGB", (8, 8), GREY).convert(mode), "TIFF", icc_profile=profile)
    assert colour_at(load_picture(data)) == GREY


@pytest.mark.parametrize("format", ["PNG", "AVIF", "HEIF"])
@pytest.mark.parametrize(("transfer", "white", "grey_card"), [(16, 148, 97), (18, 191, 97)], ids=["PQ", "HLG"])
def test_hdr_reference_levels_look_as_they_do_in_sdr(format, transfer, white, grey_card):
    """ITU-R BT.2408 puts white at 58% in PQ and 75% in HLG, and a grey card at 38% in both."""
    levels = (grey_card, white, 255)
    shown = [colour_at(load_picture(with_code_points((level,) * 3, format, 9, transfer)))[1] for level in levels]
    assert 90 < shown[0] < 125
    assert 220 < shown[1] < shown[2]


def test_display_p3_code_points_are_applied():
    srgb_red_in_p3 = (234, 51, 35)
    assert colour_at(load_picture(with_code_points(srgb_red_in_p3, "PNG", 12, 13))) == pytest.approx(RED, abs=5)


@pytest.mark.parametrize(("low", "high", "dtype"), [(0, 65535, "<u2"), (290, 700, ">u2"), (-1, 1, "f4")])
def test_deep_grey_is_stretched_despite_a_hot_pixel(low, high, dtype):
    values = np.tile(np.linspace(low, high, 101), (100, 1)).astype(dtype)
    values[0, 0] = 65535
    picture = load_picture(encoded(Image.fromarray(values), "TIFF"))
    assert [colour_at(picture, x)[0] for x in (0, 0.5, 0.999)] == pytest.approx([0, 128, 255], abs=2)


@pytest.mark.parametrize(("level", "shown"), [(0, BLACK), (32896, GREY), (65535, WHITE)])
def test_flat_deep_grey_keeps_its_level(level, shown):
    assert colour_at(load_picture(encoded(Image.new("I;16", (8, 8), level)))) == shown


@pytest.mark.parametrize(
    ("inks", "background"), [([BLACK], WHITE), ([WHITE], BLACK), ([BLACK, WHITE], GREY), ([RED], WHITE), ([], WHITE)]
)
def test_transparent_art_gets_a_contrasting_background(inks, background):
    art = Image.new("RGBA", (100, 100))
    for index, ink in enumerate(inks):
        art.paste(ink, (10 + 40 * index, 10, 40 + 40 * index, 90))
    assert colour_at(load_picture(encoded(art)), 0, 0) == background


def test_a_white_panel_in_a_black_frame_stays_on_white():
    chart = Image.new("RGBA", (100, 100))
    ImageDraw.Draw(chart).rectangle((10, 10, 90, 90), fill=WHITE, outline=BLACK)
    assert colour_at(load_picture(chart), 0, 0) == WHITE


@pytest.mark.parametrize("longest_side", [10, 100])
def test_a_transparent_colour_is_not_shown(longest_side):
    art = Image.new("RGB", (100, 100), RED)
    art.paste(BLACK, (45, 45, 100, 100))
    assert colour_at(load_picture(encoded(art, transparency=RED), longest_side=longest_side), 0, 0) == WHITE
