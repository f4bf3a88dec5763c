"""The bar chart of a model's outputs."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.theme import colours, faded, smooth_painter
from network.arrays import Floats
from network.recognizer import class_name

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
MAX_ROW_HEIGHT = 34


class Bars(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The network's outputs")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.outputs: Floats = np.zeros(10)
        self._as_shares = True

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("not a digit 100%") + 60, 11 * self.fontMetrics().height())

    def show_outputs(self, outputs: Floats, as_shares: bool) -> None:
        """All zeros stand for no answer."""
        self.outputs, self._as_shares = np.nan_to_num(outputs), as_shares
        spoken = (f"{class_name(index)}: {self._written(value)}" for index, value in enumerate(self.outputs.tolist()))
        self.setAccessibleDescription(", ".join(spoken) if self.outputs.any() else "")
        self.update()

    def _written(self, value: float) -> str:
        return f"{min(value, 0.99):.0%}" if self._as_shares else f"{value:.2f}"

    @property
    def _row_height(self) -> float:
        return min(self.height() / len(self.outputs), MAX_ROW_HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := int(event.position().y() / self._row_height)) < len(self.outputs):
            self.picked.emit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics, height = colours(self), self.fontMetrics(), self._row_height
        names = metrics.horizontalAdvance(class_name(len(self.outputs) - 1)) + 2
        numbers = metrics.horizontalAdvance("−0.00")
        winner = int(self.outputs.argmax()) if self.outputs.any() else None
        with smooth_painter(self) as painter:
            for index, value in enumerate(self.outputs.tolist()):
                top = index * height
                track = QRectF(names + 8, top + 0.2 * height, self.width() - names - numbers - 10, 0.6 * height)
                painter.fillRect(track, faded(theme.faint, 0.55))
                track.setWidth(track.width() * min(max(value, 0), 1))
                painter.fillRect(track, theme.positive if index == winner else theme.muted)
                painter.setPen(theme.ink if index == winner else theme.muted)
                painter.drawText(QRectF(0, top, names, height), _RIGHT, class_name(index))
                if abs(value) >= 0.005:
                    painter.drawText(QRectF(0, top, self.width(), height), _RIGHT, self._written(value))
