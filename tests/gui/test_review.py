import csv
import json

from PySide6.QtWidgets import QApplication


def test_a_review_from_the_keyboard(start, drafted, workspace):
    app = start()
    app.type(" Striped.")
    assert app.editor.counts.text() == "3 words, 19 characters"
    assert workspace.pictures.entry(1).alt_text == "A balloon. Striped."  # with no save
    app.press("Ctrl+Return")
    app.hear("2 of 3, house.png, Draft: A house.")
    app.press("Ctrl+D")
    assert app.editor.decorative.isChecked()
    app.press("Ctrl+Return", "Ctrl+2", "Alt+O")
    app.type("Three red bands.")
    app.press("Ctrl+Return")
    app.hear("last one to review")
    app.wait(lambda: app.writing.pictures.tally.text() == "3 of 3 done, 2 to save")
    app.close()

    app = start()
    assert app.states == ["approved", "decorative", "approved"]
    assert app.editor.alt_text.text() == "Another lighthouse here."
    assert app.editor.long_description.text() == "Three red bands."


def test_candidates_show_direction_and_score_and_their_use_can_be_undone(start, drafted):
    app = start()
    app.type("!")
    app.press("Alt+C", "Down")
    assert app.focus.currentItem().text() == "2. Another balloon here. (backward, score 0.30)"
    assert app.library.front.alt_text == "A balloon.!"
    app.press("Return")
    assert app.editor.alt_text.text() == app.library.front.alt_text == "Another balloon here."
    app.press("Ctrl+Z")
    assert app.library.front.alt_text == "A balloon.!"
    app.press("Ctrl+Y", "Ctrl+3")
    app.hear("no candidate 3")
    assert app.library.front.alt_text == "Another balloon here."


def test_undo_never_brings_in_another_pictures_text(start, drafted):
    app = start()
    app.type("!")
    app.press("Ctrl+PgDown", "Ctrl+Z")
    assert app.library.front.alt_text == "A house."


def test_approval_needs_text_and_is_withdrawn_by_an_edit(start, drafted):
    app = start()
    app.press("Ctrl+Shift+Return", "Ctrl+PgDown", "Ctrl+PgUp")
    assert app.states[0] == "approved"
    app.press("Ctrl+A", "Del", "Ctrl+Return")
    app.hear("no alt text to approve")
    assert app.states[0] == "missing"


def test_next_without_alt_text_and_the_filter(start, drafted, workspace):
    workspace.texts.set_alt_text(3, "", typed=False)
    app = start()
    app.press("Ctrl+N")
    app.hear("3 of 3, lighthouse.png, No alt text")
    app.press("Ctrl+N")
    app.hear("No other picture")
    app.press("Ctrl+Shift+F", "Down")
    app.hear("1 picture shown")
    app.press("Alt+A")
    app.type("Mine")
    assert app.writing.rows.shown == [3]  # it does not vanish while being written
    app.press("Ctrl+Shift+N")
    app.hear("The filter hides 2 pictures")


def test_copy_as_text_html_and_markdown(start, drafted):
    app = start()
    app.press("Ctrl+A")
    app.type('"Tea & cake" [4]')
    for key, expected in [
        ("Ctrl+Shift+C", '"Tea & cake" [4]'),
        ("Ctrl+Shift+H", '<img src="balloon.png" alt="&quot;Tea &amp; cake&quot; [4]">'),
        ("Ctrl+Shift+M", r'!["Tea \& cake" \[4\]](balloon.png)'),
    ]:
        app.press(key)
        assert QApplication.clipboard().text() == expected


def test_the_list_exports_as_csv_and_json(start, drafted, tmp_path):
    app = start()
    app.press("Ctrl+Return")
    app.choose_file(lambda: app.press("Ctrl+E"), tmp_path / "list")
    app.hear(r"Exported 3 pictures to list\.csv")
    app.choose_file(lambda: app.press("Ctrl+Shift+E"), tmp_path / "list.json")
    app.hear(r"Exported 3 pictures to list\.json")
    rows = list(csv.DictReader((tmp_path / "list.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows == json.loads((tmp_path / "list.json").read_bytes())["pictures"]
    assert rows[0] == {
        "file": str(drafted[0]),
        "state": "approved",
        "alt_text": "A balloon.",
        "long_description": "",
        "where": "",
    }


def test_with_nothing_open_every_command_explains_itself(start):
    app = start()
    for key in "Ctrl+Return", "Ctrl+D", "Ctrl+R", "Ctrl+Shift+R", "Ctrl+1", "Ctrl+N", "Ctrl+Shift+C", "Ctrl+I":
        app.press(key)
        app.hear("No picture is open")
    assert not app.commands.decorative.isChecked()
