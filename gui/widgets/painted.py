"""Provides base classes and helpers for the widgets that paint themselves."""

from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.theme import Font, follow_theme, font, theme, units

Part = TypeVar("Part")

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
LEFT, CENTRED, RIGHT = (
    each | Qt.AlignmentFlag.AlignVCenter
    for each in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
)
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason)


class Painted(QWidget):
    """Fills the room that it is given, and shows a ring when the keyboard has brought the focus to it."""

    rounding = 0.75

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._has_ring = False
        follow_theme(self, self.update)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._has_ring = event.reason() in _BY_KEYBOARD
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter, QRectF(event.rect()))
            if self._has_ring and self.hasFocus():
                paint_box(painter, QRectF(self.rect()), None, theme.colours.positive, units(self.rounding), 2)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        """Paint the widget. Only the `outdated` rectangle has to be painted again."""
        raise NotImplementedError


class Pickable(Painted, Generic[Part]):
    """Shows a picture whose parts can be pointed at and clicked."""

    pointing = Signal()  # at another part, or at none
    picked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMouseTracking(True)
        self.pointed: Part | None = None

    def part_at(self, point: QPointF) -> Part | None:
        raise NotImplementedError

    def point_at(self, part: Part | None) -> None:
        if part != self.pointed:
            self.pointed = part
            self.setCursor(Qt.CursorShape.ArrowCursor if part is None else Qt.CursorShape.PointingHandCursor)
            self.update()
            self.pointing.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at(self.part_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (part := self.part_at(event.position())) is not None:
            self.point_at(None)  # a finger causes no leaveEvent
            self.picked.emit(part)


def paint_box(
    painter: QPainter, rect: QRectF, fill: QColor | None, border: QColor | None, radius: float, width: float = 1
) -> None:
    """Paint a rounded rectangle, with its border on the inside."""
    inset = width / 2 if border else 0
    painter.setPen(QPen(border, width) if border else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


def paint_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    colour: QColor,
    size: Font = Font.BODY,
    align: Qt.AlignmentFlag = CENTRED,
) -> None:
    """Paint one line of text, which ends in "…" if it does not fit."""
    painter.setFont(font(size))
    painter.setPen(colour)
    if len(text) > 1:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(rect.width()) + 1)
    painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)


def rect_around(x: float, y: float, width: float, height: float) -> QRectF:
    """Return a rectangle with its centre at (x, y)."""
    return QRectF(x - width / 2, y - height / 2, width, height)


def paint_cross(painter: QPainter, rect: QRectF) -> None:
    """Paint the cross that marks a neuron as switched off."""
    painter.setPen(QPen(theme.colours.ink, 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawLine(rect.topLeft(), rect.bottomRight())
    painter.drawLine(rect.topRight(), rect.bottomLeft())
