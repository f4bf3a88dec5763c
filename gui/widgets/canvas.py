"""The canvas: shows a page and its reading, and turns the pointer and the keys into signals."""

import sys
from enum import Enum

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QNativeGestureEvent, QPainter, QPen, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QGestureEvent, QPinchGesture

from gui.widgets.builders import at_least
from gui.widgets.page_layer import PageLayer
from gui.widgets.painted import write
from gui.widgets.pointer import Surface
from gui.widgets.reading_layer import ReadingLayer
from gui.widgets.theme import ROUNDING, Text, follow_look, look, units
from gui.widgets.viewport import Viewport
from network.ink.marks import Box, Ink
from network.reading.reading import Reading

PEN_WIDTH, SMALL_PEN_WIDTH, ERASER_RADIUS = 8, 6, 14
ZOOM_STEP = 1.4


class Tool(Enum):
    PEN = "pen"
    ERASER = "eraser"
    CHOOSE = "choose"
    MOVE = "move"
    PART = "part"


_CURSORS = {Tool.CHOOSE: Qt.CursorShape.ArrowCursor, Tool.MOVE: Qt.CursorShape.OpenHandCursor}


class Canvas(Surface):
    rounding = ROUNDING

    drawn = Signal(tuple)  # the next point of a stroke
    erased = Signal(tuple, tuple, float)  # from, to, radius
    lifted = Signal()
    picture_drawn_over = Signal()
    mark_picked = Signal(object)  # its place in the reading, or None
    mark_stepped = Signal(int)
    spot_picked = Signal(tuple)  # of a table
    part_picked = Signal(object)  # a Box of the picture, or None for all of it
    typed = Signal(str)
    view_changed = Signal()
    appearing = Signal()

    def __init__(self, name: str, is_small: bool = False) -> None:
        super().__init__("Drawing canvas")
        self.setObjectName(name)
        self.setAccessibleDescription("Left and right choose a mark. With Shift, the arrow keys draw.")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not is_small)  # a small one may lie on a card
        if sys.platform != "darwin":  # it has no touch screens, and would report a trackpad's pinch twice
            self.grabGesture(Qt.GestureType.PinchGesture)
        at_least(self, 15, 15)
        self._hints = "", ""
        self.viewport = Viewport(is_small)
        self._page = PageLayer(self, self.viewport, SMALL_PEN_WIDTH if is_small else PEN_WIDTH)
        self.marks = ReadingLayer(self.viewport)
        self._is_own, self._turns = True, 0
        self.use(Tool.PEN)
        follow_look(self, self._lay_out)

    def invite(self, words: str, more: str = "") -> None:
        """What a blank page says."""
        if (words, more) != self._hints:
            self._hints = words, more
            self.update()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.setCursor(_CURSORS.get(tool, Qt.CursorShape.CrossCursor))
        self.update()

    @property
    def _acting(self) -> Tool:
        """The chosen tool, unless a pen's eraser end is on a drawing."""
        return Tool.ERASER if self.is_eraser_end and not self._page.ink.is_picture else self.tool

    def show_ink(self, ink: Ink, is_own: bool = True) -> None:
        """`is_own` is for what was drawn by hand on a blank page. The view holds still under a moving pen."""
        old, was_own, is_pressed = self._page.ink, self._is_own, self.pressed_at is not None
        tip = self._page.grown_tip(ink) if is_pressed and self._acting is Tool.PEN else None
        self._page.ink, self._is_own, self.marks.is_picture = ink, is_own, ink.is_picture
        is_the_same_sheet = ink is old or (ink.is_picture and ink.rgb is old.rgb)
        is_the_same_sheet |= is_own and was_own and bool(ink.strokes) and self.viewport.holds(ink.box)
        if not is_the_same_sheet and (not is_pressed or old.is_picture):
            self._turns = 0
            self.fit()
        self.update(tip.toAlignedRect()) if tip else self.update()

    def turn_as_read(self, reading: Reading) -> None:
        if reading.found and reading.turns != self._turns:
            self._turns = reading.turns
            self.fit()

    def show_reading(self, reading: Reading, selected: int, is_chosen: bool) -> None:
        self.marks.reading, self.marks.selected, self.marks.is_chosen = reading, selected, is_chosen
        if is_chosen and reading.found and self._page.ink.is_picture:
            self._reveal(reading.found[selected].mark.box)
        self._lay_out()

    def show_cell(self, cell: Box | None) -> None:
        self.marks.cell = cell
        if cell:
            self._reveal(cell)
        self._lay_out()

    def _reveal(self, box: Box) -> None:
        self.viewport.bring_into_view(box, self._page.ink.box)
        self.update()

    def _lay_out(self) -> None:
        """Repainting only what has changed keeps the ink close behind the pen on a large, dense screen."""
        for rect in self.marks.lay_out(QRectF(self.rect()), self.pressed_at is not None and self._acting is Tool.PEN):
            self.update(rect.adjusted(-3, -3, 3, 3).toAlignedRect())

    def fit(self) -> None:
        self.viewport.fit(self._page.ink, self._is_own, QSizeF(self.size()), self._turns)
        self._follow_view()

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        if self._page.ink.is_picture:
            self.viewport.zoom(factor, at or QRectF(self.rect()).center(), self._page.ink.box)
            self._follow_view()

    def _follow_view(self) -> None:
        self._lay_out()
        self.update()
        self.view_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def showEvent(self, event: QShowEvent) -> None:
        self.appearing.emit()
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 240), event.position())
        event.setAccepted(self._page.ink.is_picture)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())  # a pinch on a trackpad
        elif isinstance(event, QGestureEvent):
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            if isinstance(pinch, QPinchGesture) and self._page.ink.is_picture:
                self._pinch(pinch)
            return True
        return super().event(event)

    def _pinch(self, pinch: QPinchGesture) -> None:
        """The picture follows two fingers on a touch screen."""
        self.pressed_at = None  # the first finger also counts as a mouse, but it neither drags nor clicks now
        if pinch.state() == Qt.GestureState.GestureUpdated:
            self.viewport.pan(pinch.centerPoint() - pinch.lastCenterPoint(), self._page.ink.box)
        if pinch.state() in (Qt.GestureState.GestureStarted, Qt.GestureState.GestureUpdated):
            self.zoom(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))

    def pressed(self) -> None:
        if self._acting is Tool.ERASER:
            self._erase(self.pointer)

    def moved(self, start: QPointF, has_just_begun: bool) -> None:
        if self._acting in (Tool.ERASER, Tool.PART):
            self.update()
        if self.pressed_at is None:
            return
        if self._acting is Tool.ERASER:
            self._erase(start)
        elif self._acting is Tool.MOVE:
            self.viewport.pan(self.pointer - start, self._page.ink.box)
            self._follow_view()
        elif self._acting is Tool.PEN and self.has_moved:
            if has_just_begun:
                self._begin_stroke(self.pressed_at)
            self.drawn.emit(self.viewport.on_page(self.pointer))

    def released(self, start: QPointF) -> None:
        if self._acting is Tool.PART and self.has_moved:
            (left, right), (top, bottom) = map(
                sorted, zip(*map(self.viewport.on_page, (start, self.pointer)), strict=True)
            )
            self.part_picked.emit(Box(left, top, right, bottom))
        elif not self.has_moved and self._acting is not Tool.ERASER:
            self._click(start)
        self.pressed_at = None
        self.lifted.emit()
        self._lay_out()

    def _begin_stroke(self, position: QPointF) -> None:
        if self._page.ink.is_picture:
            self.picture_drawn_over.emit()
        self.drawn.emit(self.viewport.on_page(position))

    def _erase(self, start: QPointF) -> None:
        self.erased.emit(*map(self.viewport.on_page, (start, self.pointer)), ERASER_RADIUS / self.viewport.scale)

    def _click(self, position: QPointF) -> None:
        """With the pen, a tap just beside a digit is a point."""
        is_pen = self._acting is Tool.PEN
        if self.marks.reading.cells:
            self.spot_picked.emit(self.viewport.on_page(position))
            return
        hit = self.marks.tag_at(position, QRectF(self.rect()))
        if hit is None and not (is_pen and self._page.is_pixels):
            hit = self.marks.mark_at(position, with_a_pen=is_pen)
        if hit is None and is_pen and not self.marks.is_chosen and not self._page.ink.is_picture:
            self._begin_stroke(position)
        else:
            self.mark_picked.emit(hit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and is_plain:
            self.mark_stepped.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() == Qt.Key.Key_Escape and self.marks.is_chosen:
            self.mark_picked.emit(None)
        elif event.key() == Qt.Key.Key_Escape and self._page.ink.part:
            self.part_picked.emit(None)
        elif event.text().isprintable() and event.text() and self.marks.is_chosen:
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        colours = look.colours
        self._page.paint(painter, outdated)
        if not self._page.is_pixels and not self._page.ink.strokes:
            line = QRectF(units(1), self.height() / 2 - units(3.5), self.width() - units(2), units(3.5))
            write(painter, line, self._hints[0], colours.muted, Text.TITLE if self._hints[1] else Text.BODY)
            write(painter, line.translated(0, line.height()), self._hints[1], colours.muted)
        self.marks.paint(painter, outdated)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(colours.positive, 1.5, Qt.PenStyle.DashLine))
        if self._acting is Tool.PART and self.pressed_at is not None:
            painter.drawRect(QRectF(self.pressed_at, self.pointer))
        elif self.is_keyed or (self._acting is Tool.ERASER and self.underMouse()):
            painter.drawEllipse(self.pointer, ERASER_RADIUS, ERASER_RADIUS)
