"""The question box of both modes. An answer is only ever given for the picture that was asked about."""

import shutil

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from altsmith.engine.results import Answer, Doubt
from altsmith.errors import InferenceError
from altsmith.gui.describer import ModelState
from altsmith.workspace import file_jobs, model_jobs
from gui.driver import files
from gui.test_documents import give_text
from gui.test_trust import underlined

SCARF = Doubt("red scarf", "this may not be there")


def ask(app, question="Is it day?"):
    app.press("Alt+Q")
    app.type(question)
    app.press("Return")


def is_answered(app):
    shown = app.writing.question.answer.isVisible() or "Answer" in app.listening.description.text()
    return shown or any(said.startswith("Answer") for said in app.services.announcer.history)


@pytest.fixture(params=["writing", "listening"])
def either(request, start_held, model, drafted):
    app = start_held()
    if request.param == "listening":
        app.press("Ctrl+L")
        model.finish()
    return app


def test_a_writer_hears_rereads_and_copies_the_answer(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+Shift+A")
    app.hear("no answer to copy")
    ask(app, " Is  that a <b>red scarf</b> {text}? ")
    assert (model.asked["source"], app.window.status.model.text()) == (drafted[0], "Answering…")
    model.answer("A red scarf & <i>hat</i>.", SCARF)
    said = app.hear("^Answer: A red scarf & <i>hat</i>. Unsure: red scarf.$")[0]
    app.press("Tab")
    assert app.focus.text() == f"Question: Is that a <b>red scarf</b> {{text}}?\n{said}"
    assert underlined(app.focus) == ["red scarf"]
    [mark] = app.focus.extraSelections()
    assert mark.cursor.blockNumber() == 1
    app.press("Ctrl+Shift+A")
    assert QApplication.clipboard().text() == "A red scarf & <i>hat</i>."
    assert app.library.front.alt_text == "A balloon."
    app.press("Ctrl+PgDown", "Ctrl+Shift+A")
    app.hear("no answer to copy")
    assert (app.focus, app.writing.question.answer.isVisible()) == (app.writing.question.box, False)
    app.press("Esc")
    assert app.focus is app.editor.alt_text


def test_a_listener_asks_with_one_key_and_the_other_keys_work_on_the_answer(start_held, model, drafted):
    app = start_held()
    app.press("Ctrl+L", "Q")
    app.type("scarf colour, please")  # each of these letters is a command elsewhere
    app.press("Return", "R")
    app.hear("no answer yet")
    model.answer("A red scarf.", SCARF)
    app.hear("^Answer: A red scarf. Unsure: red scarf.$")
    assert not model.is_asked, "the description would take the answer's place"
    app.press("R", "C")
    app.hear("^Question: scarf colour, please. Answer: A red scarf. Unsure: red scarf.$")
    assert (QApplication.clipboard().text(), underlined(app.focus)) == ("A red scarf.", ["red scarf"])
    app.press("Q", "Esc", "A")
    model.finish()
    app.hear("^balloon in 4.$")


def test_a_doubt_of_the_whole_answer_gives_its_reason(either, model):
    ask(either)
    model.answer("It is day.", Doubt("It is day", "the sky is not shown"))
    either.hear("^Answer: It is day. Unsure: the sky is not shown.$")


def test_the_authors_text_does_not_cut_in(start_held, model, chores, drafted):
    give_text(drafted[0], "The photographer's.")
    app = start_held()
    app.press("Ctrl+L")
    ask(app)
    model.answer("Yes.")
    while chores.held(file_jobs.reread):
        chores.run(file_jobs.reread)
    app.wait(app.listening.description.text)
    assert app.listening.description.text().endswith("Answer: Yes.")


def test_a_newer_question_replaces_the_last_and_the_same_one_is_one_job(either, model):
    ask(either)
    first = model.held(model_jobs.ask)
    either.press("Alt+Q", "Return")
    assert model.held(model_jobs.ask) == first
    ask(either, "Is it night?")
    assert model.asked["question"] == "Is it night?"


@pytest.mark.parametrize(
    "keys",
    [
        *(["Ctrl+PgDown"], ["Ctrl+W"], ["Ctrl+R"], ["Ctrl+Shift+R"], ["Alt+V", "PgUp"], ["Ctrl+L"]),
        *(["Ctrl+L", key] for key in ("N", "L", "T", "A", "Ctrl+V", "Ctrl+L")),
    ],
    ids=" ".join,
)
def test_an_answer_already_on_its_way_is_dropped_by_a_move_or_a_newer_request(start_held, model, drafted, keys):
    app = start_held()
    if keys[0] == "Ctrl+L" and keys[1:]:
        app.press(keys[0])
        keys = keys[1:]
    ask(app)
    model.send(model_jobs.ask, model_jobs.Reply("Is it day?", Answer("Yes."), app.library.front.fingerprint))
    app.press(*keys)
    QApplication.processEvents()
    assert (is_answered(app), app.services.describer.question) == (False, None)


def test_an_unspoken_answer_is_not_spoken_over_the_next_picture(either, model):
    ask(either)
    model.answer("Yes.")
    either.press("N" if either.commands.listening_mode.isChecked() else "Ctrl+PgDown")
    either.hear("house.png")
    assert not any("Answer" in speech for speech in either.spoken)


def test_an_answer_goes_with_its_file_and_a_new_file_is_shown_before_its_answer(start_held, model, chores, drafted):
    app = start_held()
    ask(app)
    model.answer("Yes.")
    shutil.copy(drafted[1], drafted[0])
    app.writing.follower.check_front()
    while chores.held(file_jobs.reread):
        chores.run(file_jobs.reread)
    assert not app.writing.question.answer.isVisible()
    changed = []
    app.library.file_changed.connect(changed.append)
    shutil.copy(drafted[2], drafted[0])
    ask(app)
    model.answer("No.")
    app.hear("^Answer: No.$")
    assert (changed, app.writing.question.answer.isVisible()) == ([1], True)


def test_a_question_goes_ahead_of_a_batch_which_then_carries_on(start_held, model, pictures, workspace):
    workspace.pictures.add(pictures)
    app = start_held()
    app.press("Ctrl+B")
    ask(app)
    app.wait(lambda: app.services.describer.order is not None)
    model.answer("Yes.")
    app.hear("^Answer: Yes.$")
    for _ in pictures:
        app.wait(lambda: model.is_asked)
        model.finish()
    app.hear("^Finished: 3 pictures")


def test_a_bad_question_or_a_failure_is_explained(either, model):
    for question, reason in (" ?", "empty"), ("a" * 301, "at most 300 characters"):
        ask(either, question)
        either.hear(f"^Error: .*{reason}")
        assert (model.is_asked, either.focus.text()) == (False, question)
    ask(either)
    model.fail(model_jobs.ask, InferenceError("the model stopped"))
    either.hear("^Error: the model stopped")
    assert either.services.describer.is_idle


@pytest.mark.parametrize("mode", [[], ["Ctrl+L"]], ids=["writing", "listening"])
def test_with_no_picture_or_no_model_it_says_so(start, pictures, mode):
    app = start()
    app.press(*mode)
    ask(app)
    app.hear("No picture is open|Open a picture")
    app.drop(files(pictures[0]))
    app.hear("balloon.png")
    ask(app)
    app.hear("not installed")
    assert app.services.describer.question is None


def test_a_question_waits_for_the_model_to_load(either, model):
    either.services.describer.load()
    ask(either)
    assert either.services.announcer.history[-1] == "Loading the model."
    either.wait(lambda: either.services.describer.state is ModelState.READY)
    model.answer("Yes.")
    either.hear("^Answer: Yes.$")


def test_the_real_model_answers_about_a_document_and_a_pasted_picture(start, page, pictures):
    app = start(model=True)
    app.drop(files(page))
    app.hear("page.html, line 3")
    app.press("Ctrl+PgDown", "Ctrl+PgDown", "Ctrl+PgDown")
    ask(app)
    app.hear("^Not opened")
    app.press("Ctrl+PgUp")
    ask(app, "What kind of building is this?")
    assert "lighthouse" in app.hear("^Answer: .*")[0].lower()

    app.press("Ctrl+L", "Q")
    QApplication.clipboard().setImage(QImage(pictures[1]))
    app.press("Ctrl+V")
    app.hear("^Pasted")
    assert app.focus is app.listening.description
    ask(app, "What is this?")
    assert "house" in app.hear("^Answer: .*")[0].lower()
