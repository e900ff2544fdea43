"""Layouts that keep everything within reach when the text is large or the screen small."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QLayoutItem, QScrollArea, QWidget

_GAP = 6


class ScrollingPane(QScrollArea):
    """Scrolls only when it must, and then follows the focus."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused is not None and self._content.isAncestorOf(focused):
            # Not ensureWidgetVisible, which shows only a text box's caret. The margin brings in the label above.
            middle = focused.mapTo(self._content, focused.rect().center())
            reach = focused.height() // 2 + 3 * self.fontMetrics().height() // 2
            self.ensureVisible(middle.x(), middle.y(), 0, reach)


def scroll_into_view(widget: QWidget) -> None:
    """For one that has just appeared: with large text it is below the fold, and the focus stays elsewhere."""
    for pane in widget.window().findChildren(QScrollArea):
        if pane.isAncestorOf(widget):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            middle = widget.mapTo(pane.widget() or pane, widget.rect().center())
            pane.ensureVisible(middle.x(), middle.y(), 0, widget.height() // 2 + 1)


class WrappingRow(QLayout):
    """Widgets side by side, on as many lines as they need."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in zip(self._items, self._places(area.width()), strict=True):
            if QApplication.isRightToLeft():
                place.moveRight(area.width() - 1 - place.left())
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[QRect]:
        line = self.minimumSize().height()
        places, corner = [], QPoint(0, 0)
        for item in self._items:
            size = QSize(item.sizeHint().width(), line)
            if corner.x() and corner.x() + size.width() > width:
                corner = QPoint(0, corner.y() + line + _GAP)
            places.append(QRect(corner, size))
            corner = QPoint(corner.x() + size.width() + _GAP, corner.y())
        return places
