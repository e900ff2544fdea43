import shutil

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from altsmith.gui.handover import Request
from gui.driver import files


def listed(app):
    return [entry.path for entry in app.writing.rows.entries()]


def test_a_dropped_folder_is_listed_and_never_moved(start, pictures):
    app = start()
    assert app.drop(files(pictures[0].parent)) == Qt.DropAction.CopyAction
    app.hear("Opened 3 pictures")
    app.hear("1 of 3, balloon.png, No alt text")
    assert listed(app) == pictures
    assert app.focus is app.editor.alt_text
    app.wait(lambda: app.editor.view.original.width() == 350)


def test_a_file_dropped_on_the_editor_is_opened_and_not_typed(start, drafted, tmp_path):
    app = start()
    extra = shutil.copy(drafted[0], tmp_path / "no-suffix")
    app.drop(files(extra), on=app.editor.alt_text)
    app.hear("4 of 4, no-suffix")
    assert app.library.entries[1].alt_text == "A balloon."


@pytest.mark.parametrize("encoded", [True, False])
def test_picture_data_from_another_app_is_kept_once(start, pictures, home, encoded):
    app, offered = start(), QMimeData()
    offered.setUrls([QUrl("https://example.invalid/house.png")])  # as browsers add
    if encoded:
        offered.setData("image/png", pictures[1].read_bytes())
    else:
        offered.setImageData(QImage(str(pictures[1])))
    for _ in range(2):
        app.drop(offered)
        app.hear("1 of 1, pasted-")
    assert listed(app) == list((home / "pasted").iterdir())
    assert QImage(str(listed(app)[0])) == QImage(str(pictures[1]))


def test_what_is_not_a_picture_is_refused_with_its_reason(start, pictures, tmp_path):
    app, text, link = start(), QMimeData(), QMimeData()
    text.setText("Only words")
    assert app.drop(text) is None
    link.setUrls([QUrl("https://example.invalid/house.png")])
    app.drop(link)
    app.hear("does not go online")
    (tmp_path / "notes.txt").write_text("Notes")
    app.drop(files(tmp_path / "notes.txt", tmp_path / "gone.png", pictures[0]))
    app.hear(r"Error: .*notes\.txt: .* 1 other file left out")
    assert listed(app) == pictures[:1]
    app.press("Alt+L", "Ctrl+V")
    app.hear("no picture on the clipboard")


def test_paste_in_the_editor_takes_text_as_text_and_a_picture_as_a_picture(start, drafted):
    app = start()
    QApplication.clipboard().setText(" <b>Red</b>")
    app.press("Ctrl+V")
    assert app.library.front.alt_text == "A balloon. <b>Red</b>"
    QApplication.clipboard().setImage(QImage(str(drafted[2])))
    app.press("Ctrl+V")
    app.hear("4 of 4, pasted-")


def test_open_dialogs_and_the_command_line(start, pictures):
    app = start()
    app.choose_file(lambda: app.press("Ctrl+O"), pictures[1])
    app.hear("1 of 1, house.png")
    app.window.take(Request((pictures[2],)))
    app.hear("2 of 2, lighthouse.png")
    app.choose_file(lambda: app.press("Ctrl+Shift+O"), pictures[0].parent)
    app.hear("3 of 3, balloon.png")


def test_five_thousand_pictures_read_only_the_thumbnails_on_screen(start, drawings, tmp_path, monkeypatch):
    drawings["house"].resize((8, 8)).save(tmp_path / "0.png")
    content = (tmp_path / "0.png").read_bytes()
    for number in range(1, 5000):
        (tmp_path / f"{number}.png").write_bytes(content)
    app, jobs = start(), []
    run = app.services.chores.run
    monkeypatch.setattr(app.services.chores, "run", lambda job, *a, **k: jobs.append(job) or run(job, *a, **k))
    app.drop(files(tmp_path))
    app.hear("Opened 5000 pictures")
    app.press("Alt+L", "End")
    assert app.library.front.path.name == "4999.png"
    last = app.writing.rows.index(4999)
    app.wait(lambda: last.data(Qt.ItemDataRole.DecorationRole).pixmap(8).toImage().pixelColor(4, 4).alpha())
    assert len(jobs) < 100
    app.press("Ctrl+F")
    app.type("499")
    app.hear("15 pictures shown")


def test_moved_and_damaged_files_keep_their_text_and_can_be_located(start, drafted, tmp_path):
    moved = drafted[0].parent.rename(tmp_path / "moved")
    (moved / "house.png").write_bytes(b"\x89PNG\r\n\x1a\n broken")
    app = start()
    app.hear(r"Error: .*balloon\.png: no such file")
    assert app.editor.alt_text.text() == "A balloon."
    app.choose_file(app.commands.locate.trigger, moved / "balloon.png")
    app.hear("Found 3 moved pictures")
    assert listed(app) == [moved / path.name for path in drafted]
    app.press("Ctrl+PgDown")
    app.hear(r"Error: .*house\.png")
    app.press("Ctrl+Shift+F", "End")
    assert listed(app) == [moved / "house.png"]


def test_a_replaced_file_loses_its_draft_but_not_the_users_text(start, drafted, workspace):
    workspace.texts.set_mark(2, "approved")
    for path in drafted[:2]:
        shutil.copy(drafted[2], path)
    app = start()
    app.hear("has changed, so it gets a new draft")
    assert (app.editor.alt_text.text(), app.writing.candidates.count()) == ("", 0)
    app.press("Ctrl+PgDown")
    app.hear("Check the text")
    assert app.editor.alt_text.text() == "A house."


def test_removal_can_be_taken_back_until_it_is_forgotten(start, drafted):
    app = start()
    app.press("Alt+L", "Del")
    assert (listed(app), app.library.front.path) == (drafted[1:], drafted[1])
    app.press("Ctrl+Shift+T")
    assert (listed(app), app.editor.alt_text.text()) == (drafted, "A balloon.")
    app.commands.remove_shown.trigger()
    assert (listed(app), app.focus) == ([], app.writing.pictures.open)
    app.answer(app.commands.forget.trigger, lambda _: app.press("Alt+F"))
    app.hear("Forgot 3 pictures")
    assert all(path.exists() for path in drafted)
