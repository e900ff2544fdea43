import numpy as np
import pytest
from PIL import Image

from altsmith.pictures import load_picture, model_view
from pictures.samples import BLUE, GREEN, RED, WHITE, noise


@pytest.mark.parametrize("size", [(640, 480), (1, 1), (512, 512), (90, 200), (500, 100)])
def test_ordinary_shapes_are_resized_as_in_training(size):
    trained_on = np.array(noise(*size).resize((512, 512), Image.Resampling.LANCZOS))
    assert np.array_equal(model_view(load_picture(noise(*size))), trained_on)


@pytest.mark.parametrize("size", [(501, 100), (100, 1400), (30_000, 1), (1, 30_000), (7, 1)])
def test_any_shape_fills_the_square(size):
    view = model_view(load_picture(Image.new("RGB", size, RED)))
    assert (view.shape, view.dtype) == ((512, 512, 3), np.uint8)
    assert view.flags.c_contiguous
    assert (view == RED).all()


def test_a_panorama_is_folded_into_rows_and_a_long_page_into_columns():
    panorama = Image.new("RGB", (800, 100))
    for index, colour in enumerate((RED, GREEN, BLUE, WHITE)):
        panorama.paste(colour, (200 * index, 0, 200 * index + 200, 100))
    rows = model_view(load_picture(panorama))
    columns = model_view(load_picture(panorama.transpose(Image.Transpose.TRANSPOSE)))
    assert np.array_equal(rows[128::256, 128::256], [[RED, GREEN], [BLUE, WHITE]])
    assert np.array_equal(columns[128::256, 128::256], [[RED, BLUE], [GREEN, WHITE]])
