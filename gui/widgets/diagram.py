"""Draws a network: a column of neurons for each layer, with chosen connections between them.

A layer's neurons fill a grid that is as fine as it needs to be, so 2 show as circles and 1,000 as a mosaic.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.theme import colours, faded, shaded, smooth_painter, to_unit
from network.arrays import Floats
from network.explain.narration import Weight, number
from network.explain.signal import Link
from network.ink.marks import PIXELS, SIDE
from network.reading.reading import symbol

ROOMY = 16  # up to this many neurons stand in one column
TINY = 3  # with no layer larger than this, every number is written out
_CENTRED = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Scene:
    values: list[Floats] = field(default_factory=list)  # for each layer, the input first
    links: list[list[Link]] = field(default_factory=list)  # from each layer to the next
    ringed: tuple[int, int] | None = None  # a layer, and a neuron in it
    marked: Weight | None = None
    labels: Sequence[str] = ()  # of the outputs


@dataclass(frozen=True)
class _Grid:
    rect: QRectF
    columns: int
    count: int

    @property
    def rows(self) -> int:
        return -(-self.count // self.columns)

    @property
    def pitch(self) -> float:
        return self.rect.height() / self.rows

    @property
    def radius(self) -> float:
        return min(0.42 * self.pitch, self.rect.width() / self.columns / 2)

    def centre(self, index: int) -> QPointF:
        row, column = divmod(index, self.columns)
        x = self.rect.left() + (column + 0.5) * self.rect.width() / self.columns
        return QPointF(x, self.rect.top() + (row + 0.5) * self.pitch)

    def neuron_at(self, point: QPointF) -> int | None:
        column = int((point.x() - self.rect.left()) / self.rect.width() * self.columns)
        index = int((point.y() - self.rect.top()) / self.pitch) * self.columns + column
        return index if self.rect.contains(point) and index < self.count else None


class Diagram(QWidget):
    neuron_picked = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Diagram of the network")
        self.setAccessibleDescription("The arrow keys choose a neuron.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(260, 140)
        self.scene = Scene()

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.update()

    @property
    def _is_tiny(self) -> bool:
        return max(map(len, self.scene.values)) <= TINY

    def grids(self) -> list[_Grid]:
        sizes = [len(values) for values in self.scene.values]
        slot = (self.width() - 16) / max(len(sizes), 1)
        height = self.height() - self.fontMetrics().height() - 14
        grids = []
        for layer, count in enumerate(sizes):
            if layer == 0 and count == PIXELS:
                columns, width = SIDE, min(0.8 * slot, height)
                tall = width
            elif count <= ROOMY:
                columns, width, tall = 1, min(0.7 * slot, 54 if self._is_tiny else 24), height
            else:
                columns = math.ceil(math.sqrt(count * 0.5 * slot / height))
                pitch = min(0.62 * slot / columns, height / math.ceil(count / columns), 20)
                width, tall = pitch * columns, pitch * math.ceil(count / columns)
            middle = 4 + slot * (layer + 0.5)
            if self._is_tiny:  # the weights are written between the layers, so those stand as far apart as they can
                middle = 34 + (self.width() - 68) * layer / (len(sizes) - 1)
            rect = QRectF(middle - width / 2, 6 + (height - tall) / 2, width, tall)
            grids.append(_Grid(rect, columns, count))
        return grids

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for layer, grid in enumerate(self.grids()):
            if layer and (index := grid.neuron_at(event.position())) is not None:
                self.neuron_picked.emit(layer, index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
        if event.key() not in moves or not self.scene.values:
            super().keyPressEvent(event)
            return
        (layer, index), (across, down) = self.scene.ringed or (1, 0), moves[Qt.Key(event.key())]
        layer = min(max(layer + across, 1), len(self.scene.values) - 1)
        self.neuron_picked.emit(layer, (index + down) % len(self.scene.values[layer]))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, grids = colours(self), self.grids()
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), theme.paper)
            for layer, grid in enumerate(grids):
                if grid.columns > 1:
                    self._paint_mosaic(painter, layer, grid)
            for layer, links in enumerate(self.scene.links):
                self._paint_links(painter, layer, links, grids[layer], grids[layer + 1])
            for layer, grid in enumerate(grids):
                if grid.columns == 1:
                    self._paint_circles(painter, grid, self.scene.values[layer], is_last=layer == len(grids) - 1)
                kind = {0: "in", len(grids) - 1: "out"}.get(layer, "hidden" * (self.width() > 90 * len(grids)))
                caption = QRectF(grid.rect.center().x() - 60, 0, 120, self.height() - 2)
                painter.setPen(theme.muted)
                painter.drawText(
                    caption, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, f"{grid.count} {kind}"
                )
            if self.scene.ringed:
                layer, index = self.scene.ringed
                painter.setPen(QPen(theme.ink, 3 if self.hasFocus() else 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                radius = max(grids[layer].radius + 3, 6)
                painter.drawEllipse(grids[layer].centre(index), radius, radius)

    def _paint_mosaic(self, painter: QPainter, layer: int, grid: _Grid) -> None:
        cells = np.zeros(grid.rows * grid.columns, np.float32)
        cells[: grid.count] = to_unit(self.scene.values[layer])
        painter.drawImage(grid.rect, shaded(cells.reshape(grid.rows, -1), colours(self), signed=layer > 0))
        painter.setPen(colours(self).faint)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(grid.rect)

    def _paint_circles(self, painter: QPainter, grid: _Grid, values: Floats, is_last: bool) -> None:
        theme = colours(self)
        shares = (values if 0 <= values.min() <= values.max() <= 1 else to_unit(values)).tolist()
        for index, share in enumerate(shares):
            centre = grid.centre(index)
            fill = faded(theme.positive if share > 0 else theme.negative, abs(share) * (0.45 if self._is_tiny else 1))
            painter.setPen(theme.muted)
            for brush in (theme.paper, fill):
                painter.setBrush(brush)
                painter.drawEllipse(centre, grid.radius, grid.radius)
            painter.setPen(theme.ink)
            if self._is_tiny:
                painter.drawText(_around(centre), _CENTRED, number(float(values[index])))
            elif is_last and self.scene.labels:
                painter.drawText(
                    _around(centre + QPointF(grid.radius + 10, 0)), _CENTRED, symbol(self.scene.labels[index])
                )

    def _paint_links(self, painter: QPainter, layer: int, links: list[Link], sources: _Grid, targets: _Grid) -> None:
        theme = colours(self)
        strongest = max((abs(link.value) for link in links), default=0) or 1
        for link in reversed(links):
            share = abs(link.value) / strongest if math.isfinite(link.value) else 1
            start, end = sources.centre(link.source), targets.centre(link.target)
            if self.scene.marked == (layer, link.source, link.target):
                painter.setPen(QPen(faded(theme.ink, 0.3), 9))
                painter.drawLine(start, end)
            painter.setPen(
                QPen(faded(theme.positive if link.value > 0 else theme.negative, 0.3 + 0.5 * share), 0.7 + 1.6 * share)
            )
            painter.drawLine(start, end)
        for link in links if self._is_tiny else ():
            start, end = sources.centre(link.source), targets.centre(link.target)
            place = _around(start + (end - start) * (0.29 if link.source != link.target and targets.count > 1 else 0.5))
            painter.fillRect(
                painter.boundingRect(place, _CENTRED, number(link.value)).adjusted(-4, 2, 4, -2), theme.paper
            )
            painter.setPen(theme.ink)
            painter.drawText(place, _CENTRED, number(link.value))


def _around(centre: QPointF) -> QRectF:
    return QRectF(centre.x() - 50, centre.y() - 12, 100, 24)
