import pytest
from PIL import Image

from altsmith.errors import PictureError
from altsmith.workspace.last_picture import read_picture


def test_a_file_is_read_again_only_when_it_has_changed(tmp_path):
    file = tmp_path / "a.bmp"
    Image.new("RGB", (4, 4)).save(file)
    picture, fingerprint = read_picture(file)
    assert read_picture(file)[0] is picture
    Image.new("RGB", (8, 8)).save(file)
    assert read_picture(file)[0].width == 8
    assert read_picture(file)[1] != fingerprint
    file.unlink()
    with pytest.raises(PictureError, match="no such file"):
        read_picture(file)
