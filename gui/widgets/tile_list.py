"""A long list of small pictures to choose from."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.widgets.builders import LINE
from gui.widgets.painted import ENTER, paint_cross, pill, write
from gui.widgets.shading import paint_tile
from gui.widgets.theme import Text, faded, follow_look, look, units

Index = QModelIndex | QPersistentModelIndex


class TileList(QListView):
    """Any number of pictures to choose from. Each is made only when it comes into view."""

    opened = Signal(int)  # by a click or by Enter

    def __init__(self, name: str, side: float, has_captions: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        # Qt asks a model about every row to lay them out, which is quick only if the model is Qt's own.
        self._captions, self._delegate = QStringListModel(self), _TileDelegate(self, side, LINE * has_captions)
        self.setModel(self._captions)
        self.setItemDelegate(self._delegate)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.clicked.connect(lambda index: self.opened.emit(index.row()))
        follow_look(self, self.doItemsLayout)

    @property
    def captions(self) -> list[str]:
        return self._captions.stringList()

    @property
    def chosen(self) -> list[int]:
        spans = map((selection := self.selectionModel().selection()).at, range(selection.count()))
        return [row for span in spans for row in range(span.top(), span.bottom() + 1)]

    def show_tiles(self, captions: Sequence[str], picture: Callable[[int], QImage]) -> None:
        scrolled, self._delegate.picture = self.verticalScrollBar().value(), picture
        self._captions.setStringList(captions)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def cross_out(self, is_off: Callable[[int], bool]) -> None:
        self._delegate.is_off = is_off
        self.viewport().update()

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self._captions.index(row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentIndex().isValid():
            self.opened.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)


class _TileDelegate(QStyledItemDelegate):
    def __init__(self, view: TileList, side: float, caption: float) -> None:
        super().__init__(view)
        self._side, self._caption = side, caption
        self.picture: Callable[[int], QImage] = lambda _: QImage()
        self.is_off: Callable[[int], bool] = lambda _: False

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(units(self._side + 1), units(self._side + 1 + self._caption))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, rect, side, inset = look.colours, QRectF(option.rect), units(self._side), units(0.5)
        is_chosen = QStyle.StateFlag.State_Selected in option.state
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if QStyle.StateFlag.State_HasFocus in option.state or is_chosen:
            pill(painter, rect.adjusted(1, 1, -1, -1), colours.tint, None, units(1))
        square = QRectF(rect.left() + inset, rect.top() + inset, side, side)
        paint_tile(painter, square, self.picture(index.row()), colours.positive if is_chosen else None)
        if self.is_off(index.row()):
            painter.fillRect(square, faded(colours.paper, 0.7))
            paint_cross(painter, square.adjusted(side / 3, side / 3, -side / 3, -side / 3))
        if self._caption:
            under = QRectF(rect.left(), square.bottom(), rect.width(), units(self._caption))
            write(painter, under, index.data(), colours.positive if is_chosen else colours.muted, Text.SMALL)
