"""The bar chart of a model's outputs."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.theme import colours, faded, smooth_painter
from network.arrays import Floats
from network.models.model import Model
from network.reading.reading import spoken

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
MAX_ROW_HEIGHT = 34


class Bars(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The network's outputs")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.outputs: Floats = np.zeros(1)
        self._names, self._as_shares = [""], True

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("not a digit 100%") + 60, 11 * self.fontMetrics().height())

    def show_outputs(self, model: Model, outputs: Floats | None) -> None:
        self._names, self._as_shares = list(map(spoken, model.labels)), model.gives_shares
        self.outputs = np.zeros(len(model.labels)) if outputs is None else np.nan_to_num(outputs)
        told = (
            f"{name}: {self._written(value)}" for name, value in zip(self._names, self.outputs.tolist(), strict=True)
        )
        self.setAccessibleDescription(", ".join(told) if self.outputs.any() else "")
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
        names = max(map(metrics.horizontalAdvance, self._names)) + 2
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
                painter.drawText(QRectF(0, top, names, height), _RIGHT, self._names[index])
                if abs(value) >= 0.005:
                    painter.drawText(QRectF(0, top, self.width(), height), _RIGHT, self._written(value))
