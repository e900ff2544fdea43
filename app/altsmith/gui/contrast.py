"""Outlines for dark palettes. Fusion draws its own by darkening the background, which on black leaves none."""

from PySide6.QtWidgets import QApplication, QWidget

_BLACKISH, _DARK = 24, 128
# On dark grey the other controls have a fill or a text to show them.
_EMPTY_BOX_OUTLINE = "QCheckBox::indicator:unchecked { border: 1px solid palette(window-text); }"
_OUTLINES = """
QAbstractSpinBox, QComboBox, QLineEdit, QListView, QMenu, QPlainTextEdit, QProgressBar, QPushButton,
QCheckBox::indicator, QSlider::groove { border: 1px solid palette(window-text); }
QAbstractSpinBox:focus, QComboBox:focus, QLineEdit:focus, QListView:focus, QPlainTextEdit:focus, QPushButton:focus,
QCheckBox:focus, QSlider:focus, QToolButton:focus { border: 2px solid palette(highlight); }
QComboBox { padding: 1px 3px; }
QPushButton { padding: 0.2em 0.8em; }
QPushButton:pressed, QMenu::item:selected { background: palette(highlight); color: palette(highlighted-text); }
QCheckBox::indicator:checked, QProgressBar::chunk { background: palette(highlight); }
QSlider::groove { height: 2px; }
QSlider::handle { background: palette(window-text); width: 12px; margin: -6px 0; }
"""


def outline_if_needed(window: QWidget) -> None:
    is_fusion = QApplication.style().name() == "fusion"
    lightness = QApplication.palette().window().color().lightness()
    wanted = _OUTLINES if lightness < _BLACKISH else _EMPTY_BOX_OUTLINE if lightness < _DARK else ""
    if (sheet := wanted if is_fusion else "") != window.styleSheet():
        window.setStyleSheet(sheet)
