"""Documents in the window: listing, drafting, saving, and files that change meanwhile."""

from configparser import ConfigParser

import docx
import pikepdf
import pytest
from PySide6.QtCore import QMimeDatabase
from PySide6.QtWidgets import QApplication

from altsmith.formats.document import open_document
from altsmith.formats.placement import Edit
from altsmith.gui import announcer
from altsmith.gui.handover import Request
from altsmith.paths import RESOURCES
from altsmith.workspace import file_jobs
from altsmith.workspace.document_edits import save
from altsmith.workspace.picture_jobs import fingerprint_of
from altsmith.workspace.place_reading import read
from documents import AWKWARD, DOCUMENTS, PICTURES, SUFFIXES, alts, circle, make, put
from gui.driver import files


def opened(app, path):
    app.drop(files(path))
    app.hear(rf"\d of \d, {path.name}")
    return app


def approve(app, text):
    app.editor.alt_text.selectAll()
    app.editor.alt_text.insertPlainText(text)
    app.press("Ctrl+Return")


def texts(app):
    return [entry.alt_text for entry in app.library.entries.values()]


def give_text(path, text, at=0, **more):
    document = open_document(path)
    save(document, {document.placements[at].id: Edit(text, **more)})


def circles(path, *colours):
    return put(path, make("docx", [circle(colour) for colour in colours]))


def test_a_page_is_listed_with_its_text_and_surroundings(start, page):
    app = start()
    app.drop(files(page))
    app.hear("Opened 4 pictures")
    app.hear("1 of 4, page.html, line 3, No alt text")
    assert app.states == ["missing", "missing", "existing", "missing"]
    app.wait(lambda: app.editor.view.original.width() == 350)
    app.press("F4")
    app.hear("In the file: no alt text. Caption: Over the fields. Heading: Days out.")
    app.type("Over the fields")
    app.press("F7")
    app.hear("repeats the caption")
    app.press("Ctrl+PgDown")
    app.hear("line 4, No alt text, only “IMG_0042.jpg”")
    assert "Link: /home" in app.editor.surroundings.text()
    app.press("F7")
    app.hear("all that its link holds")
    app.press("Ctrl+PgDown")
    app.hear("Existing text: Our lighthouse at noon")
    app.press("Ctrl+PgDown")
    app.hear("Not opened: the picture is remote")
    assert "map.png" in app.editor.view.text()


def test_drafts_get_the_surroundings_and_replace_only_what_describes_nothing(start, model, page):
    app = opened(start(model_worker=model), page)
    app.press("Ctrl+Shift+B")
    contexts = []
    for _ in range(2):
        app.wait(lambda: model.is_asked)
        contexts.append(model.asked["context"])
        model.finish()
    app.hear("Finished: 2 pictures")
    assert contexts == ["Over the fields", "Days out"]
    app.press("Ctrl+B")
    app.hear("Write by hand for 1 picture")
    app.press("Ctrl+PgDown", "Ctrl+PgDown", "Ctrl+R")
    model.finish()
    app.hear("Your text is kept")
    assert texts(app) == ["picture 1 in 5.", "picture 2 in 5.", "Our lighthouse at noon.", ""]
    app.press("Ctrl+1", "Ctrl+Z")
    assert app.states[2] == "existing"


def test_template_code_is_kept_and_unspoken_text_is_shown(start, pictures, tmp_path):
    app = opened(start(), put(pictures[0].with_name("a.html"), '<img src="house.png" alt="{{ image }}">'))
    assert app.states == ["existing"]
    report = docx.Document()
    report.add_heading("Results")
    report.add_picture(str(pictures[0]))
    report.save(tmp_path / "a.docx")
    opened(app, tmp_path / "a.docx")
    assert "under “Results”" in app.editor.name.text()
    opened(app, put(pictures[0].with_name("b.html"), '<img src="house.png" aria-label="image" alt="Our house">'))
    assert "saving replaces: Our house" in app.editor.surroundings.text()


def test_a_metafile_is_not_opened_and_takes_typed_text_without_an_error(start, model, tmp_path):
    report = put(tmp_path / "report.docx", make("docx", [b"\xd7\xcd\xc6\x9a" + bytes(60), circle()]))
    app = start(model_worker=model)
    app.drop(files(report))
    app.hear("1 of 2, report.docx, picture 1, body, No alt text. Not opened: this is a Windows metafile")
    assert app.writing.rows.index(1).data().startswith("report.docx, picture 2, body\n")
    assert not model.is_asked
    approve(app, "A pie chart.")
    assert app.writing.rows.index(0).data().endswith("Approved, to save")
    app.press("Ctrl+S")
    app.hear("Saved 1 picture")
    assert alts(report) == ["A pie chart.", ""]
    assert not any("Error" in said for said in app.services.announcer.history)


def test_a_damaged_picture_is_blamed_and_not_its_document(start, tmp_path):
    app = start()
    app.drop(files(put(tmp_path / "report.docx", make("docx", [circle()[:60]]))))
    app.hear("^Error: report.docx, picture 1: ")


def test_the_real_model_drafts_a_picture_inside_a_document(start, pictures, tmp_path):
    app = start(model=True)
    app.window.take(Request((put(tmp_path / "report.docx", make("docx", [pictures[2].read_bytes()])),)))
    draft = app.hear_draft()
    app.press("Ctrl+Return", "Ctrl+S")
    app.hear("Saved 1 picture in report.docx")
    assert docx.Document(tmp_path / "report.docx").inline_shapes[0]._inline.docPr.get("descr") == draft


def test_save_writes_the_approved_and_the_decorative_and_no_draft(start, page):
    app = opened(start(), page)
    app.press("Ctrl+S")
    app.hear("Nothing to save")
    app.press("Ctrl+D", "Ctrl+PgDown")
    app.type("Only a draft")
    app.press("Ctrl+PgDown", "Ctrl+PgDown")
    approve(app, "A map of the coast.")
    app.wait(lambda: app.writing.pictures.tally.text() == "2 of 4 done, 2 to save")
    app.press("Ctrl+S")
    app.hear("Saved 2 pictures in page.html")
    assert alts(page) == ["", "IMG_0042.jpg", "Our lighthouse at noon.", "A map of the coast."]
    assert open_document(page).placements[0].decorative
    app.wait(lambda: app.writing.pictures.tally.text() == "2 of 4 done")


@pytest.mark.parametrize("kind", SUFFIXES)
def test_every_format_is_saved_and_undone_after_a_restart(start, tmp_path, kind):
    path = put(tmp_path / f"file{SUFFIXES[kind]}", original := make(kind))
    app = opened(start(), path)
    app.wait(lambda: app.editor.view.original.width())
    approve(app, AWKWARD)
    app.press("Ctrl+S")
    app.hear("Saved 1 picture")
    assert alts(path) == [AWKWARD] + [""] * 2 * (kind in DOCUMENTS)
    before = app.library.entries
    app.close()

    app = start()
    app.library.bring_to_front(1)
    app.wait(lambda: app.editor.view.original.width() and not app.services.chores.busy)
    assert app.library.entries == before
    assert (app.states[0], app.library.has_problem(app.library.front)) == ("approved", False)
    app.press("Shift+F9")
    app.hear("Undid the save in file")
    assert (path.read_bytes(), alts(path)[0]) == (original, "")
    assert (texts(app)[0], app.states[0]) == (AWKWARD, "approved")
    app.press("Shift+F9")
    app.hear("no save to undo")
    app.press("Ctrl+S")
    app.hear("Saved 1 picture")


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_file_comes_with_its_own_texts(start, tmp_path, kind):
    give_text(path := put(tmp_path / f"a{PICTURES[kind]}", make(kind)), "A red dot.", long_description="It is round.")
    app = start()
    app.drop(files(path))
    app.hear("Existing text: A red dot.")
    assert app.editor.long_description.text() == "It is round."
    app.press("Alt+O")
    app.type(" Very.")
    app.press("Ctrl+Return", "Ctrl+S")
    app.hear("Saved 1 picture")
    assert open_document(path).placements[0].long_description == "It is round. Very."


def test_a_drafted_long_description_is_not_saved_unread(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+Shift+Return", "Ctrl+Shift+R")
    model.finish()
    app.hear("Approve balloon.png again")
    app.press("Ctrl+S")
    app.hear("Nothing to save")


def test_own_text_that_is_read_late_replaces_only_a_draft(start_held, chores, drafted, workspace):
    workspace.texts.set_alt_text(3, "Mine.", typed=True)
    for path in drafted[1:]:
        give_text(path, "The photographer's.")
        workspace.fingerprints.set_fingerprint(drafted.index(path) + 1, fingerprint_of(path))
    workspace.texts.set_mark(3, "approved")
    app = start_held()
    while chores.held(file_jobs.reread):
        chores.run(file_jobs.reread)
    app.wait(lambda: app.library.entries[3].place)
    assert (texts(app), app.states) == (["A balloon.", "The photographer's.", "Mine."], ["draft", "existing", "draft"])


def test_a_folder_lists_its_documents_and_then_the_pictures_that_none_shows(start, page):
    put(page.with_name("spare.png"), circle())
    put(page.parent / "docs" / "guide.md", "![](../house.png) ![](../../outside.png)")
    put(page.with_name("broken.docx"), "Not a ZIP")
    app = start()
    app.drop(files(page.parent))
    app.hear("Opened 7 pictures")
    app.hear(r"Error: .*broken\.docx")
    entries = list(app.library.entries.values())
    assert [entry.path.name for entry in entries] == ["page.html"] * 4 + ["guide.md"] * 2 + ["spare.png"]
    assert entries[4].unopened is None
    assert "outside the folder" in entries[5].unopened


def test_paths_that_are_dropped_together_make_one_tree(start, pictures, tmp_path):
    put(tmp_path / "private" / "a.png", circle())
    guide = put(tmp_path / "docs" / "guide.md", "![](../pictures/house.png) ![](../private/a.png)")
    app = start()
    app.drop(files(pictures[0].parent, guide))
    app.hear("1 of 4, guide.md")
    approve(app, "A house.")
    app.close()
    app = start()
    app.library.bring_to_front(1)
    app.wait(lambda: app.editor.view.original.width())
    app.press("Ctrl+S")
    app.hear("Saved 1 picture in guide.md")
    entries = list(app.library.entries.values())
    assert [entry.path.name for entry in entries] == ["guide.md", "guide.md", "balloon.png", "lighthouse.png"]
    assert (entries[0].unopened, "outside" in entries[1].unopened) == (None, True)


def test_new_rows_are_listed_as_they_are_stored(start, page, workspace):
    page.write_text(page.read_text().replace('"balloon.png"', '"balloon.png" alt="" role="presentation"'))
    assert list(opened(start(), page).library.entries.values()) == workspace.pictures.entries()


def test_the_desktop_offers_altsmith_for_every_kind_of_document():
    entry = ConfigParser(interpolation=None)
    entry.read(RESOURCES / "altsmith.desktop")
    offered = entry["Desktop Entry"]["MimeType"].split(";")
    for suffix in DOCUMENTS.values():
        kinds = QMimeDatabase().mimeTypesForFileName(f"a{suffix}")
        assert any(name in offered for kind in kinds for name in [kind.name(), *kind.aliases()]), suffix


@pytest.mark.parametrize("cause", ["tag", "signed"])
def test_a_file_that_cannot_be_written_says_why(start, tmp_path, cause):
    with pikepdf.open(put(path := tmp_path / "a.pdf", make("pdf")), allow_overwriting_input=True) as pdf:
        if cause == "tag":
            del pdf.Root.StructTreeRoot
        else:
            signature = pikepdf.Dictionary(Type=pikepdf.Name.Sig, ByteRange=[0, 1, 2, 3], Contents=b"0")
            field = pdf.make_indirect(pikepdf.Dictionary(FT=pikepdf.Name.Sig, T="Signature", V=signature))
            pdf.Root.AcroForm = pikepdf.Dictionary(Fields=[field], SigFlags=3)
        pdf.save()
    original, app = path.read_bytes(), opened(start(), path)
    app.hear(f"a.pdf cannot be written: .*{cause}")
    assert cause in app.editor.surroundings.text()
    approve(app, "A red dot.")
    app.press("Ctrl+S")
    app.hear(f"Error: Not written: a.pdf: .*{cause}")
    assert path.read_bytes() == original


def test_one_refused_edit_or_file_does_not_keep_the_others_out(start, pictures):
    notes = put(pictures[0].with_name("notes.md"), "![](balloon.png)\n\n![](house.png)\n\n![](house.png)\n")
    pictures[2].chmod(0o444)
    app = opened(start(), notes)
    app.press("Ctrl+D")
    app.hear("Cannot be written: Markdown has no decorative mark")
    app.press("Ctrl+PgDown")
    approve(app, "A house.")
    approve(app, "A \x01 house.")
    approve(opened(app, pictures[2]), "A tower.")
    app.press("Ctrl+S")
    app.hear("notes.md, line 1: .*Markdown has no decorative mark")
    app.hear("Not written: .*notes.md, line 5: ")
    app.hear("lighthouse.png: the file is read-only")
    app.hear("Saved 1 picture in notes.md")
    assert alts(notes) == ["", "A house.", ""]


def test_text_follows_its_picture_through_an_edit_and_is_kept_when_the_picture_goes(start, tmp_path):
    app = opened(start(), path := circles(tmp_path / "a.docx", "red", "green", "blue"))
    approve(app, "Red.")
    approve(app, "Green.")
    app.wait(lambda: not app.services.chores.busy)
    circles(path, "yellow", "blue", "red")
    app.press("Ctrl+S")
    app.hear("1 picture changed in the file")
    app.hear("Saved 1 picture")
    assert (alts(path), texts(app)) == (["", "", "Red."], ["Red.", "Green.", "", ""])
    app.press("Ctrl+PgUp")
    app.hear("no longer in the document, Approved: Green")
    circles(path, "green", "red")  # also as a word processor does that had the old text open
    app.press("Ctrl+S")
    app.hear("Saved 2 pictures")
    assert (alts(path), texts(app)) == (["Green.", "Red."], ["Red.", "Green."])


def test_a_document_that_changes_during_the_save_is_left_alone(start_held, chores, tmp_path):
    app = start_held()
    app.drop(files(path := circles(tmp_path / "a.docx", "red", "green")))
    chores.run(file_jobs.find)
    app.hear("1 of 2")
    approve(app, "Red.")
    app.press("Ctrl+S", "Ctrl+Q")
    chores.run(file_jobs.reread)
    circles(path, "green", "red")
    chores.run(file_jobs.write)
    app.hear("changed during the save")
    assert (alts(path), app.window.isVisible()) == (["", ""], True)


def test_neither_save_nor_undo_replaces_what_someone_else_wrote(start, tmp_path):
    app = opened(start(), path := circles(tmp_path / "a.docx", "red"))
    approve(app, "Mine.")
    app.wait(lambda: not app.services.chores.busy)
    give_text(path, "A colleague's.")
    app.press("Ctrl+S")
    app.hear("No file was changed")
    assert (alts(path), texts(app), app.states) == (["A colleague's."], ["Mine."], ["draft"])
    assert "A colleague's." in app.editor.surroundings.text()
    app.press("Ctrl+Return", "Ctrl+S")
    app.hear("Saved 1 picture")
    give_text(path, "A later one.")
    app.press("Shift+F9")
    app.hear("Not undone: .*has changed since it was saved")
    assert alts(path) == ["A later one."]


def test_a_replaced_linked_picture_gets_no_text(start, page, pictures):
    app = opened(start(), page)
    approve(app, "A balloon.")
    pictures[0].write_bytes(circle())
    app.press("Ctrl+S")
    app.hear("No file was changed")
    assert (alts(page)[0], texts(app)[0], app.states[0]) == ("", "A balloon.", "draft")


def test_a_moved_document_keeps_its_list_and_can_be_located(start, tmp_path):
    app = opened(start(), path := circles(tmp_path / "a.docx", "red", "green"))
    approve(app, "Red.")
    app.close()
    moved = put(tmp_path / "elsewhere" / "b.docx", path.read_bytes())
    path.unlink()
    app = start()
    app.press("Ctrl+S")
    app.hear(r"Not written: .*a\.docx: no such file")
    assert (texts(app), path.exists()) == (["Red.", ""], False)
    assert all(map(app.library.has_problem, app.library.entries.values()))
    app.choose_file(app.commands.locate.trigger, moved)
    app.hear("Found 2 moved pictures")
    app.press("Ctrl+S")
    app.hear("Saved 1 picture in b.docx")
    assert alts(moved) == ["Red.", ""]


def test_a_closed_window_starts_no_job(start_held, chores, drafted):
    app = start_held()
    app.window.close()
    app.writing.follower.catch_up()
    assert chores.held(file_jobs.reread) == []


def test_a_removed_picture_of_a_document_comes_back_with_its_text(start, page):
    app = opened(start(), page)
    app.type("Kept")
    app.press("Ctrl+W", "Ctrl+Shift+T")
    assert texts(app)[0] == "Kept"
    app.press("Ctrl+W")
    app.choose_file(lambda: app.press("Ctrl+O"), page)
    app.hear("1 of 4, page.html, line 3, Draft: Kept")


def test_listening_steps_through_a_document_and_says_the_authors_text(start, model, page, workspace):
    app = start(model_worker=model)
    app.press("Ctrl+L")
    app.drop(files(page))
    app.hear("page.html, line 3, 1 of 4. Caption: Over the fields.")
    model.finish()
    app.hear("picture 1 in 4")
    app.press("N", "A")
    app.hear("The author gave this picture no description")
    app.press("N", "C")
    app.hear("The author's text: Our lighthouse at noon. A describes the picture.")
    assert (QApplication.clipboard().text(), model.is_asked) == ("Our lighthouse at noon.", False)
    app.press("A")
    model.finish()
    app.hear("picture 3 in 4")
    app.press("N")
    app.hear("Not opened: the picture is remote")
    assert (workspace.pictures.entries(), model.is_asked) == ([], False)


def test_the_authors_text_waits_while_a_screen_reader_reads_the_box(start_held, page, workspace, monkeypatch):
    give_text(page, "Our balloon.")
    workspace.places.take([read(page, None)[1]])
    app = start_held()
    with monkeypatch.context() as patch:
        patch.setattr(announcer, "_SETTLE_MS", 600_000)
        app.press("Ctrl+L", "C")
        assert (app.listening.description.text(), QApplication.clipboard().text()) == ("", "Our balloon.")
    app.press("Q", "Escape")
    app.hear("The author's text: Our balloon.")
    assert app.listening.description.text() == "The author's text: Our balloon."


def test_listening_says_a_picture_files_own_text(start, model, drafted):
    give_text(drafted[1], "Where I grew up.")
    app = start(model_worker=model)
    app.press("Ctrl+L", "N")
    app.hear("The author's text: Where I grew up.")
