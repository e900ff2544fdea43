"""The options under "More": tense, noun count and the character cap."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFormLayout, QSpinBox, QToolButton, QVBoxLayout, QWidget

from altsmith.gui.dialogs.limits import LimitsDialog
from altsmith.gui.services import Services
from altsmith.gui.widgets.controls import Choice, SpinBox
from altsmith.gui.widgets.text import ElidedLabel
from altsmith.gui.writing.style_state import StyleState
from altsmith.style import MOST_NOUNS
from altsmith.style.value import FEWEST_CHARACTERS, MOST_CHARACTERS
from altsmith.workspace.errors import WorkspaceError


class MoreOptions(QWidget):
    def __init__(self, services: Services, state: StyleState) -> None:
        super().__init__()
        self._services, self._state = services, state
        self.toggle = QToolButton(autoRaise=True)
        self.toggle.setText(self.tr("More"))
        self.toggle.setCheckable(True)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.in_force = ElidedLabel()
        self.tense, self.platform = Choice(self.tr("Tense")), Choice(self.tr("Platform"))
        for text, tense in [
            (self.tr("Any"), None),
            (self.tr("No verb: a dog on a lawn"), "none"),
            (self.tr("With “is”: a dog is running"), "be"),
            (self.tr("With “-ing”: a dog running"), "ing"),
            (self.tr("Simple: a dog runs"), "simple"),
            (self.tr("With “-ed”: a dog curled up"), "ed"),
        ]:
            self.tense.addItem(text, tense)
        # One below the range stands for "not set".
        self.nouns = SpinBox(minimum=-1, maximum=MOST_NOUNS)
        self.nouns.setSpecialValueText(self.tr("Any"))
        self.cap = SpinBox(minimum=FEWEST_CHARACTERS - 1, maximum=MOST_CHARACTERS)
        self.cap.setSpecialValueText(self.tr("None"))
        self._lay_out()

        self.toggle.toggled.connect(self._unfold)
        self.tense.activated.connect(lambda: state.set(replace(state.style, tense=self.tense.currentData())))
        self.nouns.valueChanged.connect(lambda nouns: state.set(replace(state.style, nouns=_set(self.nouns))))
        self.cap.valueChanged.connect(lambda cap: state.set(replace(state.style, max_chars=_set(self.cap))))
        self.platform.activated.connect(self._on_platform_chosen)
        services.commands.go_more.triggered.connect(lambda: self._open_at(self.tense))
        services.commands.go_nouns.triggered.connect(lambda: self._open_at(self.nouns))
        services.commands.go_platform.triggered.connect(lambda: self._open_at(self.platform))
        services.commands.go_cap.triggered.connect(lambda: self._open_at(self.cap))
        services.commands.edit_limits.triggered.connect(self._edit_limits)
        state.changed.connect(self._show_style)
        self._read_limits()
        self._unfold(False)

    def _lay_out(self) -> None:
        self._options = QWidget()
        form = QFormLayout(self._options)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        form.addRow(self.tense.label, self.tense)
        form.addRow(self.tr("Nouns"), self.nouns)
        form.addRow(self.platform.label, self.platform)
        form.addRow(self.tr("Character cap"), self.cap)
        for box in self.nouns, self.cap:
            box.setKeyboardTracking(False)  # typing 125 is not a request for 12 first
        heading = QFormLayout()
        heading.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        heading.addRow(self.toggle, self.in_force)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(heading)
        layout.addWidget(self._options)

    def _unfold(self, is_open: bool) -> None:
        self.toggle.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        self._options.setVisible(is_open)

    def _open_at(self, option: QWidget) -> None:
        self.toggle.setChecked(True)
        option.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _edit_limits(self) -> None:
        dialog = LimitsDialog(self._services, self)
        dialog.accepted.connect(self._read_limits)
        dialog.open()

    def _read_limits(self) -> None:
        self.platform.clear()
        self.platform.addItem(self.tr("None"), None)
        try:
            for name, limit in self._services.workspace.limits.read().items():
                self.platform.addItem(f"{name} ({self.locale().toString(limit)})", limit)
        except WorkspaceError as error:
            self._services.announcer.fail(error)
        self._show_style()

    def _on_platform_chosen(self) -> None:
        self._state.set(replace(self._state.style, max_chars=self.platform.currentData()))

    def _show_style(self) -> None:
        style = self._state.style
        self.tense.choose(style.tense)
        for box, value in (self.nouns, style.nouns), (self.cap, style.max_chars):
            if _set(box) != value:
                with QSignalBlocker(box):
                    box.setValue(box.minimum() if value is None else value)
        if self.platform.currentData() != style.max_chars:
            self.platform.setCurrentIndex(0)
        # What is folded away still shapes the drafts, so it is named beside the button.
        in_force = [
            self.tr("at most %n character(s)", None, style.max_chars) if style.max_chars else "",
            self.tr("%n noun(s)", None, style.nouns) if style.nouns is not None else "",
            self.tense.currentText().partition(":")[0] if style.tense else "",
        ]
        self.in_force.setText("; ".join(filter(None, in_force)))
        self.toggle.setAccessibleName(", ".join(filter(None, [self.tr("More"), self.in_force.text()])))


def _set(box: QSpinBox) -> int | None:
    return None if box.value() == box.minimum() else box.value()
