"""Buttons, boxes and sliders."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QProgressBar, QPushButton, QSlider, QWidget

from altsmith.gui.commands import key_of
from altsmith.gui.widgets.text import Label


class Button(QPushButton):
    """Enter presses it, as Space does. Qt does that only in dialogs."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def command_button(text: str, command: QAction) -> Button:
    """Its tool tip, which screen readers speak too, teaches the key."""
    button = Button(text)
    button.setToolTip(key_of(command))
    button.clicked.connect(command.trigger)
    return button


class Choice(QComboBox):
    """Put `label` in the layout too. On Linux Qt gives a combo box's value as its name, so only a label can name it."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = Label(label)
        self.label.setBuddy(self)
        self.view().setAccessibleName(label.replace("&", ""))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)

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
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setRange(values[0], values[-1])
        self.slider.setSingleStep(values.step)
        self.slider.setPageStep(page)
        self.slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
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


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the pane past a slider must not redraft."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
