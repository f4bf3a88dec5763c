"""What the widgets that paint themselves have in common."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.theme import Text, follow_look, font, look, units

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
LEFT, CENTRED, RIGHT = (
    each | Qt.AlignmentFlag.AlignVCenter
    for each in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
)
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason)


class Painted(QWidget):
    """It takes the room that it is given, and shows a ring when the keyboard has brought the focus."""

    rounding = 0.75

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._has_ring = False
        follow_look(self, self.update)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._has_ring = event.reason() in _BY_KEYBOARD
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter, QRectF(event.rect()))
            if self._has_ring and self.hasFocus():
                pill(painter, QRectF(self.rect()), None, look.colours.positive, units(self.rounding), 2)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        raise NotImplementedError


def pill(
    painter: QPainter, rect: QRectF, fill: QColor | None, border: QColor | None, radius: float, width: float = 1
) -> None:
    """A rounded rectangle, with its border on the inside."""
    inset = width / 2 if border else 0
    painter.setPen(QPen(border, width) if border else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    colour: QColor,
    size: Text = Text.BODY,
    align: Qt.AlignmentFlag = CENTRED,
) -> None:
    """One line. What does not fit ends in "…"."""
    painter.setFont(font(size))
    painter.setPen(colour)
    if len(text) > 1:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(rect.width()) + 1)
    painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)


def around(x: float, y: float, width: float, height: float) -> QRectF:
    return QRectF(x - width / 2, y - height / 2, width, height)


def paint_cross(painter: QPainter, rect: QRectF) -> None:
    """The sign of a neuron that is off."""
    painter.setPen(QPen(look.colours.ink, 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawLine(rect.topLeft(), rect.bottomRight())
    painter.drawLine(rect.topRight(), rect.bottomLeft())
