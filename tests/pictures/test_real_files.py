import json
from pathlib import Path

import numpy as np
import pytest

from altsmith.errors import PictureError
from altsmith.pictures import find_pictures, load_picture
from pictures.samples import BLACK, WHITE, colour_at

FILES = Path(__file__).parents[3] / "shared" / "files"
if not FILES.is_dir():
    pytest.skip("../shared is absent", allow_module_level=True)

IMAGES = FILES / "images"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))["images"]
ONE_COLOUR = {"images/xmp-photomechanic.png", "images/animated.avif", "images/multipage.tiff"}


@pytest.mark.parametrize("name", EXPECTED)
def test_opens_visible_at_its_upright_size(name):
    picture = load_picture(FILES / name)
    assert (picture.width, picture.height) == (EXPECTED[name]["width"], EXPECTED[name]["height"])
    assert picture.image.mode == "RGB"
    assert picture.image.width / picture.image.height == pytest.approx(picture.width / picture.height, rel=0.01)
    assert name in ONE_COLOUR or np.asarray(picture.image.convert("L")).std() > 15


@pytest.mark.parametrize(("first", "second"), [(1, 6), (2, 3), (2, 5), (2, 8)])
def test_one_photo_in_two_orientations_looks_the_same(first, second):
    a, b = (load_picture(IMAGES / f"orientation-{number}.jpg", longest_side=90) for number in (first, second))
    assert abs(np.asarray(a.image, dtype=int) - np.asarray(b.image)).mean() < 3


@pytest.mark.parametrize(("name", "background"), [("black", WHITE), ("white", BLACK)])
def test_art_gets_the_opposite_background(name, background):
    assert colour_at(load_picture(IMAGES / f"{name}-on-transparent.png"), 0, 0) == background


@pytest.mark.parametrize("name", ["cmyk.jpg", "cmyk.tif"])
def test_cmyk_is_not_inverted(name):
    assert max(colour_at(load_picture(IMAGES / name), 0.9, 0.9)) < 40


def test_every_picture_is_found():
    assert {f"images/{path.name}" for path in find_pictures([IMAGES])} == set(EXPECTED)


@pytest.mark.parametrize(
    ("suffix", "kind"),
    [("docx", "Office"), ("pptx", "Office"), ("xlsx", "Office"), ("odt", "OpenDocument"), ("pdf", "PDF")],
)
def test_documents_are_named_for_what_they_are(suffix, kind):
    documents = list((FILES / "documents").glob(f"*.{suffix}"))
    assert documents
    for document in documents:
        with pytest.raises(PictureError, match=kind):
            load_picture(document)
