"""The canvas: shows a page with its digits boxed, and turns the pointer into signals.

Qt delivers pens and fingers as mouse events too, with their fractional positions.
"""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.ink_painting import PEN_WIDTH, rect_of
from gui.widgets.page_layer import PageLayer
from gui.widgets.theme import colours, faded, scaled_font, smooth_painter
from network.ink.drawing import Drawing
from network.ink.marks import Box, Ink
from network.reading.reading import Reading

ERASER_RADIUS = 14
CLICK_SLOP = 4  # a pointer that moves less than this has clicked
MAX_BOXES = 60  # beyond this, a drawing shows only the selected digit's box


class Canvas(QWidget):
    drawn = Signal(tuple)  # the next point of a stroke
    erased = Signal(tuple, tuple, float)  # from, to, radius
    lifted = Signal()
    mark_picked = Signal(int)
    part_picked = Signal(object)  # a Box of the picture, or None for all of it

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("canvas")
        self.setAccessibleName("Drawing canvas")
        self.setAccessibleDescription("Draw a digit or a number. The left and right arrow keys select a digit.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 150)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.hint = "Draw a digit or a number"
        self._layer = PageLayer(self)
        self._reading, self._selected = Reading(), 0
        self._shown_boxes: set[tuple[tuple[float, float, float, float], str, bool]] = set()
        self._erasing = False
        self._pressed_at: QPointF | None = None
        self._pointer = QPointF()
        self._has_moved = False

    def sizeHint(self) -> QSize:
        return QSize(560, 420)

    @property
    def is_pressed(self) -> bool:
        return self._pressed_at is not None

    def show_ink(self, ink: Ink, is_own: bool = True) -> None:
        """`is_own` is for what was drawn here, in the canvas's own coordinates."""
        grown = self._layer.grown_stroke(ink) if self.is_pressed and not self._erasing else None
        self._layer.show(ink, is_own, may_refit=not self.is_pressed)
        self._update_round(grown) if grown else self.update()

    def show_reading(self, reading: Reading, selected: int) -> None:
        self._reading, self._selected = reading, selected
        boxes = {
            ((box.x(), box.y(), box.width(), box.height()), reading.found[index].text, index == selected)
            for index, box in self._boxes()
        }
        for rect, _, _ in boxes ^ self._shown_boxes:
            self._update_round(QRectF(*rect))
        self._shown_boxes = boxes

    def _update_round(self, rect: QRectF) -> None:
        """Repainting only what has changed keeps the ink close behind the pen on a large, dense screen."""
        room = self.fontMetrics().height() + PEN_WIDTH  # for a box's tag
        self.update(rect.adjusted(-room, -room, room, room).toAlignedRect())

    def set_erasing(self, erasing: bool) -> None:
        self._erasing = erasing
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layer.show(self._layer.ink, self._layer.is_own, may_refit=True)
        self.show_reading(self._reading, self._selected)

    def _on_page(self, position: QPointF) -> tuple[float, float]:
        point = self._layer.view.inverted()[0].map(position)
        return point.x(), point.y()

    def _inside(self, position: QPointF) -> QPointF:
        return QPointF(min(max(position.x(), 0), self.width()), min(max(position.y(), 0), self.height()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = self._pointer = event.position()
            self._has_moved = False
            if self._erasing:
                self._erase_to(self._pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = self._inside(event.position())
        if self._pressed_at is not None:
            just_started = not self._has_moved and (position - self._pressed_at).manhattanLength() >= CLICK_SLOP
            self._has_moved |= just_started
            if self._erasing:
                self._erase_to(position)
            elif self._has_moved and not self._layer.is_picture and position != self._pointer:
                if just_started:
                    self._start_stroke(self._pressed_at)
                self.drawn.emit(self._on_page(position))
        self._pointer = position
        if self._erasing or (self.is_pressed and self._layer.is_picture):
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed_at is None:
            return
        self.mouseMoveEvent(event)
        if self._layer.is_picture and self._has_moved:
            part = self._layer.view.inverted()[0].mapRect(QRectF(self._pressed_at, self._pointer).normalized())
            self.part_picked.emit(Box(part.left(), part.top(), part.right(), part.bottom()))
        elif not self._has_moved and not self._erasing:
            self._click(self._pressed_at)
        self._pressed_at = None
        self.lifted.emit()
        self.update()

    def _start_stroke(self, position: QPointF) -> None:
        if not self._layer.is_own:  # drawing over an example starts a fresh page
            self._layer.show(Drawing(), is_own=True, may_refit=True)
        self.drawn.emit(self._on_page(position))

    def _click(self, position: QPointF) -> None:
        # A tap just beside a drawn digit, or at a sign, is a point or one of the dots of a ÷.
        inset = 0 if self._layer.is_picture else PEN_WIDTH / 2
        boxes = ((index, box.adjusted(inset, inset, -inset, -inset)) for index, box in self._boxes())
        hits = [
            index
            for index, box in boxes
            if box.contains(position) and not (inset and self._reading.found[index].is_sign)
        ]
        if hits:
            self.mark_picked.emit(min(hits, key=lambda index: self._reading.found[index].mark.box.size))
        elif self._layer.is_picture:
            self.part_picked.emit(None)
        elif self._layer.is_own:
            self._start_stroke(position)

    def _erase_to(self, position: QPointF) -> None:
        self.erased.emit(self._on_page(self._pointer), self._on_page(position), ERASER_RADIUS / self._layer.view.m11())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.mark_picked.emit(self._selected + (1 if event.key() == Qt.Key.Key_Right else -1))
        elif event.key() == Qt.Key.Key_Escape and self._layer.is_picture:
            self.part_picked.emit(None)
        else:
            super().keyPressEvent(event)

    def _boxes(self) -> list[tuple[int, QRectF]]:
        """A lone drawn digit needs no box."""
        found, is_picture = self._reading.found, self._layer.is_picture
        if len(found) < 2 and not is_picture:
            return []
        shown = [self._selected] if len(found) > MAX_BOXES and not is_picture else range(len(found))
        room = 3 if is_picture else PEN_WIDTH
        boxes = ((index, self._layer.view.mapRect(rect_of(found[index].mark.box))) for index in shown)
        return [(index, box.adjusted(-room, -room, room, room)) for index, box in boxes]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours(self)
        with smooth_painter(self) as painter:
            self._layer.paint(painter)
            if self._layer.is_blank:
                painter.setPen(theme.muted)
                painter.setFont(scaled_font(self, 1.4))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.hint)
            self._paint_boxes(painter)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(theme.positive, 1.5, Qt.PenStyle.DashLine))
            if self._layer.is_picture and self._pressed_at is not None and self._has_moved:
                painter.drawRect(QRectF(self._pressed_at, self._pointer))
            elif self._erasing and self.underMouse():
                painter.drawEllipse(self._pointer, ERASER_RADIUS, ERASER_RADIUS)
            painter.setPen(QPen(faded(theme.positive, 0.6) if self.hasFocus() else theme.faint, 1))
            painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))

    def _paint_boxes(self, painter: QPainter) -> None:
        theme = colours(self)
        painter.setFont(scaled_font(self, 1, bold=True))
        side = painter.fontMetrics().height() + 2
        for index, box in self._boxes():
            colour = theme.positive if index == self._selected else theme.muted
            painter.setPen(QPen(colour, 2 if index == self._selected else 0.6))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box)
            if box.width() > side or index == self._selected:
                tag = QRectF(box.left(), max(0, box.top() - side), side, side)
                painter.fillRect(tag, colour)
                painter.setPen(theme.paper)
                painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, self._reading.found[index].text)
