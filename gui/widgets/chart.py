"""Curves, each named where it ends."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from gui.widgets.builders import LINE, at_least
from gui.widgets.painted import LEFT, write
from gui.widgets.theme import Text, follow_look, font, look, units
from network.arrays import Floats


class Curve(NamedTuple):
    name: str
    x: Floats
    y: Floats
    colour: int | None = 0  # its place in the theme's series, or None for grey


class Chart(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str, unit: str = "", names: float = 7.5) -> None:
        """`names` is the room on the right for those of the curves."""
        super().__init__(enableMenu=False)
        self.curves: Sequence[Curve] = []
        self.across = ""  # what the horizontal axis counts
        self.hint = ""  # for when there are none
        self._unit, self._names, self._spans = unit, names, (1.0, 0.0, 1.0)
        self._lines: list[pg.PlotCurveItem] = []
        at_least(self, 20, 9).setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.showGrid(y=True, alpha=1)
        follow_look(self, self._restyle)

    def sizeHint(self) -> QSize:
        return self.minimumSize()  # type: ignore[no-any-return]

    def _restyle(self) -> None:
        self.setBackground(look.colours.paper)
        self.getPlotItem().layout.setContentsMargins(0, 0, units(self._names), 0)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(None)
            axis.setTickPen(look.colours.line)
            axis.setTextPen(look.colours.muted)
            axis.setStyle(tickFont=font(Text.SMALL, 0.9), tickLength=0, hideOverlappingLabels=False)
            axis.setZValue(-1000)
        self.getAxis("left").setWidth(units(5))
        self.getAxis("bottom").setHeight(units(2.5))
        self._lay_out_axes(*self._spans)
        self.show_curves(self.curves, *self._spans)

    def show_curves(self, curves: Sequence[Curve], end: float, low: float, high: float) -> None:
        if (end, low, high) != self._spans:  # axes are slow to paint anew
            self._lay_out_axes(end, low, high)
        self.curves = curves
        while len(self._lines) < len(curves):
            self._lines.append(pg.PlotCurveItem(antialias=True, connect="finite"))
            self.addItem(self._lines[-1])
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(curves))
            if line.isVisible():
                _, x, y, place = curves[index]
                colour = look.colours.quiet if place is None else look.colours.series[place % len(look.colours.series)]
                line.setData(x, y, pen=pg.mkPen(colour, width=(3.5 if place is None else 2) * look.zoom))
        told = (
            f"{curve.name} ends at {curve.y[-1]:.3g}{self._unit}" for curve in curves if np.isfinite(curve.y[-1:]).any()
        )
        self.setAccessibleDescription(", ".join(told))
        self.viewport().update()

    def _lay_out_axes(self, end: float, low: float, high: float) -> None:
        self._spans = end, low, high
        self.setRange(xRange=(0, end), yRange=(low - (high - low) / 14, high + (high - low) / 12), padding=0)
        self.getAxis("left").setTicks([[(each, f"{each:g}{self._unit}") for each in _round_numbers(low, high)]])
        self.getAxis("bottom").setTicks([[(each, f"{each:,g}") for each in _round_numbers(0, end) if each % 1 == 0]])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, line, (_, low, high) = look.colours, units(LINE) - 2, self._spans
        ends = [
            (self.getPlotItem().vb.mapViewToScene(QPointF(curve.x[-1], np.clip(curve.y[-1], low, high))), curve)
            for curve in self.curves
            if len(curve.x) and np.isfinite(curve.y[-1])
        ]
        left = max((end.x() for end, _ in ends), default=0) + units(1)
        with QPainter(self.viewport()) as painter:
            if not ends and self.hint:
                painter.fillRect(self.rect(), colours.paper)
                write(painter, QRectF(self.rect()), self.hint, colours.muted)
            if ends and self.across:
                right = self.width() - units(self._names - 1.75)
                write(
                    painter,
                    QRectF(right, self.height() - units(2.5), self.width() - right, line),
                    self.across,
                    colours.muted,
                    Text.SMALL,
                    LEFT,
                )
            free = 0.0  # names that would overlap stand one under the other
            for place, (end, curve) in enumerate(sorted(ends, key=lambda each: each[0].y())):
                top = max(free, min(end.y() - line / 2, self.height() - line * (len(ends) - place + 1.3)))
                colour = colours.muted if curve.colour is None else colours.series[curve.colour % len(colours.series)]
                rect, free = QRectF(left, top, self.width() - left, line), top + line
                write(painter, rect, curve.name, colour, Text.SMALL_STRONG, LEFT)


def _round_numbers(low: float, high: float) -> list[float]:
    magnitude = 10 ** np.floor(np.log10((high - low) / 4))
    step = next(each * magnitude for each in (1, 2, 2.5, 5, 10) if (high - low) / (each * magnitude) <= 5)
    return [round(float(each * step), 10) + 0 for each in range(int(np.ceil(low / step)), int(high / step + 1e-9) + 1)]
