"""Turns the mouse, a pen, a finger and the keyboard into the same three calls: pressed, moved and released.

Qt delivers pens and fingers as mouse events too, with their fractional positions.
"""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPointingDevice, QTabletEvent

from gui.widgets.painted import ARROWS, Painted
from gui.widgets.theme import units

CLICK_SLOP = 4  # a pointer that moves less than this has clicked
KEY_STEP = 2


class PointerSurface(Painted):
    """Follows the pointer for a subclass. Ctrl and an arrow key move the pointer, and Shift and an arrow drag it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.pressed_at: QPointF | None = None
        self.pointer = QPointF()
        self.has_moved = False
        self.is_keyed = False  # the keyboard is moving the pointer
        self.is_eraser_end = False  # of a pen, for as long as that is pressed
        self._eraser_end_is_landing = False

    def pressed(self) -> None:
        raise NotImplementedError

    def moved(self, start: QPointF, has_just_begun: bool) -> None:
        """Handle a move from `start` to `pointer`, whether or not it is pressed."""
        raise NotImplementedError

    def released(self, start: QPointF) -> None:
        raise NotImplementedError

    def _press(self) -> None:
        self.pressed_at = self.pointer
        self.has_moved = False
        self.pressed()

    def _move(self, to: QPointF) -> None:
        start = self.pointer
        had_moved = self.has_moved
        self.pointer = QPointF(min(max(to.x(), 0), self.width()), min(max(to.y(), 0), self.height()))
        if self.pressed_at is not None:
            self.has_moved |= (self.pointer - self.pressed_at).manhattanLength() >= CLICK_SLOP
        if self.pointer != start:
            self.moved(start, self.has_moved and not had_moved)

    def _release(self) -> None:
        if (start := self.pressed_at) is not None:
            self.released(start)
            self.pressed_at = None
            self.is_eraser_end = False
            self.update()

    def tabletEvent(self, event: QTabletEvent) -> None:
        """Note which end of a pen comes down. The mouse event that follows does not say so on every system."""
        if event.type() != QEvent.Type.TabletMove:
            is_eraser = event.pointerType() == QPointingDevice.PointerType.Eraser
            self._eraser_end_is_landing = is_eraser and event.type() == QEvent.Type.TabletPress
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._release()  # in case the last release was lost
            self.pointer = event.position()
            self.is_keyed = False
            self.is_eraser_end = self._eraser_end_is_landing
            self._eraser_end_is_landing = False
            self._press()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.is_keyed and not event.buttons() & Qt.MouseButton.LeftButton:
            self._release()  # the button is up, so a release may have been lost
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
            self.pointer = QRectF(self.rect()).center()
            self.is_keyed = True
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
