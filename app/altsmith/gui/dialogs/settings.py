"""The settings."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QHBoxLayout, QLineEdit, QWidget

from altsmith.errors import AltsmithError
from altsmith.gui.dialogs.base import Dialog
from altsmith.gui.operations import Operation
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import Button, Choice, SpinBox
from altsmith.gui.widgets.layouts import ScrollingPane
from altsmith.gui.widgets.text import Label, LineEdit
from altsmith.style import LONGEST, SHORTEST
from altsmith.workspace import other_jobs


class SettingsDialog(Dialog):
    def __init__(self, services: Services, parent: QWidget) -> None:
        content = QWidget()
        super().__init__(parent, "", ScrollingPane(content), saves=True, lines=(38, 24))
        self._services = services
        self._keyring_job: Operation | None = None
        self.setWindowTitle(self.tr("Settings"))
        self._form = QFormLayout(content)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._add_model_rows()
        self._add_token_rows()
        self.device.setFocus()

    def accept(self) -> None:
        token = self.token.text().strip()
        if token or self.remove_token.isChecked():
            job = partial(other_jobs.keep_hub_token, token=token or None)
            self._keyring_job = self._services.chores.run(
                job, lambda _: self._save(), failed=self._on_token_refused, instead_of=self._keyring_job
            )
        else:
            self._save()

    def done(self, result: int) -> None:
        self._services.chores.cancel(self._keyring_job)
        super().done(result)

    def _add_model_rows(self) -> None:
        settings = self._services.workspace.settings.current
        self.device, self.effort = Choice(self.tr("&Device")), Choice(self.tr("&Effort"))
        self.device.addItem(self.tr("Automatic: the GPU if it works"), "auto")
        self.device.addItem(self.tr("CPU"), "cpu")
        self.device.addItem(self.tr("NVIDIA GPU (CUDA)"), "cuda")
        self.device.choose(settings.device)
        self.effort.addItem(self.tr("Fast: two candidates"), "fast")
        self.effort.addItem(self.tr("Standard: about eight"), "standard")
        self.effort.addItem(self.tr("Thorough: more, and slower"), "thorough")
        self.effort.choose(settings.effort)
        self.people = Choice(self.tr("&People"))
        self.people.addItem(self.tr("Neutral: a person, a child"), "neutral")
        self.people.addItem(self.tr("As seen: a man, a woman, a boy, a girl"), "as-seen")
        self.people.choose(settings.people)
        self.listening_words = SpinBox(minimum=SHORTEST, maximum=LONGEST, value=settings.listening_words)
        self.model = LineEdit(self.tr("Model folder"))
        self.model.setPlaceholderText(self.tr("The shipped model"))
        self.model.setText(str(settings.model or ""))
        browse = Button(self.tr("&Browse…"), autoDefault=False)
        browse.clicked.connect(self._choose_model)
        folder_row = QHBoxLayout()
        folder_row.addWidget(self.model)
        folder_row.addWidget(browse)
        folder_label = Label(self.tr("&Model folder"))
        folder_label.setBuddy(self.model)
        self._form.addRow(self.device.label, self.device)
        self._form.addRow(self.effort.label, self.effort)
        self._form.addRow(self.people.label, self.people)
        self._form.addRow(self.tr("&Words in listening mode"), self.listening_words)
        self._form.addRow(folder_label, folder_row)

    def _add_token_rows(self) -> None:
        self.token = LineEdit(self.tr("Hugging Face token"))
        self.token.setEchoMode(QLineEdit.EchoMode.Password)
        self.token.setPlaceholderText(self.tr("Optional"))
        self.remove_token = QCheckBox(self.tr("&Remove the stored token"))
        self.problem = Label(wrap=True, bold=True)
        note = self.tr("A token is used only to download the model, and is kept in the system's keyring.")
        self._form.addRow(self.tr("Hugging Face &token"), self.token)
        self._form.addRow("", self.remove_token)
        self._form.addRow(Label(note, wrap=True))
        self._form.addRow(self.problem)
        self._form.setRowVisible(self.remove_token, False)
        self._keyring_job = self._services.chores.run(other_jobs.has_hub_token, self._show_token_state)

    def _show_token_state(self, is_stored: bool) -> None:
        self._form.setRowVisible(self.remove_token, is_stored)
        if is_stored:
            self.token.setPlaceholderText(self.tr("One is stored"))

    def _choose_model(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, self.tr("A Folder Made by “altsmith export”")):
            self.model.setText(name)

    def _on_token_refused(self, error: AltsmithError) -> None:
        self.problem.setText(str(error))
        self._services.announcer.fail(error)

    def _save(self) -> None:
        store, folder = self._services.workspace.settings, self.model.text().strip()
        before = store.current
        store.save(
            replace(
                before,
                device=self.device.currentData(),
                effort=self.effort.currentData(),
                people=self.people.currentData(),
                listening_words=self.listening_words.value(),
                model=Path(folder).expanduser().absolute() if folder else None,
            )
        )
        if (before.device, before.model) != (store.current.device, store.current.model):
            self._services.describer.load()
        self._services.announcer.say(self.tr("Settings saved."))
        super().accept()
