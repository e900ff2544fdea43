import pytest
from PIL import ExifTags, Image

from altsmith.workspace import picture_jobs


def test_the_preview_and_the_thumbnail_of_a_turned_jpeg_are_upright(tmp_path):
    upright, exif = Image.new("RGB", (32, 64), "blue"), Image.Exif()
    upright.paste("red", (0, 0, 32, 32))
    exif[ExifTags.Base.Orientation] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(file := tmp_path / "turned.jpg", exif=exif)
    preview = picture_jobs.read_preview(None, source=file, longest_side=64).pixels
    for pixels in preview, picture_jobs.read_pixels(None, source=file, longest_side=64):
        assert (pixels.width, pixels.height) == (32, 64)
        assert tuple(pixels.rgb[:3]) == pytest.approx((255, 0, 0), abs=30)
