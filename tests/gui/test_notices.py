import pytest
from PIL import Image, ImageFilter
from PySide6.QtWidgets import QApplication

from gui.driver import files


@pytest.fixture
def spoiled(drawings, tmp_path):
    house = drawings["house"]
    made = {
        "1-black.png": Image.new("RGB", house.size),
        "2-dark.png": house.point(lambda level: level // 16),
        "3-blurred.png": house.filter(ImageFilter.GaussianBlur(10)),
    }
    for name, image in made.items():
        image.save(tmp_path / name, compress_level=1)
    return [tmp_path / name for name in made]


def test_a_listener_hears_the_notice_and_the_hint(start, spoiled):
    app = start(model=True)
    app.press("Ctrl+L")
    app.drop(files(spoiled[0]))
    heard = app.hear("^The picture is blank. .*uncover the lens.*")[0]
    assert app.listening.description.text() == heard
    app.press("R", "C")
    app.hear("^The picture is blank. .*uncover the lens")
    assert QApplication.clipboard().text() == "The picture is blank."


def test_a_batch_counts_notices_as_done_and_none_is_a_candidate(start, spoiled, workspace):
    workspace.pictures.add(spoiled)
    app = start(model=True)
    app.hear("^The picture is blank. .*uncover the lens")
    app.press("Ctrl+B")
    app.hear(r"^Finished: 2 pictures described\. Blank, dark or blurred: 2\.$")
    assert app.states == ["draft"] * 3
    app.press("Ctrl+PgDown", "Ctrl+1")
    app.hear("There is no candidate 1")
    assert app.writing.candidates.count() == 0
    assert app.editor.alt_text.text() == "The picture is too dark to make out."
    assert app.editor.notice.isVisible()
    assert "Turn on a light" in app.editor.notice.text()
    app.press("Ctrl+I")
    app.hear("Turn on a light")


def test_a_notice_keeps_typed_text_and_goes_when_the_photo_is_retaken(start, spoiled, workspace, drawings):
    blurred, other = workspace.pictures.add(spoiled[:0:-1])
    for entry in blurred, other:
        workspace.texts.set_alt_text(entry.id, f"Mine, {entry.id}.", typed=True)
    app = start(model=True)
    app.press("Ctrl+R")
    app.hear("too blurred .* hold it still.* Your text is kept.$")
    app.press("Ctrl+Shift+R")
    app.hear("too blurred .* again.$")
    assert (app.editor.alt_text.text(), app.editor.long_description.text()) == (f"Mine, {blurred.id}.", "")
    assert app.editor.notice.isVisible()
    app.press("Ctrl+PgDown")
    drawings["house"].save(blurred.path)
    app.press("Ctrl+PgUp")
    app.hear("This file has changed")
    assert not app.editor.notice.isVisible()
