import os
import sys

import pytest

from altsmith.errors import PictureError
from altsmith.pictures import find_pictures, load_picture


def create(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def found(folder):
    return [path.relative_to(folder).as_posix() for path in find_pictures([folder])]


def test_named_files_pass_through_as_given(tmp_path):
    create(tmp_path, "notes.txt", ".hidden.png")
    paths = [tmp_path / name for name in ("notes.txt", "gone.png", ".hidden.png", "notes.txt")]
    assert list(find_pictures(paths)) == paths


def test_a_folder_is_walked_in_natural_order(tmp_path):
    names = ["1.png", "a2.JPG", "A10.heic", "b.png/2.svg", "b.png/10.svg", "c².webp"]
    create(tmp_path, *reversed(names))
    assert found(tmp_path) == names


def test_clutter_is_skipped(tmp_path):
    create(tmp_path / ".named", "a.png", "._a.png", ".cache/b.png", "__MACOSX/a.png", "a.txt")
    assert found(tmp_path / ".named") == ["a.png"]


def test_a_folder_is_not_listed_before_its_turn(tmp_path):
    create(tmp_path, "a.png", "later/b.png")
    pictures = find_pictures([tmp_path])
    assert next(pictures).name == "a.png"
    create(tmp_path, "later/c.png")
    assert [path.name for path in pictures] == ["b.png", "c.png"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_links_are_followed_but_not_in_circles(tmp_path):
    create(tmp_path, "top/a.png", "elsewhere/b.png")
    for name, target in {"again": ".", "broken.png": "gone", "linked": "../elsewhere", "self": "self"}.items():
        (tmp_path / "top" / name).symlink_to(target)
    assert found(tmp_path / "top") == ["a.png", "broken.png", "linked/b.png"]


def test_an_unreadable_folder_is_reported(tmp_path, monkeypatch):
    create(tmp_path, "closed/a.png", "z.png")
    scandir = os.scandir

    def guarded(path):
        if path == tmp_path / "closed":
            raise PermissionError
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)  # file modes do not stop root
    assert found(tmp_path) == ["closed", "z.png"]
    with pytest.raises(PictureError, match="closed: no permission"):
        load_picture(tmp_path / "closed")
