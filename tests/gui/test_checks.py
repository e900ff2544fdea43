import shutil
from dataclasses import replace

from altsmith.engine.results import Candidate
from altsmith.style import Style
from altsmith.workspace.picture_jobs import fingerprint_of
from gui.stand_ins import draft_of


def rows(app):
    shown = app.editor.checks.list
    return [shown.item(row).text() for row in range(shown.count())]


def retype(app, text):
    app.press("Alt+A", "Ctrl+A")
    app.type(text)


def test_findings_follow_the_typing_in_silence_and_are_spoken_on_request(start, drafted):
    app = start()
    assert rows(app) == ["No findings."]
    said = list(app.services.announcer.history)
    retype(app, "IMG_2041.jpg")
    app.wait(lambda: rows(app)[0].startswith("Error: This is a file's name"))
    assert list(app.services.announcer.history) == said
    app.press("Shift+F7")
    app.hear("An error cannot be dismissed")
    retype(app, "Picture of a balloon")
    app.press("F7")
    app.hear("^Warning: Leave out “Picture of”")
    assert app.focus is app.editor.alt_text
    retype(app, "Photography studio on a pilgrimage")
    app.press("F7")
    app.hear("^No findings.$")


def test_approval_speaks_what_is_still_found(start, drafted):
    app = start()
    retype(app, "a house")
    app.press("Ctrl+Return")
    app.hear("^Approved, but note. Warning: A different picture has the same text")
    app.press("Ctrl+D", "Ctrl+PgUp", "Ctrl+Shift+Return", "Ctrl+Shift+Return")
    app.hear("^Approved.$")


def test_a_dismissal_is_for_one_picture_is_kept_and_can_be_taken_back(start, drafted):
    app = start()
    retype(app, "Picture of a map")
    app.press("Alt+K")
    assert [row.partition(":")[0] for row in rows(app)] == ["Warning", "Note"]
    app.press("Down", "Delete")
    app.hear("^Dismissed: Give the details of the map")
    app.press("Delete")
    assert app.focus is app.editor.checks.list
    assert len(app.library.entries) == 3
    app.close()

    app = start()
    assert rows(app) == ["No findings, apart from any that you dismissed."]
    app.press("Ctrl+PgDown")
    retype(app, "Picture of a house")
    app.press("F7")
    app.hear("^Warning: Leave out")
    app.press("Ctrl+PgUp")
    app.commands.restore_findings.trigger()
    app.hear("^Warning: Leave out .* Note: Give the details")
    app.press("Alt+O")
    app.type("North is up.")
    app.wait(lambda: len(rows(app)) == 1)


def test_the_models_guess_is_found_even_after_an_edit_and_the_users_words_are_not(start, pictures, workspace):
    [entry] = workspace.pictures.add(pictures[:1])
    guess = Candidate("A man in a balloon.", "forward", 0.5, 0.5)
    workspace.drafts.save(entry.id, draft_of(entry.path, guess), replaces="")
    app = start()
    assert rows(app)[0].startswith("Warning: The model guessed “man”")
    app.type(" It rises.")
    app.press("F7")
    app.hear("guessed “man”")
    retype(app, "My sister in a balloon.")
    app.press("F7")
    app.hear("^No findings.$")


def test_a_copy_of_a_picture_is_no_duplicate_and_the_cap_sets_the_length(start, drafted, workspace):
    [copy] = workspace.pictures.add([shutil.copy(drafted[0], drafted[0].with_name("copy.png"))])
    workspace.fingerprints.set_fingerprint(copy.id, fingerprint_of(copy.path))
    workspace.texts.set_alt_text(copy.id, "A red balloon.", typed=True)
    workspace.settings.save(replace(workspace.settings.current, style=Style(max_chars=12)))
    app = start()
    retype(app, "A red balloon.")
    app.press("F7")
    app.hear(r"^Warning: This is over 12 characters\. Move the details to a long description\.$")
