"""Doubts, the text in a picture, the mention and the setting for people."""

from PySide6.QtWidgets import QApplication

import drawings
from altsmith.engine.results import Candidate, Doubt
from gui.driver import files

SIGN, BUS = '🎈 A sign that says "Open" on a wall.', "A bus with the number 42."


def underlined(box):
    return [mark.cursor.selectedText() for mark in box.extraSelections()]


def redraft(app, model, *texts, **more):
    app.press("Ctrl+R")
    model.finish_with(*texts, **more)


def test_doubts_are_spoken_underlined_listed_stored_and_removed(start_held, model, drafted):
    redraft(app := start_held(), model, SIGN, BUS)
    app.hear('^Draft: .* on a wall. Unsure: "Open".$')
    app.close()
    app = start_held()
    assert underlined(app.editor.alt_text) == ['"Open"']
    app.press("F7")
    app.hear(r'Unsure: "Open" \(these words could not be confirmed')
    app.press("F8")
    app.hear("Now: 🎈 A sign on a wall.$")
    assert underlined(app.editor.alt_text) == []
    app.press("Ctrl+Z")
    assert (app.library.front.alt_text, underlined(app.editor.alt_text)) == (SIGN, ['"Open"'])
    app.press("Ctrl+2")
    app.hear("Using: .* Unsure: 42.$")
    app.press("Shift+F7", "F8")
    app.hear("No words are marked")
    assert (app.library.front.alt_text, underlined(app.editor.alt_text)) == (BUS, [])


def doubted(text, *phrases):
    return Candidate(text, "forward", 0.5, 0.5, tuple(Doubt(each, "this may not be there") for each in phrases))


SINGER = doubted("A person in a red scarf on a stage.", "red scarf")
SPEAKER = doubted("On a stage, a person in a red scarf is holding a microphone.", "stage", "holding a microphone")


def test_each_candidate_brings_its_own_doubts_also_after_a_restart(start_held, model, drafted):
    redraft(app := start_held(), model, SINGER, SPEAKER)
    app.close()
    app = start_held()
    assert "Unsure: stage, holding a microphone." in app.writing.candidates.item(1).text()
    app.press("Ctrl+2")
    app.hear("^Using: On a stage, .* Unsure: stage, holding a microphone.$")
    assert underlined(app.editor.alt_text) == ["stage", "holding a microphone"]
    app.press("Alt+K")
    listed = [app.focus.item(row).text() for row in range(app.focus.count())]
    assert [row.split(" (")[0] for row in listed if "Unsure" in row] == [
        "Unsure: stage",
        "Unsure: holding a microphone",
    ]


def test_undo_and_redo_bring_back_the_doubts_of_their_text(start_held, model, drafted):
    redraft(app := start_held(), model, SINGER, SPEAKER)
    app.type(" Mine.")
    app.press("Ctrl+2", "Ctrl+Z")
    assert underlined(app.editor.alt_text) == ["red scarf"]
    app.press("Ctrl+Shift+Z")
    assert underlined(app.editor.alt_text) == ["stage", "holding a microphone"]
    app.close()
    app = start_held()
    app.press("Ctrl+Z")
    app.hear("Your earlier text: .* Mine.")
    assert underlined(app.editor.alt_text) == ["red scarf"]


def test_four_doubts_take_few_words(start_held, model, drafted):
    phrases = "stage", "person", "red scarf", "holding a microphone"
    redraft(app := start_held(), model, doubted(SPEAKER.text, *phrases))
    unsure = f"Unsure: {', '.join(phrases)}"
    app.hear(f"^Draft: {SPEAKER.text} {unsure}.$")
    app.press("F7")
    app.hear(rf"^{unsure} \(this may not be there\).$")
    app.press("Ctrl+Shift+Return")
    app.hear(f"^Approved, but note. {unsure}.$")


def test_a_late_drafts_doubts_are_not_put_on_the_users_words(start_held, model, drafted):
    app = start_held()
    app.type(" 42")
    redraft(app, model, BUS)
    app.hear("Your text is kept. Best candidate: .* Unsure: 42.")
    assert underlined(app.editor.alt_text) == []


def test_a_draft_need_have_no_candidates(start_held, model, drafted):
    redraft(app := start_held(), model, "Text: “Hello”", candidates=(), doubts=())
    app.hear("Draft: Text: “Hello”")
    app.type("!")
    redraft(app, model, "Text: “Hello”", candidates=())
    app.hear("^Your text is kept.$")


def test_a_listener_hears_the_doubts_and_copies_only_the_description(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+L")
    model.finish_with(BUS)
    app.hear("number 42. Unsure: 42.$")
    app.press("C")
    assert (QApplication.clipboard().text(), underlined(app.listening.description)) == (BUS, ["42"])


def test_one_key_reads_the_real_text_in_both_modes(start, workspace, tmp_path):
    drawings.text("Closed on Monday").save(path := tmp_path / "notice.png")
    workspace.texts.set_alt_text(workspace.pictures.add([path])[0].id, "Our hours.", typed=True)
    app = start(model=True)
    app.press("Ctrl+T")
    app.hear("^Text in the picture.*: Closed on Monday$")
    assert (app.focus, app.focus.text()) == (app.editor.alt_text, "Our hours.")
    app.press("Ctrl+L", "T")
    app.hear("^Text in the picture.*: Closed on Monday$")
    app.press("C")
    assert QApplication.clipboard().text() == "Closed on Monday"


def test_the_text_is_stored_with_the_draft_and_never_shown_for_another_picture(start_held, model, drafted):
    redraft(app := start_held(), model, "A balloon.", seen_text=("UP", "AWAY"))
    app.close()
    app = start_held()
    app.press("Ctrl+T")
    app.hear("UP AWAY$")
    assert (app.writing.seen_text.isVisible(), model.is_asked) == (True, False)
    app.press("Ctrl+PgDown")
    assert not app.writing.seen_text.isVisible()
    app.press("Ctrl+T")
    app.hear("No text was found")


def test_people_are_neutral_until_the_setting_says_otherwise(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+R")
    assert model.asked["people"] == "neutral"
    model.finish()
    app.press("Ctrl+,")
    dialog = app.dialog()
    dialog.people.setFocus()
    app.press("Down")
    dialog.accept()
    app.activate(app.window)
    app.press("Ctrl+R")
    assert model.asked["people"] == "as-seen"


def test_a_mention_belongs_to_its_picture_and_reaches_the_real_draft(start, pictures, workspace):
    app = start(model=True)
    app.drop(files(*pictures[:2]))
    app.hear("^Draft: ")
    app.press("Alt+I")
    app.type("Zephyr 7")
    app.press("Return")
    assert "Zephyr 7" in app.hear_draft()
    assert "7" not in underlined(app.editor.alt_text)
    app.press("Ctrl+PgDown")
    assert app.writing.mention.text() == ""
    assert [entry.mention for entry in workspace.pictures.entries()] == ["Zephyr 7", ""]


def test_no_width_cuts_off_a_candidates_last_line(start_held, model, drafted):
    """That is where its doubts are. With spacing between rows, Qt lays them out for one width and draws for another."""
    redraft(app := start_held(), model, *[SPEAKER] * 9)
    rows, line = app.writing.candidates, app.window.fontMetrics().height()
    for width in range(200, 400):
        rows.setFixedWidth(width)
        rows.doItemsLayout()
        first, second = (rows.visualItemRect(rows.item(row)) for row in (0, 1))
        assert second.top() - first.bottom() < line, width
