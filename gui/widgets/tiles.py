"""Small pictures: a few that share their room, a long list of them, and a colour legend."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFontMetrics, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QSizePolicy, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.widgets.builders import LINE, sized
from gui.widgets.painted import LEFT, RIGHT, Painted, paint_cross, pill, write
from gui.widgets.shading import paint_tile, shaded, to_unit
from gui.widgets.theme import Text, faded, follow_look, font, look, units
from network.arrays import Floats
from network.ink.marks import PIXELS

Index = QModelIndex | QPersistentModelIndex


class Tiles(Painted):
    """Frames with their pixels showing, as large as all of them can be."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.show_frames([])

    def show_frames(
        self, frames: Sequence[Floats] | Floats, captions: Sequence[str] = (), signed: bool = False
    ) -> None:
        self.frames = list(map(to_unit, frames) if signed else frames)
        self._captions, self._signed = captions, signed
        self._under: Floats | None = None
        self.setAccessibleDescription(" ".join(captions))
        self.update()

    def show_frame(self, frame: Floats | None) -> None:
        self.show_frames([np.zeros(PIXELS) if frame is None else frame])

    def show_signed(self, values: Floats, under: Floats | None = None) -> None:
        self.show_frames([values], signed=True)
        self._under = under

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        count, gap, caption = len(self.frames), units(0.5), units(LINE) * bool(self._captions)

        def side_with(columns: int) -> float:
            return (
                min((self.width() + gap) / columns, (self.height() + gap) / math.ceil(count / columns) - caption) - gap
            )

        columns = max(range(1, count + 1), key=side_with, default=1)
        for index, frame in enumerate(self.frames):
            (line, place), side = divmod(index, columns), int(side_with(columns))
            left = (self.width() + gap - columns * (side + gap)) // 2
            top = (self.height() + gap - math.ceil(count / columns) * (side + gap + caption)) // 2
            square = QRectF(left + place * (side + gap), top + line * (side + gap + caption), side, side)
            paint_tile(painter, square, shaded(frame, self._signed, self._under))
            if self._captions:
                under = QRectF(square.left(), square.bottom(), side, caption)
                write(painter, under, self._captions[index], look.colours.muted, Text.SMALL)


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
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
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


class Legend(Painted):
    """A colour scale between two words."""

    SCALE = 8

    def __init__(self, low: str, high: str) -> None:
        super().__init__("")
        sized(self, height=LINE).setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.set_words(low, high)

    def set_words(self, low: str, high: str) -> None:
        self._low, self._high = low, high
        self.setAccessibleName(f"Colours, from {low} to {high}")
        self.update()

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        muted, gap, height, metrics = look.colours.muted, units(1), self.height(), QFontMetrics(font(Text.SMALL))
        offset = (metrics.horizontalAdvance(self._low) - metrics.horizontalAdvance(self._high)) / 2
        left = (self.width() - units(self.SCALE)) / 2 + min(max(offset, -self.width() / 6), self.width() / 6)
        scale = QRectF(left, (height - gap) / 2, units(self.SCALE), gap)
        paint_tile(painter, scale, shaded(np.linspace(-1, 1, 64)[None], signed=True))
        write(painter, QRectF(0, 0, scale.left() - gap, height), self._low, muted, Text.SMALL, RIGHT)
        after = QRectF(scale.right() + gap, 0, self.width() - scale.right() - gap, height)
        write(painter, after, self._high, muted, Text.SMALL, LEFT)
