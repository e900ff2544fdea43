from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import ExifTags, Image

from altsmith.pictures import load_picture
from pictures.samples import BLACK, BLUE, FORMATS, GREY, RED, WHITE, colour_at, encoded, noise, svg

# Where the stored top left corner is shown, for each EXIF orientation.
CORNERS = {1: (0, 0), 2: (1, 0), 3: (1, 1), 4: (0, 1), 5: (0, 0), 6: (1, 0), 7: (1, 1), 8: (0, 1)}


def oriented(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif.tobytes()


@pytest.mark.parametrize("format", FORMATS)
def test_content_decides_the_format(format, tmp_path):
    path = tmp_path / "café 東京.svg"
    path.write_bytes(encoded(Image.new("RGB", (64, 64), RED), format))
    assert colour_at(load_picture(path)) == pytest.approx(RED, abs=6)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", CORNERS)
def test_orientation_is_applied_once(format, orientation):
    stored = Image.new("RGB", (128, 64), BLUE)
    stored.paste(RED, (0, 0, 64, 32))
    picture = load_picture(encoded(stored, format, exif=oriented(orientation)), longest_side=32)
    x, y = CORNERS[orientation]
    assert (picture.width, picture.height) == ((64, 128) if orientation > 4 else (128, 64))
    assert colour_at(picture, 0.2 + 0.6 * x, 0.2 + 0.6 * y) == pytest.approx(RED, abs=30)
    assert not picture.image.getexif()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0", oriented(0), oriented(99)])
def test_bad_exif_does_not_hide_a_good_picture(format, exif):
    picture = load_picture(encoded(noise(64, 32), format, exif=exif))
    assert picture.image.size == (64, 32)


def test_an_ordinary_picture_keeps_its_exact_pixels():
    assert load_picture(encoded(noise())).image.tobytes() == noise().tobytes()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "PA", "RGB", "RGBA", "CMYK", "YCbCr", "HSV", "LAB", "I", "F"])
@pytest.mark.parametrize("longest_side", [20, 2048])
def test_an_image_of_any_mode_is_converted_and_left_alone(mode, longest_side):
    source = Image.new("RGB", (200, 100), WHITE)
    source.paste(BLACK, (0, 0, 100, 100))
    source = source.convert(mode)
    source.info["note"] = "kept"
    before = source.copy()
    picture = load_picture(source, longest_side=longest_side)
    assert (picture.width, picture.height, picture.image.width) == (200, 100, min(200, longest_side))
    assert colour_at(picture, 0.1) + colour_at(picture, 0.9) == pytest.approx(BLACK + WHITE, abs=3)
    assert source == before


def test_a_large_picture_is_reduced_whole():
    source = Image.new("P", (3001, 3001))
    source.putpalette(RED + BLUE)
    source.paste(1, (0, 2700, 3001, 3001))
    picture = load_picture(source, longest_side=100)
    assert [colour_at(picture, 0.99, y) for y in (0, 0.44, 0.8, 0.99)] == [RED, RED, RED, BLUE]


def test_a_picture_is_reused_or_reduced():
    picture = load_picture(noise(64, 32))
    small = load_picture(picture, longest_side=16)
    assert load_picture(picture) is picture
    assert (small.image.size, small.width, small.height) == ((16, 8), 64, 32)


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP", "AVIF"])
@pytest.mark.parametrize(("opening", "shown"), [(WHITE, BLUE), (RED, RED)])
def test_an_animation_shows_its_first_frame_unless_that_is_empty(format, opening, shown):
    frames = [Image.new("RGB", (64, 64), WHITE) for _ in range(3)]
    for frame, colour in zip(frames, (opening, BLUE, WHITE), strict=True):
        frame.paste(colour, (16, 16, 48, 48))
    data = encoded(frames[0], format, save_all=True, append_images=frames[1:])
    assert colour_at(load_picture(data)) == pytest.approx(shown, abs=20)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_whole_jpeg_may_end_in_mid_grey(options):
    source = noise(128, 128)
    source.paste(GREY, (0, 64, 128, 128))
    assert colour_at(load_picture(encoded(source, "JPEG", **options)), 0.99, 0.99) == GREY


def test_a_whole_jpeg_may_be_padded_with_zeros():
    data = encoded(noise(), "JPEG")
    assert load_picture(data + bytes(10_000)) == load_picture(data)


def test_threads_get_the_same_pictures():
    files = [*(encoded(noise(), format) for format in FORMATS), svg('<circle r="20"/>')] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(load_picture, files)) == [load_picture(data) for data in files]
