import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from altsmith.gui.writing.style_pane import captions_in
from altsmith.style import Style
from altsmith.workspace.presets import BUILT_IN, read_presets

EXAMPLES = ["Weathered cormorants roost on a basalt ledge.", "A man is walking with a dog in the park near a lake."]


def style_of(app):
    return app.services.workspace.settings.current.style


def test_sliders_show_and_speak_their_values_in_words(start):
    app = start()
    app.press("Alt+V", "PgUp", "Right")
    assert (app.focus.accessibleName(), app.styling.verbosity.words.text()) == (
        "Verbosity, about 16 words",
        "about 16 words",
    )
    app.press("Tab", "End")
    assert app.focus.accessibleName() == "Detail, very rich"
    app.press("Tab", "Home")
    assert app.focus.accessibleName() == "Vocabulary, plain"
    assert style_of(app) == Style(words=16, detail=1, vocabulary=0)


def test_more_holds_tense_nouns_and_the_platform_caps(start, drafted):
    app = start()
    more = app.styling.more
    assert not more.tense.isVisible()
    app.press("Alt+M", "Down", "Down", "Tab", "Up", "Up", "Up", "Tab")
    app.type("Mastodon")
    assert style_of(app) == Style(words=5, tense="be", nouns=2, max_chars=1500)
    app.press("Tab", "Ctrl+A")
    app.type("10")
    app.press("Alt+A")
    app.type("!")
    assert app.editor.counts.text() == "2 words, 11 characters, 1 over the cap"
    assert more.toggle.accessibleName() == "More, at most 10 characters; 2 nouns; With “is”"


def test_platform_limits_are_editable(start):
    app = start()
    app.commands.edit_limits.trigger()
    dialog = app.dialog()
    app.type('"Our site" = ')
    dialog.accept()
    app.hear("Error: platform-limits.toml")
    app.type("140")
    dialog.accept()
    assert app.styling.more.platform.findText("Our site (140)") > 0


def test_examples_move_the_sliders_and_the_text_is_compared(start, drafted):
    app = start()
    QApplication.clipboard().setText("\n".join(EXAMPLES))
    app.press("Alt+X", "Ctrl+V")
    app.hear("Matched 2 examples: about 10 words")
    expected = Style.like(*EXAMPLES)
    assert style_of(app) == expected
    assert app.styling.vocabulary.slider.value() == round(100 * expected.vocabulary)
    app.wait(lambda: "Words: asked 10, got 2." in app.styling.achieved.text())
    app.press("Alt+V", "PgUp")
    assert style_of(app) == replace(expected, words=20, nouns=2 * expected.nouns)


def test_two_first_measurements_at_once_are_both_right():
    script = f"""
import sys, textblob.en
from concurrent.futures import ThreadPoolExecutor
from altsmith.workspace.other_jobs import measure_style
sys.setswitchinterval(1e-4)
print(list(ThreadPoolExecutor().map(lambda text: measure_style(None, captions=[text], model=None), {EXAMPLES})))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == str([Style.like(example) for example in EXAMPLES])


@pytest.mark.parametrize(
    ("text", "captions"),
    [("One.\nTwo.\n---", ["One.", "Two."]), ("One\nwrapped.\n \nTwo.", ["One wrapped.", "Two."]), ("12\n", [])],
)
def test_examples_are_split_by_line_or_paragraph(text, captions):
    assert captions_in(text) == captions


def test_the_built_in_presets(start):
    app = start()
    assert app.styling.preset.currentText() == "Custom"
    app.press("Alt+R", "Home")
    for name, style in zip(
        ["Short web alt text", "Social post", "Plain language", "Long description"], BUILT_IN.values(), strict=True
    ):
        assert (app.focus.currentText(), style_of(app)) == (name, style)
        assert app.styling.verbosity.slider.value() == style.words
        app.press("Down")


def test_a_preset_is_saved_exported_deleted_and_imported(start, tmp_path):
    app, file = start(), tmp_path / "team.json"
    app.answer(lambda: app.press("Ctrl+Shift+S"), lambda _: (app.type("House <b>style"), app.press("Return")))
    assert app.styling.preset.currentText() == "House <b>style"
    app.choose_file(app.commands.export_presets.trigger, file)
    assert read_presets(file) == {"House <b>style": Style(words=5)}
    app.answer(app.commands.delete_preset.trigger, lambda _: app.press("Alt+D"))
    assert app.services.workspace.presets.all() == {}
    app.press("Alt+V", "PgUp")
    app.choose_file(app.commands.import_presets.trigger, file)
    app.hear("Imported 1 preset")
    assert (app.styling.preset.currentText(), style_of(app)) == ("House <b>style", Style(words=5))
    file.write_text("{}")
    app.choose_file(app.commands.import_presets.trigger, file)
    app.hear("Error: .*not a file of Altsmith presets")


def test_a_stored_noun_count_follows_small_steps_of_verbosity(start_held, workspace):
    workspace.settings.save(replace(workspace.settings.current, style=Style(words=9, nouns=3)))
    app = start_held()
    app.press("Alt+V", *["Right"] * 9)
    assert style_of(app) == Style(words=18, nouns=6)
