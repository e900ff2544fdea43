"""The Help menu's dialogs. Each is text with a caret, which every screen reader can read by line, word or letter."""

from importlib.metadata import version

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QWidget

from altsmith.engine import base_files
from altsmith.gui.announcer import Announcer
from altsmith.gui.commands import Commands, key_of, name_of
from altsmith.gui.describer import Describer
from altsmith.gui.dialogs.base import Dialog
from altsmith.gui.widgets.text import TextBox
from altsmith.paths import home
from altsmith.workspace.files import printable


def show_keys(commands: Commands, parent: QWidget) -> None:
    sections = [QCoreApplication.translate("help", "Tab and Shift+Tab move between controls. Alt opens the menus.")]
    menu_only = QCoreApplication.translate("help", "in the menu")
    for menu, actions in commands.shown():
        title = QCoreApplication.translate("help", "{name} menu").format(name=name_of(menu.menuAction()))
        sections.append("\n".join([title, *(f"    {name_of(each)}\t{key_of(each) or menu_only}" for each in actions)]))
    if others := _other_keys(commands, parent):
        sections.append("\n".join([QCoreApplication.translate("help", "Other keys"), *others]))
    text = "\n\n".join(sections)
    box = _show(parent, QCoreApplication.translate("help", "Keys and Commands"), text, (34, 40))
    names = [line.partition("\t")[0] for line in text.splitlines() if "\t" in line]
    box.setTabStopDistance(max(box.fontMetrics().horizontalAdvance(f"{name}    ") for name in names))


def _other_keys(commands: Commands, window: QWidget) -> list[str]:
    """Those that belong to a control, and so are in no menu."""
    keys = {
        button.text().replace("&", "").removesuffix("…"): button.shortcut()
        for button in window.findChildren(QAbstractButton)
        if button.isVisible() and not button.shortcut().isEmpty()
    }
    if commands.for_writing.isVisible():
        keys |= {
            QCoreApplication.translate("help", "In the list: remove the picture"): QKeySequence("Del"),
            QCoreApplication.translate("help", "In the list: go to its alt text"): QKeySequence("Enter"),
            QCoreApplication.translate("help", "On a candidate: use it"): QKeySequence("Enter"),
        }
    if commands.for_writing.isVisible() or commands.for_listening.isVisible():
        keys |= {
            QCoreApplication.translate("help", "In the question box: ask"): QKeySequence("Enter"),
            QCoreApplication.translate("help", "In the question box: leave it"): QKeySequence("Esc"),
        }
    return [f"    {name}\t{key.toString(QKeySequence.SequenceFormat.NativeText)}" for name, key in keys.items()]


def show_messages(announcer: Announcer, parent: QWidget) -> None:
    text = "\n".join(reversed(announcer.history)) or QCoreApplication.translate("help", "No messages yet.")
    _show(parent, QCoreApplication.translate("help", "Recent Messages, Newest First"), text, (44, 26))


def show_about(describer: Describer, parent: QWidget) -> None:
    text = QCoreApplication.translate(
        "help",
        "Altsmith {version} writes alt text on this computer. It can be wrong: check what matters.\n\n"
        "Base model: {model} ({licence})\nRunning on: {device}\nYour work is kept in: {home}",
    ).format(
        version=version("altsmith"),
        model=base_files.NAME,
        licence=base_files.LICENCE,
        device=describer.device or QCoreApplication.translate("help", "not loaded"),
        home=printable(home()),
    )
    _show(parent, QCoreApplication.translate("help", "About Altsmith"), text, (36, 14))


def _show(parent: QWidget, title: str, text: str, lines: tuple[int, int]) -> TextBox:
    box = TextBox(title, lines=4, read_only=True)
    box.show_text(text)
    Dialog(parent, title, box, saves=False, lines=lines).open()
    return box
