"""What a save would write or replace is said first, and nothing that is said is untrue of the picture in front."""

import pytest
from PySide6.QtGui import QColor, QImage, QPalette, qGray
from PySide6.QtWidgets import QApplication

from altsmith.formats.document import open_document
from altsmith.gui.widgets.text import TextBox
from documents import alts, circle, make, put
from gui.driver import files
from gui.test_documents import approve, circles, give_text, opened
from gui.test_trust import BUS, SIGN, redraft, underlined


def settled(app):
    app.wait(lambda: not app.services.chores.busy)
    return app


def test_a_refused_undo_is_tried_again_before_an_earlier_save_is_undone(start, tmp_path):
    app, paths = start(), [circles(tmp_path / name, "red") for name in ("a.docx", "b.docx", "c.docx")]
    for path in paths:
        approve(opened(app, path), "Red.")
        app.press("Ctrl+S")
        app.hear(f"Saved 1 picture in {path.name}")
    for path in paths[1:]:
        path.chmod(0o444)
    app.press("Shift+F9")
    app.hear("F9 tries again")
    paths[2].chmod(0o644)
    for heard in "Undid the save in c.docx", "F9 tries again", "now undoes the save before":
        app.press("Shift+F9")
        app.hear(heard)
    assert [alts(path) for path in paths] == [["Red."], ["Red."], [""]]
    app.press("Shift+F9")
    app.hear("Undid the save in a.docx")


def test_save_says_what_it_left_out_and_asks_for_no_approval_that_it_has(start, tmp_path):
    app = opened(start(), circles(tmp_path / "a.docx", "red", "green"))
    approve(app, "Red.")
    app.type("Green")
    app.press("Ctrl+S")
    app.hear("need approving first: 1")
    app.press("Ctrl+S")
    app.hear("The approved texts are in their files")


def test_someone_elses_texts_are_said_before_they_can_be_replaced(start, tmp_path):
    app = opened(start(), path := put(tmp_path / "a.png", make("png")))
    app.press("Alt+O")
    app.type("My long one.")
    approve(app, "Mine.")
    app.hear("Saving writes its long description too")
    give_text(path, "Theirs.", long_description="Their long one.")
    app.press("Ctrl+S")
    app.hear("Someone else wrote “Theirs.”, which yours would replace. It has another long description")
    app.hear("No file was changed")
    app.press("F4")
    app.hear("Long description that saving replaces: Their long one.")


def test_a_replaced_file_takes_its_own_long_description_with_it(start, tmp_path):
    give_text(path := put(tmp_path / "a.png", circle("red")), "A red dot.", long_description="It is red.")
    app = settled(opened(start(), path))
    path.write_bytes(circle("blue"))
    app.writing.follower.check_front()
    app.wait(lambda: app.states == ["missing"])
    assert app.editor.long_description.text() == ""


def test_a_drafted_long_description_also_withdraws_an_approval_under_the_decorative_mark(start, model, drafted):
    app = start(model_worker=model)
    app.press("Ctrl+Shift+Return", "Ctrl+Shift+R", "Ctrl+D")
    app.wait(lambda: model.is_asked)
    model.finish()
    app.press("Ctrl+D", "Ctrl+S")
    app.hear("Nothing to save")
    assert open_document(drafted[0]).placements[0].long_description == ""
    app.press("Ctrl+R")
    model.finish()
    assert app.editor.alt_text.text() == "A balloon."  # it was approved once, so it is the user's


def test_a_long_description_of_the_files_earlier_picture_is_dropped(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+Shift+R")
    model.finish_with("Another picture.", fingerprint="earlier")
    app.hear("balloon.png has changed")
    assert app.editor.long_description.text() == ""


def test_a_new_picture_in_the_file_inherits_no_dismissal_and_its_mention_is_questioned(start_held, model, drafted):
    redraft(app := start_held(), model, BUS)
    app.press("Shift+F7", "Alt+I")
    app.type("Aunt Jo")
    drafted[0].write_bytes(circle())
    redraft(app, model, BUS)
    app.hear("Drafts still mention “Aunt Jo”")
    assert (underlined(app.editor.alt_text), app.library.has_problem(app.library.front)) == (["42"], True)


def test_a_picture_too_poor_to_read_is_not_said_to_have_no_text(start_held, model, pictures, workspace):
    workspace.texts.set_alt_text(workspace.pictures.add(pictures)[0].id, "Mine.", typed=True)
    app = start_held()
    app.press("Ctrl+T")
    model.finish_with("The picture is blurred.", candidates=(), notice="blurred")
    app.hear("too blurred")
    app.press("Ctrl+T")
    app.hear("too blurred")
    assert not any("No text" in said for said in app.services.announcer.history)


def test_findings_are_not_spoken_over_the_next_picture(start_held, model, drafted):
    redraft(app := start_held(), model, BUS)
    app.press("F7", "Ctrl+PgDown")
    app.hear("2 of 3")
    assert "42" not in " ".join(app.spoken)


def test_each_candidate_gives_its_doubts_and_the_finding_to_dismiss_is_shown(start_held, model, drafted):
    redraft(app := start_held(), model, f"{SIGN} {BUS}", BUS)
    assert app.writing.candidates.item(1).text().startswith(f"2. {BUS} Unsure: 42. (")
    app.press("F7")
    assert [item.text()[:14] for item in app.editor.checks.list.selectedItems()] == ['Unsure: "Open"']


def test_the_text_that_was_read_comes_into_view(start_held, model, drafted):
    redraft(app := start_held(), model, "A balloon.", seen_text=("UP",))
    app.window.resize(900, 300)
    app.press("Ctrl+T")
    app.hear("UP$")
    assert app.writing.seen_text.visibleRegion().boundingRect().height() == app.writing.seen_text.height()


@pytest.mark.parametrize("base", ["#fff", "#1e1e1e", "#000"])
def test_a_doubts_tint_stands_out_alike_in_any_palette(application, qtbot, base):
    qtbot.addWidget(box := TextBox("Text", lines=1))
    palette = box.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor(base))
    box.setPalette(palette)
    box.show_text(" " * 20)
    box.underline([(0, 20)])
    drawn = box.viewport().grab().toImage().pixel(12, 7)
    assert 30 < abs(qGray(drawn) - qGray(QColor(base).rgb())) < 45


def test_the_models_words_never_pass_for_the_authors(start, model, tmp_path):
    give_text(path := put(tmp_path / "a.png", circle()), "A dot.", long_description="It is round.")
    app = start(model_worker=model)
    app.press("Ctrl+L")
    app.drop(files(path))
    app.hear("The author's text: A dot. The author's long description: It is round.")
    app.press("L")
    app.hear("^Altsmith's description. Longer.$")
    app.press("T")
    app.wait(lambda: model.is_asked)
    model.finish()
    app.press("C")
    app.hear("nothing to copy")


def test_a_listener_hears_that_a_picture_has_left_its_document(start, tmp_path):
    give_text(path := circles(tmp_path / "a.docx", "red"), "Old words.")
    app = opened(start(), path)
    app.type(" Mine.")
    circles(path, "blue")
    app.writing.follower.check_front()
    app.wait(lambda: app.library.front.is_gone)
    app.press("Ctrl+L")
    app.hear("Not opened: the picture is no longer in this document")
    assert app.listening.description.text() == ""


def test_save_says_that_a_pasted_picture_has_no_file(start, pictures):
    app = start()
    QApplication.clipboard().setImage(QImage(str(pictures[0])))
    app.commands.paste.trigger()
    app.hear("1 of 1, pasted")
    approve(app, "A balloon.")
    app.press("Ctrl+S")
    app.hear("Approved, with no file to be saved in: 1")
