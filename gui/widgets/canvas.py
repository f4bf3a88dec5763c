"""Shows a page and its reading, and turns what the pointer and the keys do into signals."""

import sys
from enum import Enum

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QNativeGestureEvent, QPainter, QPen, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QGestureEvent, QPinchGesture

from gui.widgets.builders import at_least
from gui.widgets.page_painter import PagePainter
from gui.widgets.painted import paint_text
from gui.widgets.pointer_surface import PointerSurface
from gui.widgets.reading_overlay import ReadingOverlay
from gui.widgets.theme import ROUNDING, Font, follow_theme, theme, units
from gui.widgets.viewport import Viewport
from network.ink.marks import Box, Ink
from network.reading.reading import Reading

PEN_WIDTH, SMALL_PEN_WIDTH = 8, 6
ERASER_RADIUS = 14
ZOOM_STEP = 1.4


class Tool(Enum):
    """Names what a drag on the canvas does."""

    PEN = "pen"
    ERASER = "eraser"
    CHOOSE = "choose"
    MOVE = "move"
    PART = "part"


_CURSORS = {Tool.CHOOSE: Qt.CursorShape.ArrowCursor, Tool.MOVE: Qt.CursorShape.OpenHandCursor}


class Canvas(PointerSurface):
    """Lets the user draw. It changes no ink itself: it emits signals, and is then given the new ink to show."""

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
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not is_small)  # a small one may lie on a panel
        if sys.platform != "darwin":  # it has no touch screens, and would report a trackpad's pinch twice
            self.grabGesture(Qt.GestureType.PinchGesture)
        at_least(self, 15, 15)
        self._hints = ("", "")
        self.viewport = Viewport(is_small)
        self._page_painter = PagePainter(self, self.viewport, SMALL_PEN_WIDTH if is_small else PEN_WIDTH)
        self.marks = ReadingOverlay(self.viewport)
        self._is_own = True
        self._turns = 0
        self.use(Tool.PEN)
        follow_theme(self, self._lay_out)

    def invite(self, words: str, more: str = "") -> None:
        """Set the words that a blank page shows."""
        if (words, more) != self._hints:
            self._hints = (words, more)
            self.update()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.setCursor(_CURSORS.get(tool, Qt.CursorShape.CrossCursor))
        self.update()

    @property
    def _active_tool(self) -> Tool:
        """Return the tool in use. That is the chosen one, unless the eraser end of a pen is on a drawing."""
        return Tool.ERASER if self.is_eraser_end and not self._page_painter.ink.is_picture else self.tool

    def show_ink(self, ink: Ink, is_own: bool = True) -> None:
        """Show some ink, which `is_own` if it was drawn on a blank page. The view never moves under the pen."""
        old = self._page_painter.ink
        is_pressed = self.pressed_at is not None
        new_end = self._page_painter.new_end_of_stroke(ink) if is_pressed and self._active_tool is Tool.PEN else None
        is_same_picture = ink.is_picture and ink.rgb is old.rgb
        is_drawn_in_view = is_own and self._is_own and bool(ink.strokes) and self.viewport.holds(ink.box)
        is_same_page = ink is old or is_same_picture or is_drawn_in_view
        self._page_painter.ink = ink
        self._is_own = is_own
        self.marks.is_picture = ink.is_picture
        if not is_same_page and (not is_pressed or old.is_picture):
            self._turns = 0
            self.fit()
        self.update(new_end.toAlignedRect() if new_end else self.rect())

    def turn_as_read(self, reading: Reading) -> None:
        """Turn a picture the way up in which it was read."""
        if reading.found and reading.turns != self._turns:
            self._turns = reading.turns
            self.fit()

    def show_reading(self, reading: Reading, selected: int, is_chosen: bool) -> None:
        self.marks.reading = reading
        self.marks.selected = selected
        self.marks.is_chosen = is_chosen
        if is_chosen and reading.found and self._page_painter.ink.is_picture:
            self._reveal(reading.found[selected].mark.box)
        self._lay_out()

    def show_cell(self, cell: Box | None) -> None:
        self.marks.cell = cell
        if cell:
            self._reveal(cell)
        self._lay_out()

    def _reveal(self, box: Box) -> None:
        self.viewport.bring_into_view(box, self._page_painter.ink.box)
        self.update()

    def _lay_out(self) -> None:
        """Place the reading over the ink. Repainting only what has changed keeps the ink close behind the pen."""
        is_writing = self.pressed_at is not None and self._active_tool is Tool.PEN
        for rect in self.marks.lay_out(QRectF(self.rect()), is_writing):
            self.update(rect.adjusted(-3, -3, 3, 3).toAlignedRect())

    def fit(self) -> None:
        """Show the whole page."""
        self.viewport.fit(self._page_painter.ink, self._is_own, QSizeF(self.size()), self._turns)
        self._follow_view()

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        if self._page_painter.ink.is_picture:
            self.viewport.zoom(factor, at or QRectF(self.rect()).center(), self._page_painter.ink.box)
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
        event.setAccepted(self._page_painter.ink.is_picture)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())  # a pinch on a trackpad
        elif isinstance(event, QGestureEvent):
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            if isinstance(pinch, QPinchGesture) and self._page_painter.ink.is_picture:
                self._pinch(pinch)
            return True
        return super().event(event)

    def _pinch(self, pinch: QPinchGesture) -> None:
        """Move and zoom the picture with two fingers on a touch screen."""
        self.pressed_at = None  # the first finger also counts as a mouse, but it neither drags nor clicks now
        if pinch.state() == Qt.GestureState.GestureUpdated:
            self.viewport.pan(pinch.centerPoint() - pinch.lastCenterPoint(), self._page_painter.ink.box)
        if pinch.state() in (Qt.GestureState.GestureStarted, Qt.GestureState.GestureUpdated):
            self.zoom(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))

    def pressed(self) -> None:
        if self._active_tool is Tool.ERASER:
            self._erase(self.pointer)

    def moved(self, start: QPointF, has_just_begun: bool) -> None:
        if self._active_tool in (Tool.ERASER, Tool.PART):
            self.update()
        if self.pressed_at is None:
            return
        if self._active_tool is Tool.ERASER:
            self._erase(start)
        elif self._active_tool is Tool.MOVE:
            self.viewport.pan(self.pointer - start, self._page_painter.ink.box)
            self._follow_view()
        elif self._active_tool is Tool.PEN and self.has_moved:
            if has_just_begun:
                self._begin_stroke(self.pressed_at)
            self.drawn.emit(self.viewport.on_page(self.pointer))

    def released(self, start: QPointF) -> None:
        if self._active_tool is Tool.PART and self.has_moved:
            x1, y1 = self.viewport.on_page(start)
            x2, y2 = self.viewport.on_page(self.pointer)
            self.part_picked.emit(Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))
        elif not self.has_moved and self._active_tool is not Tool.ERASER:
            self._click(start)
        self.pressed_at = None
        self.lifted.emit()
        self._lay_out()

    def _begin_stroke(self, position: QPointF) -> None:
        if self._page_painter.ink.is_picture:
            self.picture_drawn_over.emit()
        self.drawn.emit(self.viewport.on_page(position))

    def _erase(self, start: QPointF) -> None:
        radius = ERASER_RADIUS / self.viewport.scale
        self.erased.emit(self.viewport.on_page(start), self.viewport.on_page(self.pointer), radius)

    def _click(self, position: QPointF) -> None:
        """Choose the cell or the mark that was clicked. With the pen, a click beside the marks draws a dot."""
        is_pen = self._active_tool is Tool.PEN
        if self.marks.reading.cells:
            self.spot_picked.emit(self.viewport.on_page(position))
            return
        hit = self.marks.tag_at(position)
        if hit is None and not (is_pen and self._page_painter.is_pixels):
            hit = self.marks.mark_at(position, with_a_pen=is_pen)
        if hit is None and is_pen and not self.marks.is_chosen and not self._page_painter.ink.is_picture:
            self._begin_stroke(position)
        else:
            self.mark_picked.emit(hit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and is_plain:
            self.mark_stepped.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() == Qt.Key.Key_Escape and self.marks.is_chosen:
            self.mark_picked.emit(None)
        elif event.key() == Qt.Key.Key_Escape and self._page_painter.ink.part:
            self.part_picked.emit(None)
        elif event.text().isprintable() and event.text() and self.marks.is_chosen:
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        colours = theme.colours
        self._page_painter.paint(painter, outdated)
        if not self._page_painter.is_pixels and not self._page_painter.ink.strokes:
            line = QRectF(units(1), self.height() / 2 - units(3.5), self.width() - units(2), units(3.5))
            paint_text(painter, line, self._hints[0], colours.muted, Font.TITLE if self._hints[1] else Font.BODY)
            paint_text(painter, line.translated(0, line.height()), self._hints[1], colours.muted)
        self.marks.paint(painter, outdated)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(colours.positive, 1.5, Qt.PenStyle.DashLine))
        if self._active_tool is Tool.PART and self.pressed_at is not None:
            painter.drawRect(QRectF(self.pressed_at, self.pointer))
        elif self.is_keyed or (self._active_tool is Tool.ERASER and self.underMouse()):
            painter.drawEllipse(self.pointer, ERASER_RADIUS, ERASER_RADIUS)
