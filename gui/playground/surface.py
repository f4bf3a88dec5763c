"""XOR's decision surface: the network's output for every pair of inputs."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.widgets.theme import colours, shaded, smooth_painter
from network.explain.xor import XOR_INPUTS, XOR_TARGETS, XorLab

LOW, HIGH = -0.3, 1.3
SIDE = 128


class Surface(QWidget):
    def __init__(self, lab: XorLab) -> None:
        super().__init__()
        self._lab = lab
        self.setAccessibleName("The output for every pair of inputs")
        self.setToolTip("x1 grows rightwards and x2 upwards. Each circle is a sample, with its target.")
        self.setFixedSize(SIDE, SIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours(self)
        with smooth_painter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(self.rect()), shaded(2 * self._lab.surface(48, LOW, HIGH) - 1, theme, signed=True))
            painter.setPen(QPen(theme.ink, 1))
            painter.setBrush(theme.paper)
            for (first, second), (target,) in zip(XOR_INPUTS, XOR_TARGETS, strict=True):
                centre = QPointF(first - LOW, HIGH - second) * (SIDE / (HIGH - LOW))
                painter.drawEllipse(centre, 10, 10)
                painter.drawText(
                    QRectF(centre.x() - 10, centre.y() - 10, 20, 20), Qt.AlignmentFlag.AlignCenter, str(target)
                )
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, "x1 →")
            painter.drawText(self.rect().adjusted(2, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, "↑\nx2")
