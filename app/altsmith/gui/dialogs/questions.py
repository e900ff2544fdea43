"""Short questions and notices."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from altsmith.workspace.files import printable


def confirm(parent: QWidget | None, question: str, go_ahead: str) -> bool:
    box = _box(parent, QMessageBox.Icon.Question, question)
    yes = box.addButton(go_ahead, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is yes


def refuse(reason: str) -> None:
    _box(None, QMessageBox.Icon.Critical, reason).exec()


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kinds: str) -> Path | None:
    """The dialog adds a missing suffix itself, so that its warning about replacing a file is about the right one."""
    dialog = QFileDialog(parent, title, printable(suggested), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    is_accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if is_accepted else None


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Altsmith", printable(text), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
