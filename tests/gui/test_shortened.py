"""A draft that is shorter than was asked says so, and is a description all the same."""

from types import SimpleNamespace

from PySide6.QtWidgets import QApplication

from altsmith.engine.notices import SHORTENED
from altsmith.engine.results import Candidate, Description
from altsmith.style import Style
from altsmith.workspace import model_jobs
from gui.test_trust import BUS, redraft


def test_a_writer_sees_and_hears_it_with_that_draft_only(start_held, model, drafted, monkeypatch):
    candidates = tuple(Candidate(text, "forward", 0.5, 0.5) for text in ("A balloon aloft.", "A balloon over fields."))
    found = Description(1, 1, Style(), candidates, 0.0, notice="shortened", seen_text=("UP",))
    monkeypatch.setattr(
        model_jobs, "_captioner", lambda _: SimpleNamespace(describe=lambda *_, **__: found, device=None)
    )
    app = start_held()
    app.press("Ctrl+R")
    model.run(model_jobs.describe)
    app.hear(f"^Draft: A balloon aloft. {SHORTENED}$")
    app.close()
    app = start_held()
    assert (app.editor.notice.text(), app.editor.alt_text.text()) == (SHORTENED, "A balloon aloft.")
    app.press("Ctrl+T")
    app.hear("UP$")
    app.press("Ctrl+PgDown", "Ctrl+PgUp")
    app.hear(SHORTENED)
    app.press("Ctrl+2")
    app.hear("^Using: A balloon over fields.$")
    assert not app.editor.notice.isVisible()
    app.press("Ctrl+1")
    app.hear(f"^Using: A balloon aloft. {SHORTENED}$")
    redraft(app, model, "A balloon aloft.")
    assert not app.editor.notice.isVisible()


def test_it_is_said_of_a_candidate_and_a_long_description_and_not_of_the_users_text(start_held, model, drafted):
    app = start_held()
    app.type(" Mine.")
    redraft(app, model, BUS, is_shortened=True)
    app.hear(f"^Your text is kept. Best candidate: {BUS} Unsure: 42. {SHORTENED}$")
    assert not app.editor.notice.isVisible()
    app.press("Ctrl+Shift+R")
    model.finish_with("A red balloon.", is_shortened=True)
    app.hear(f"^Long description, to be checked: A red balloon. {SHORTENED}$")
    assert app.library.front.long_description == "A red balloon."


def test_longer_says_so_and_does_not_repeat(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+L")
    model.finish_with("A balloon.")
    app.press("L")
    model.finish_with("A red balloon.", is_shortened=True)
    app.hear(f"^A red balloon. {SHORTENED}$")
    app.press("L")
    model.finish_with("A red balloon.", is_shortened=True)
    app.hear(f"^The description is the same. {SHORTENED}$")
    app.press("R", "C")
    app.hear(f"^A red balloon. {SHORTENED}$")
    assert QApplication.clipboard().text() == "A red balloon."
