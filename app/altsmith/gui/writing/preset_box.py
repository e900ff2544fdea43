"""Choosing, saving and sharing named styles."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QFileDialog, QInputDialog

from altsmith.gui import wording
from altsmith.gui.dialogs.questions import ask_where_to_save, confirm
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import Choice
from altsmith.gui.writing.style_state import StyleState
from altsmith.style import Style
from altsmith.workspace.errors import WorkspaceError
from altsmith.workspace.presets import BUILT_IN, read_presets, write_presets


class PresetBox(Choice):
    """Its rows are the built-in presets, the user's own, and "Custom" while the style is none of them."""

    def __init__(self, services: Services, state: StyleState) -> None:
        super().__init__(QCoreApplication.translate("PresetBox", "Preset"))
        self._store, self._announcer, self._state = services.workspace.presets, services.announcer, state
        self._styles: list[Style] = []
        commands = services.commands
        commands.go_preset.triggered.connect(lambda: self.setFocus())
        commands.save_preset.triggered.connect(self._save)
        commands.delete_preset.triggered.connect(self._delete)
        commands.import_presets.triggered.connect(self._import)
        commands.export_preset.triggered.connect(lambda: self._export({self.currentText(): state.style}))
        commands.export_presets.triggered.connect(lambda: self._export(self._store.all()))
        self.activated.connect(self._on_chosen)
        state.changed.connect(self._follow_style)
        self._refill()

    def _refill(self, chosen: str | None = None) -> None:
        names = {
            "web": self.tr("Short web alt text"),
            "social": self.tr("Social post"),
            "plain": self.tr("Plain language"),
            "long": self.tr("Long description"),
        }
        own = self._store.all()
        self._styles = [*BUILT_IN.values(), *own.values()]
        self.clear()
        self.addItems([*(names[key] for key in BUILT_IN), *own])
        if chosen:
            self.setCurrentIndex(len(BUILT_IN) + list(own).index(chosen))
            self._state.set(own[chosen])
        self._follow_style()

    def _on_chosen(self, row: int) -> None:
        if row < len(self._styles):
            self._state.set(self._styles[row])

    def _follow_style(self) -> None:
        custom_row = len(self._styles)
        rows = [row for row, style in enumerate(self._styles) if style == self._state.style]
        if not rows and self.count() == custom_row:
            self.addItem(self.tr("Custom"))
        if self.currentIndex() not in rows:
            self.setCurrentIndex(rows[-1] if rows else custom_row)
        if rows:
            self.removeItem(custom_row)

    def _own_name(self) -> str | None:
        return self.currentText() if len(BUILT_IN) <= self.currentIndex() < len(self._styles) else None

    def _save(self) -> None:
        name, is_given = QInputDialog.getText(self, self.tr("Save as a Preset"), self.tr("&Name"))
        name = " ".join(name.split())
        question = self.tr("Replace the preset “{name}”?").format(name=name)
        if not is_given or (name in self._store.all() and not confirm(self, question, self.tr("&Replace"))):
            return
        try:
            self._refill(self._store.save(name, self._state.style))
        except WorkspaceError as error:
            self._announcer.fail(error)
        else:
            self._announcer.say(self.tr("Saved the preset “{name}”.").format(name=name))

    def _delete(self) -> None:
        if (name := self._own_name()) is None:
            self._announcer.say(self.tr("First choose one of your own presets."))
        elif confirm(self, self.tr("Delete the preset “{name}”?").format(name=name), self.tr("&Delete")):
            self._store.delete(name)
            self._refill()
            self._announcer.say(self.tr("Deleted the preset “{name}”.").format(name=name))

    def _kinds(self) -> str:
        return self.tr("Altsmith presets (*.json)")

    def _import(self) -> None:
        if not (file := QFileDialog.getOpenFileName(self, self.tr("Import Presets"), "", self._kinds())[0]):
            return
        try:
            names = self._store.merge(read_presets(Path(file)))
        except WorkspaceError as error:
            self._announcer.fail(error)
            return
        self._refill(names[0] if names else None)
        self._announcer.say(
            self.tr("Imported %n preset(s). Using “{name}”: {style}.", None, len(names)).format(
                name=self.currentText(), style=wording.style_summary(self._state.style)
            )
        )

    def _export(self, presets: dict[str, Style]) -> None:
        suggested = Path.home() / "altsmith-presets.json"
        if not presets:
            self._announcer.say(self.tr("You have saved no presets."))
        elif path := ask_where_to_save(self, self.tr("Export Presets"), suggested, self._kinds()):
            try:
                write_presets(path, presets)
            except WorkspaceError as error:
                self._announcer.fail(error)
            else:
                self._announcer.say(self.tr("Exported %n preset(s).", None, len(presets)))
