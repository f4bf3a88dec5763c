"""Two bars for each layer: the size of its gradient, and its share of dead or saturated neurons."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from gui.widgets.builders import LINE, at_least, tip
from gui.widgets.painted import LEFT, RIGHT, Painted, write
from gui.widgets.theme import Text, look, units
from network.core.health import LayerHealth

LOWEST_POWER = -6
HIGHEST_POWER = 3
POWERS = {-6: "10⁻⁶", -3: "10⁻³", 0: "1", 3: "10³"}
AXIS = 4.5  # wide
WIDEST_BAR = 5
MOST_TOLD = 12  # layers, in the tooltip


class HealthChart(Painted):
    def __init__(self) -> None:
        super().__init__("Health")
        at_least(self, 19, 18)
        self.layers: Sequence[LayerHealth] = []

    def show_layers(self, layers: Sequence[LayerHealth]) -> None:
        if layers is self.layers:
            return
        self.layers = layers
        told = [
            f"{name}: gradient {layer.gradient:.2g}, {layer.dead:.0%} dead, {layer.saturated:.0%} saturated"
            for name, layer in zip(self._names("Layer ", "Outputs"), layers, strict=True)
        ]
        self.setAccessibleDescription(". ".join(told))
        if len(told) > MOST_TOLD:
            told[MOST_TOLD // 2 : -MOST_TOLD // 2] = ["…"]
        self.setToolTip(tip("\n".join(told)) if told else "")
        self.update()

    def _names(self, hidden: str, last: str) -> list[str]:
        count = len(self.layers)
        return [last if number == count else f"{hidden}{number}" for number in range(1, count + 1)]

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        line = units(LINE)
        room = self.height() - line
        upper = QRectF(0, 0, self.width(), 0.6 * room)
        lower = QRectF(0, upper.bottom() + units(1), self.width(), 0.4 * room - units(1))
        ticks = {_on_log_scale(10.0**power): text for power, text in POWERS.items()}
        sizes = [_on_log_scale(layer.gradient) for layer in self.layers]
        self._paint_bars(painter, upper, "Gradient, on a log scale", ticks, sizes, look.colours.positive)
        shares = [layer.dead + layer.saturated for layer in self.layers]
        self._paint_bars(painter, lower, "Dead or saturated", {0: "0", 1: "100%"}, shares, look.colours.doubt)
        if self.layers:
            self._paint_names(painter, QRectF(units(AXIS), room, self.width() - units(AXIS), line))

    def _paint_bars(
        self, painter: QPainter, rect: QRectF, title: str, ticks: dict[float, str], heights: list[float], colour: QColor
    ) -> None:
        """The ticks and the heights run from 0 to 1."""
        line, muted = units(LINE), look.colours.muted
        write(painter, QRectF(rect.left(), rect.top(), rect.width(), line), title, muted, Text.SMALL, LEFT)
        plot = rect.adjusted(units(AXIS), line + units(1), 0, 0)
        for height, text in ticks.items():
            y = round(plot.bottom() - height * plot.height()) + 0.5
            painter.setPen(look.colours.line)
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            write(
                painter, QRectF(-units(1), y - line / 2, plot.left() + units(0.5), line), text, muted, Text.SMALL, RIGHT
            )
        for place, height in enumerate(heights):
            pitch = plot.width() / len(heights)
            width = min(0.7 * pitch, units(WIDEST_BAR))
            left = plot.left() + (place + 0.5) * pitch - width / 2
            painter.fillRect(QRectF(left, plot.bottom(), width, -height * plot.height()).normalized(), colour)

    def _paint_names(self, painter: QPainter, rect: QRectF) -> None:
        """Name as many layers as there is room for, and the outputs always."""
        names = self._names("", "out")
        pitch = rect.width() / len(names)
        widest = units(2.75)
        every = math.ceil(units(2) / pitch)
        for place in [*range(0, len(names) - every, every), len(names) - 1]:
            left = min(rect.left() + (place + 0.5) * pitch - widest / 2, rect.right() - widest)
            write(
                painter, QRectF(left, rect.top(), widest, rect.height()), names[place], look.colours.muted, Text.SMALL
            )


def _on_log_scale(gradient: float) -> float:
    """Place a gradient between 0 and 1. One that has overflowed is at the top."""
    if math.isnan(gradient):
        return 1.0
    power = np.log10(np.clip(gradient, 10.0**LOWEST_POWER, 10.0**HIGHEST_POWER))
    return float(power - LOWEST_POWER) / (HIGHEST_POWER - LOWEST_POWER)
