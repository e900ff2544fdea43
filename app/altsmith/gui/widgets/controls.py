"""Buttons, boxes and sliders."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QProgressBar, QPushButton, QSlider, QSpinBox, QWidget

from altsmith.gui.commands import key_of
from altsmith.gui.widgets.text import Label


class Button(QPushButton):
    """Enter presses it, as Space does. Qt does that only in dialogs."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def command_button(text: str, command: QAction) -> Button:
    """Its tool tip, which screen readers speak too, teaches the key."""
    button = Button(text)
    button.setToolTip(key_of(command))
    button.clicked.connect(command.trigger)
    return button


class _WheelGuard(QObject):
    """Scrolling a pane past a control must not change it."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # or the wheel itself would give it the focus
        control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


class SpinBox(QSpinBox):
    def __init__(self, *, minimum: int, maximum: int, value: int = 0) -> None:
        super().__init__(minimum=minimum, maximum=maximum, value=value)
        _WheelGuard(self)


class Choice(QComboBox):
    """Put `label` in the layout too. On Linux Qt gives a combo box's value as its name, so only a label can name it."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = Label(label)
        self.label.setBuddy(self)
        self.view().setAccessibleName(label.replace("&", ""))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        _WheelGuard(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before and sys.platform == "linux":  # Orca is silent about arrows in a closed box
            self.setAccessibleDescription(self.currentText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setAccessibleDescription("")
        super().focusOutEvent(event)

    def choose(self, data: object) -> None:
        self.setCurrentIndex([self.itemData(row) for row in range(self.count())].index(data))


class ProgressBar(QProgressBar):
    """Silent. Progress is announced in words, with braille, and a screen reader's percentages would say it twice."""

    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)

    def show_value(self, value: int, maximum: int) -> None:
        if (value, maximum) != (self.value(), self.maximum()):
            was_hidden = self.isHidden()
            self.hide()  # Qt tells screen readers only of a visible bar's changes
            self.setMaximum(maximum)
            self.setValue(value)
            self.setHidden(was_hidden)


class WordedSlider(QWidget):
    moved = Signal(int)
    """By the user, and not by `show_value`."""

    def __init__(self, name: str, in_words: Callable[[int], str], values: range, *, page: int) -> None:
        super().__init__()
        self._name, self._in_words = name, in_words
        self.words = Label()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(values[0], values[-1])
        self.slider.setSingleStep(values.step)
        self.slider.setPageStep(page)
        _WheelGuard(self.slider)
        self.slider.valueChanged.connect(self._on_moved)
        self.setFocusProxy(self.slider)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(Label(name), 0, 0)
        layout.addWidget(self.words, 0, 1, Qt.AlignmentFlag.AlignRight)
        layout.addWidget(self.slider, 1, 0, 1, 2)

    def show_value(self, value: int) -> None:
        if value != self.slider.value():
            with QSignalBlocker(self.slider):
                self.slider.setValue(value)
        self._show_words()

    def _on_moved(self, value: int) -> None:
        self._show_words()
        self.moved.emit(value)

    def _show_words(self) -> None:
        words = self._in_words(self.slider.value())
        self.words.setText(words)
        # In the name, since a slider's value can only be a number and its description does not reach braille.
        self.slider.setAccessibleName(f"{self._name}, {words}")
