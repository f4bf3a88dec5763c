"""A surface that is pressed, dragged over and let go: with a mouse, a pen, a finger or the keyboard.

Qt delivers pens and fingers as mouse events too, with their fractional positions.
"""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPointingDevice, QTabletEvent

from gui.widgets.painted import ARROWS, Painted
from gui.widgets.theme import units

CLICK_SLOP = 4  # a pointer that moves less than this has clicked
KEY_STEP = 2


class Surface(Painted):
    """Ctrl and an arrow key move the pointer. With Shift in its place, they drag it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.pressed_at: QPointF | None = None
        self.pointer = QPointF()
        self.has_moved = self.is_keyed = False
        self.is_eraser_end = False  # of a pen, for as long as that is pressed
        self._eraser_end_is_landing = False

    def pressed(self) -> None:
        raise NotImplementedError

    def moved(self, start: QPointF, has_just_begun: bool) -> None:
        """From `start` to `pointer`, pressed or not."""
        raise NotImplementedError

    def released(self, start: QPointF) -> None:
        raise NotImplementedError

    def _press(self) -> None:
        self.pressed_at, self.has_moved = self.pointer, False
        self.pressed()

    def _move(self, to: QPointF) -> None:
        start, had_moved = self.pointer, self.has_moved
        self.pointer = QPointF(min(max(to.x(), 0), self.width()), min(max(to.y(), 0), self.height()))
        if self.pressed_at is not None:
            self.has_moved |= (self.pointer - self.pressed_at).manhattanLength() >= CLICK_SLOP
        if self.pointer != start:
            self.moved(start, self.has_moved and not had_moved)

    def _release(self) -> None:
        if (start := self.pressed_at) is not None:
            self.released(start)
            self.pressed_at, self.is_eraser_end = None, False
            self.update()

    def tabletEvent(self, event: QTabletEvent) -> None:
        """Notes which end of a pen comes down, which the mouse event that follows does not say on every system."""
        if event.type() != QEvent.Type.TabletMove:
            is_eraser = event.pointerType() == QPointingDevice.PointerType.Eraser
            self._eraser_end_is_landing = is_eraser and event.type() == QEvent.Type.TabletPress
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._release()  # in case the last release was lost
            self.pointer, self.is_keyed = event.position(), False
            self.is_eraser_end, self._eraser_end_is_landing = self._eraser_end_is_landing, False
            self._press()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.is_keyed and not event.buttons() & Qt.MouseButton.LeftButton:
            self._release()  # it hovers, so a release was lost
        if self.is_keyed and self.pressed_at is None:
            self.is_keyed = False
            self.update()
        self._move(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._move(event.position())
            self._release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_dragging = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() not in ARROWS or not (is_dragging or event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            super().keyPressEvent(event)
            return
        if not self.is_keyed:
            self.pointer, self.is_keyed = QRectF(self.rect()).center(), True
        if is_dragging and self.pressed_at is None:
            self._press()
        self._move(self.pointer + QPointF(*ARROWS[Qt.Key(event.key())]) * units(KEY_STEP))
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift and self.is_keyed:
            self._release()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.is_keyed:
            self._release()
        super().focusOutEvent(event)
