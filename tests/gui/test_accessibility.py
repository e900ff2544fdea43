import re
import subprocess
import sys
import xml.etree.ElementTree as ElementTree
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QLocale, QPoint, QRect, Qt, QTranslator
from PySide6.QtGui import QAccessible, QColor, QFont, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QWidget,
)

import altsmith.gui
from altsmith.gui import wording
from altsmith.gui.commands import key_of, name_of
from altsmith.paths import RESOURCES
from gui.driver import files

Role = QAccessible.Role
CONTROL_ROLES = {
    *(Role.Button, Role.ButtonMenu, Role.CheckBox, Role.ComboBox, Role.EditableText, Role.Graphic, Role.List),
    *(Role.ListItem, Role.ProgressBar, Role.Slider, Role.SpinBox),
}
CONTROLS = QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit
SCREENS = ["writing", "document", "listening", "setup", "settings", "edit_limits", "keys", "messages", "about"]


def show(app, screen):
    """Gives the window that holds the screen."""
    app.styling.more.toggle.setChecked(True)
    if screen in ("listening", "setup"):
        (app.commands.listening_mode if screen == "listening" else app.commands.install).trigger()
    elif screen == "document":
        app.drop(files(app.library.front.path.with_name("page.html")))
        app.hear("page.html, line 3")
        app.writing.seen_text.tell(["Words on a sign"])
        app.writing.question.answer.show()
        assert app.editor.surroundings.isVisible()
    elif screen != "writing":
        getattr(app.commands, screen).trigger()
        return app.dialog()
    return app.window


def name_in_tree(node):
    labels = [other.text(QAccessible.Text.Name) for other, _ in node.relations(QAccessible.RelationFlag.Label)]
    # On Linux a combo box gives its value as its name.
    return "".join(labels) or ("" if node.role() == Role.ComboBox else node.text(QAccessible.Text.Name))


def controls_in_tree(node):
    if not node.state().invisible:
        if node.role() in CONTROL_ROLES or (node.role() == Role.StaticText and node.state().focusable):
            yield node
        for place in range(node.childCount()):
            yield from controls_in_tree(node.child(place))


def nameless(window):
    controls = list(controls_in_tree(QAccessible.queryAccessibleInterface(window)))
    assert controls
    return [(node.role(), node.object()) for node in controls if not name_in_tree(node).strip()]


def tab_round(app, key="Tab"):
    stops = [app.focus]
    while app.press(key) or app.focus is not stops[0]:
        assert app.focus not in stops, f"the focus is trapped at {app.focus}"
        stops.append(app.focus)
    return stops


def widgets_to_reach(window):
    return {
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, CONTROLS) and widget.isVisible() and widget.isEnabled() and widget.window() is window
        if not isinstance(widget, QScrollBar) and not isinstance(widget.parent(), QAbstractSpinBox)
    }


@pytest.mark.parametrize("screen", SCREENS)
def test_every_control_has_a_name_and_a_place_in_the_tab_order(start, drafted, page, screen):
    app = start()
    window = show(app, screen)
    assert nameless(window) == []
    stops = tab_round(app)
    assert set(stops) >= widgets_to_reach(window)
    assert tab_round(app, "Shift+Backtab") == stops[:1] + stops[:0:-1]


@pytest.mark.parametrize("kind", [QLineEdit, QComboBox])
def test_the_walk_finds_a_nameless_control(start, kind):
    app = start()
    app.editor.layout().addWidget(stray := kind())
    stray.show()
    assert [widget for _, widget in nameless(app.window)] == [stray]


def test_every_control_has_a_key_or_a_command(start, drafted):
    app = start()
    reached = set()
    for command in (getattr(app.commands, name) for name in dir(app.commands) if name.startswith("go_")):
        if command.isVisible():
            app.press(key_of(command))
            reached.add(app.focus)
    more, keys = app.styling.more, {key_of(each) for _, commands in app.commands.shown() for each in commands}
    others = widgets_to_reach(app.window) - reached - {more.toggle}
    assert all(isinstance(widget, QAbstractButton) and widget.toolTip() in keys - {""} for widget in others)


@pytest.mark.parametrize("screen", ["writing", "listening", "setup"])
def test_no_key_means_two_things_and_f1_lists_every_command(start, screen):
    app = start()
    show(app, screen)
    commands = [command for _, listed in app.commands.shown() for command in listed]
    keys = [key for command in commands for key in command.shortcuts()]
    # A hidden menu keeps its Alt key.
    titled = [menu.title() for menu in app.commands.menus]
    titled += [button.text() for button in app.window.findChildren(QAbstractButton) if button.isVisible()]
    keys += [QKeySequence.mnemonic(text) for text in titled if "&" in text]
    assert [key for key, uses in Counter(key.toString() for key in keys).items() if uses > 1] == []
    for menu in app.commands.menus:
        letters = [QKeySequence.mnemonic(each.text()).toString() for each in menu.actions() if each.text()]
        assert all(letters)
        assert len(set(letters)) == len(letters), menu.title()

    app.press("F1")
    app.dialog()
    assert all(f"{name_of(command)}\t{key_of(command)}" in app.focus.text() for command in commands)
    others = {"writing": ["remove the picture\tDel", "use it\tEnter"], "setup": ["Download\tAlt+D", "Not Now\tAlt+W"]}
    assert all(line in app.focus.text() for line in others.get(screen, []))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems get Qt's announcement event")
def test_an_announcement_is_carried_by_the_focus_without_moving_it(start, drafted, monkeypatch):
    app = start()
    editor, carried = app.editor.alt_text, []
    describe = editor.setAccessibleDescription
    monkeypatch.setattr(editor, "setAccessibleDescription", lambda text: (carried.append(text), describe(text)))
    for _ in range(2):
        app.press("Ctrl+Shift+C")
        app.hear("Copied")
    assert (carried, editor.accessibleDescription(), app.focus) == (["Copied.", "", "Copied.", ""], "", editor)
    app.press("Alt+L")
    app.writing.rows.dataChanged.connect(
        lambda row, *_: carried.append(row.data(Qt.ItemDataRole.AccessibleDescriptionRole))
    )
    app.press("Ctrl+Shift+H")
    app.wait(lambda: "Copied as HTML." in carried)


def test_no_label_reads_markup(start, drafted):
    app = start()
    ours = [label for label in app.window.findChildren(QLabel) if label.textFormat() != Qt.TextFormat.PlainText]
    assert [label.text() for label in ours] == ["Nouns", "Character cap"]  # Qt's own, with fixed text


@pytest.mark.parametrize("screen", ["writing", "document", "listening", "setup", "settings"])
def test_at_double_text_size_on_a_small_screen_the_focus_is_always_in_view(start, drafted, page, request, screen):
    normal = QApplication.font()
    request.addfinalizer(lambda: QApplication.setFont(normal))
    QApplication.setFont(QFont(normal.family(), 2 * normal.pointSize()))
    app = start()
    window = show(app, screen)
    window.resize(1366, 700)
    QApplication.processEvents()
    assert (window.width(), window.height()) == (1366, 700)
    for _ in tab_round(app):
        app.press("Tab")
        assert app.focus.visibleRegion().boundingRect() == QRect(QPoint(), app.focus.size()), app.focus
    assert not any(pane.horizontalScrollBar().isVisible() for pane in window.findChildren(QScrollArea))


def test_on_a_black_palette_the_controls_still_have_outlines(start, drafted, request):
    app, normal = start(), QApplication.palette()
    request.addfinalizer(lambda: QApplication.setPalette(normal))
    QApplication.setPalette(QPalette(Qt.GlobalColor.black))
    app.wait(app.window.styleSheet)
    for control in app.editor.long_description, app.styling.preset, app.writing.pictures.open:
        assert control.grab().toImage().pixelColor(0, control.height() // 2).lightness() > 200, control


def test_on_a_dark_grey_palette_the_empty_tick_box_shows(start_held, drafted, request):
    app, normal = start_held(), QApplication.palette()
    request.addfinalizer(lambda: QApplication.setPalette(normal))
    QApplication.setPalette(QPalette(QColor("#353535")))
    app.wait(app.window.styleSheet)
    box = app.editor.decorative.grab().toImage()
    assert max(box.pixelColor(x, box.height() // 2).lightness() for x in range(4)) > 200


def test_the_window_does_not_load_the_slow_libraries():
    script = "import sys, altsmith.gui.session; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"onnxruntime", "numpy", "PIL", "textblob", "keyring"} & set(loaded)


def test_the_strings_are_ready_for_translation(start, drafted, tmp_path, application, request):
    """Every extracted string is given a mark, and then nothing unmarked may be on the screen."""
    tools, source = Path(sys.executable).parent, tmp_path / "altsmith_de.ts"
    extract = [tools / "pyside6-lupdate", "-extensions", "py", Path(altsmith.gui.__file__).parent, "-ts", source]
    subprocess.run(extract, check=True, capture_output=True)
    document, english = ElementTree.parse(source), QTranslator()
    assert english.load(QLocale("en"), "altsmith", "_", str(RESOURCES / "translations"))
    for context in document.iter("context"):
        for message in context.iter("message"):
            text, translation = message.findtext("source"), message.find("translation")
            if message.get("numerus"):
                plural = english.translate(context.findtext("name"), text, None, 2)
                assert plural == text.replace("(s)", "s"), "update the English plurals: see docs/contributing.md"
            for form in list(translation) or [translation]:
                form.text = f"¶{text}"
    document.write(source, encoding="utf-8")
    subprocess.run([tools / "pyside6-lrelease", source], check=True, capture_output=True)
    marking = QTranslator()
    assert marking.load(str(source.with_suffix(".qm")))
    application.installTranslator(marking)
    request.addfinalizer(lambda: application.removeTranslator(marking))

    app = start()
    shown = [action.text() for menu in app.commands.menus for action in menu.actions()]
    shown += [each.text() for kind in (QLabel, QAbstractButton) for each in app.window.findChildren(kind)]
    shown += [widget.accessibleName() for widget in app.window.findChildren(QWidget)]
    assert {text for text in shown if re.search("[a-z]", text) and "¶" not in text} == {"balloon.png"}


def test_counts_use_the_right_plural(application):
    assert wording.counts("A", None) == "1 word, 1 character"
    assert [wording.time_left(seconds) for seconds in (2, 60, 7200)] == [
        "about 5 seconds left",
        "about 1 minute left",
        "about 2 hours left",
    ]
