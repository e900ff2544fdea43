"""Labels and text boxes. Nothing in them is ever read as markup."""

from PySide6.QtCore import QMimeData, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleTextSelectionEvent,
    QColor,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextCursor,
    qGray,
)
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QStyle, QStyleOptionFocusRect, QTextEdit

from altsmith.gui.intake import offers_only_picture

_TINT = "#ffa000"  # a shade of the palette's highlight would pass for a selection
_TINT_GREYS = 36  # of 255, from the background in any palette: the wavy line alone is faint at small sizes


class Label(QLabel):
    def __init__(self, text: str = "", *, wrap: bool = False, bold: bool = False) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if bold:
            font = self.font()
            font.setBold(True)
            self.setFont(font)


class ElidedLabel(Label):
    """One line that gives way when there is no room. A screen reader still gets all of it."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.text()) + 2, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(" ".join(self.text().split()), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            self.style().drawItemText(
                painter, self.rect(), self.alignment(), self.palette(), self.isEnabled(), shown, self.foregroundRole()
            )


class Readout(Label):
    """Text in the Tab order, which is how a screen-reader user comes across it."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, wrap=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMargin(2)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            option = QStyleOptionFocusRect()
            option.initFrom(self)
            option.state |= QStyle.StateFlag.State_KeyboardFocusChange
            with QPainter(self) as painter:
                self.style().drawPrimitive(QStyle.PrimitiveElement.PE_FrameFocusRect, option, painter, self)


class LineEdit(QLineEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # the window takes them

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Tab selects all, and Orca is silent about a box whose empty text has just been selected.
        super().focusInEvent(event if self.text() else QFocusEvent(event.type(), Qt.FocusReason.OtherFocusReason))


class TextBox(QPlainTextEdit):
    edited = Signal()
    """By the user, and not by `show_text`."""
    picture_pasted = Signal()
    undo_exhausted = Signal()

    def __init__(self, name: str, *, lines: int, read_only: bool = False) -> None:
        super().__init__()
        self._lines = lines
        self._is_showing = False
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # the window takes them
        if read_only:  # but with a caret, to read by word or letter
            self.setTextInteractionFlags(
                Qt.TextInteractionFlag.TextSelectableByKeyboard | Qt.TextInteractionFlag.TextSelectableByMouse
            )
        self.textChanged.connect(self._on_text_changed)

    def text(self) -> str:
        """Unlike `toPlainText`, this keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_text(self, text: str, *, undoable: bool = False) -> None:
        self._is_showing = True
        self.setExtraSelections([])
        # After a Ctrl key Orca reads out inserted text, which is also announced. Qt's event comes from this signal.
        with QSignalBlocker(self.document()):
            if undoable:
                cursor = QTextCursor(self.document())
                cursor.select(QTextCursor.SelectionType.Document)
                cursor.insertText(text)
            else:
                self.setPlainText(text)
        if not self.isReadOnly():
            self.moveCursor(QTextCursor.MoveOperation.End)
        self._is_showing = False
        self.viewport().update()
        if self.hasFocus():  # this brings the braille line up to date, and is silent
            caret = self.textCursor().position()
            QAccessible.updateAccessibility(QAccessibleTextSelectionEvent(self, caret, caret))

    def underline(self, spans: list[tuple[int, int]]) -> None:
        """Drawn over the text, so it is no part of it or of its undo history."""
        wavy, text, marks = QTextCharFormat(), self.text(), []
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(self.palette().text().color())
        tint = QColor(_TINT)
        apart = abs(qGray(tint.rgb()) - qGray(self.palette().base().color().rgb()))
        tint.setAlphaF(_TINT_GREYS / max(apart, _TINT_GREYS))
        wavy.setBackground(tint)
        for span in spans:
            start, end = (len(text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in span)  # as Qt counts
            cursor = QTextCursor(self.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = cursor, wavy
            marks.append(mark)
        self.setExtraSelections(marks)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Undo) or self.document().isUndoAvailable():
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():  # a held key stops at the start of the box's own history
            self.undo_exhausted.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return offers_only_picture(source) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if offers_only_picture(source):
            self.picture_pasted.emit()
        else:
            super().insertFromMimeData(source)

    def minimumSizeHint(self) -> QSize:
        frame = 2 * (self.frameWidth() + round(self.document().documentMargin()) + 1)
        return QSize(8 * self.fontMetrics().height(), self._lines * self.fontMetrics().lineSpacing() + frame)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _on_text_changed(self) -> None:
        if not self._is_showing:
            self.edited.emit()
