"""Draws a network that reads a frame: a column of neurons for each layer, and the links that matter most."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen, QPixmap, QResizeEvent

from gui.widgets.builders import LINE, at_least
from gui.widgets.painted import ARROWS, LEFT, Painted, around, paint_cross, pill, write
from gui.widgets.shading import paint_tile, shaded, to_unit
from gui.widgets.theme import Text, faded, look, units
from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.explain.narration import Weight
from network.explain.signal import Link
from network.ink.marks import SIDE
from network.reading.reading import symbol

MOST_SHOWN = 16  # neurons of a layer
LINKS, LINKS_WHILE_WRITING = 56, 24  # in all
LOWEST_ROW, LARGEST_RADIUS, LARGEST_FRAME = 2.25, 2, 14
FILLS = 12  # shades of a neuron
THIN = 0.6  # a link weaker than this share of the strongest is a hairline, which is many times quicker to paint


@dataclass(frozen=True)
class Scene:
    """Layer 0 is the frame."""

    net: Network
    labels: Sequence[str]
    values: list[Floats]  # for each layer
    shown: Mapping[int, Integers]  # the neurons of each later layer that are drawn
    links: Mapping[int, list[Link]] = field(default_factory=dict)  # from a layer to the next
    ringed: tuple[int, int] | None = None  # a layer, and a neuron in it
    marked: Weight | None = None
    off: Collection[tuple[int, int]] = ()
    is_scaled: bool = False  # to ±1 across all layers. Otherwise each layer is drawn on a scale of its own.


class Column(NamedTuple):
    centres: dict[int, QPointF]
    radius: float
    pitch: float


class Diagram(Painted):
    neuron_picked = Signal(int, int)
    neuron_switched = Signal()
    room_changed = Signal()

    def __init__(self) -> None:
        super().__init__("Diagram of the network")
        self.setAccessibleDescription("The arrow keys choose a neuron.")
        at_least(self, 36, 22).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.scene: Scene | None = None
        self._pictures: dict[int, QImage] = {}
        self._pictured: tuple[object, ...] = ()

    @property
    def room(self) -> int:
        """How many neurons of a layer fit."""
        return max(4, min(MOST_SHOWN, (self.height() - units(2 * LINE)) // units(LOWEST_ROW)))

    def show_scene(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        is_alike = before is not None and before.net is scene.net and len(before.shown[1]) == len(scene.shown[1])
        self.update(0, 0, self.width(), self.height() - units(2 * LINE) * is_alike)  # the captions are as they were

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.room_changed.emit()

    def _frame(self) -> QRectF:
        side = min(0.14 * self.width(), units(LARGEST_FRAME))
        return QRectF(1, (self.height() - units(2 * LINE) - side) / 2, side, side)

    def columns(self) -> dict[int, Column]:
        assert self.scene is not None
        shown, height = self.scene.shown, self.height() - units(2 * LINE)
        longest = max(len(symbol(each)) for each in self.scene.labels)
        tile = min(height / len(shown[1]), units(7))
        first = self._frame().right() + units(2) + tile + min(0.36 * tile, units(LARGEST_RADIUS))
        last = self.width() - units(min(3.5 + longest, 11))
        columns = {}
        for layer, neurons in shown.items():
            x = first + (last - first) * ((layer - 1) / (len(shown) - 1) if len(shown) > 1 else 0.6)
            pitch = min(height / len(neurons), units(8))
            top = (height - pitch * (len(neurons) - 1)) / 2
            radius = min(0.34 * pitch, units(LARGEST_RADIUS), 0.3 * (last - first) / len(shown))
            centres = {
                index: QPointF(round(x), round(top + place * pitch)) for place, index in enumerate(neurons.tolist())
            }
            columns[layer] = Column(centres, radius, pitch)
        return columns

    def mousePressEvent(self, event: QMouseEvent) -> None:
        distances = {
            (layer, index): (centre - event.position()).manhattanLength()
            for layer, column in self.columns().items()
            for index, centre in column.centres.items()
        }
        if distances[nearest := min(distances, key=distances.__getitem__)] < units(9):
            self.neuron_picked.emit(*nearest)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.neuron_switched.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.neuron_switched.emit()
        if event.key() not in ARROWS or self.scene is None:
            super().keyPressEvent(event)
            return
        shown, (across, down) = self.scene.shown, ARROWS[Qt.Key(event.key())]
        layer, index = self.scene.ringed or (1, int(shown[1][0]))
        place, layer = shown[layer].tolist().index(index) + down, min(max(layer + across, 1), len(shown))
        self.neuron_picked.emit(layer, int(shown[layer][place % len(shown[layer])]))

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        if (scene := self.scene) is None:
            return
        columns, frame = self.columns(), self._frame()
        paint_tile(painter, frame, shaded(scene.values[0]))
        self._paint_marked(painter, scene, columns)
        for layer, links in scene.links.items():
            _paint_links(painter, links, columns[layer], columns[layer + 1], scene.is_scaled)
        self._paint_weights(painter, scene, columns[1])
        for layer, column in columns.items():
            self._paint_neurons(painter, scene, layer, column)
        if outdated.bottom() > self.height() - units(2 * LINE):
            self._paint_captions(painter, scene, columns)

    def _paint_captions(self, painter: QPainter, scene: Scene, columns: Mapping[int, Column]) -> None:
        frame = self._frame()
        self._caption(painter, frame.center().x(), frame.width() + units(1), str(len(scene.values[0])), "pixels")
        for layer, column in columns.items() if len(columns) < self.width() / units(9) else ():
            count, total, x = len(column.centres), len(scene.values[layer]), next(iter(column.centres.values())).x()
            kind = "outputs" if layer == len(columns) else "neurons"
            self._caption(painter, x, units(9), str(count), kind if count == total else f"of {total:,}")

    def _caption(self, painter: QPainter, x: float, width: float, *lines: str) -> None:
        for number, text in enumerate(lines):
            rect = around(x, self.height() - units(LINE) * (1.45 - 0.9 * number), width, units(LINE))
            write(painter, rect, text, look.colours.muted, Text.SMALL)

    def _paint_weights(self, painter: QPainter, scene: Scene, column: Column) -> None:
        if self._pictured != (scene.net, look.colours):
            self._pictured, self._pictures = (scene.net, look.colours), {}
        side = min(column.pitch, units(7)) - 2
        for index, centre in column.centres.items():
            if index not in self._pictures:
                self._pictures[index] = shaded(to_unit(scene.net.weights[0][:, index]), signed=True)
            square = around(centre.x() - column.radius - units(0.875) - side / 2, centre.y(), side, side)
            paint_tile(
                painter, square, self._pictures[index], look.colours.positive if scene.ringed == (1, index) else None
            )

    def _paint_neurons(self, painter: QPainter, scene: Scene, layer: int, column: Column) -> None:
        colours, values, is_last = look.colours, scene.values[layer], layer == len(scene.shown)
        shares = values if scene.is_scaled or (is_last and 0 <= values.min() <= values.max() <= 1) else to_unit(values)
        winner, ratio = (
            int(values.argmax()) if values.max() > 0 and not scene.is_scaled else None,
            self.devicePixelRatioF(),
        )
        for index, centre in column.centres.items():
            share = float(shares[index]) if math.isfinite(shares[index]) else 1
            fill = faded(colours.positive if share > 0 else colours.negative, round(FILLS * abs(share)) / FILLS)
            disc = _disc(fill.rgba(), colours.quiet.rgb(), round(column.radius), ratio)
            painter.drawPixmap(centre.toPoint() - QPoint(1, 1) * (round(column.radius) + 1), disc)
            if (layer, index) in scene.off:
                paint_cross(painter, around(centre.x(), centre.y(), column.radius, column.radius))
            if scene.ringed == (layer, index):
                painter.setPen(QPen(colours.ink, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(centre, column.radius + 3, column.radius + 3)
            if is_last:
                left = centre.x() + column.radius + units(1)
                rect = QRectF(left, centre.y() - column.pitch / 2, self.width() - left, column.pitch)
                style = (colours.ink, Text.STRONG) if index == winner else (colours.muted, Text.BODY)
                write(painter, rect, symbol(scene.labels[index]), *style, LEFT)

    def _paint_marked(self, painter: QPainter, scene: Scene, columns: Mapping[int, Column]) -> None:
        if scene.marked:
            (layer, source, target), frame = scene.marked, self._frame()
            pixel = frame.topLeft() + QPointF(source % SIDE + 0.5, source // SIDE + 0.5) * (frame.width() / SIDE)
            start = columns[layer].centres[source] + QPointF(columns[layer].radius, 0) if layer else pixel
            end = columns[layer + 1].centres[target] - QPointF(columns[layer + 1].radius, 0)
            painter.strokePath(curve(start, end), QPen(faded(look.colours.ink, 0.3), units(1)))


@lru_cache(maxsize=512)
def _disc(fill: int, outline: int, radius: int, ratio: float) -> QPixmap:
    """Ready-made, since smooth circles are slow to paint."""
    pixmap = QPixmap(QSize(2, 2) * ((radius + 1) * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        pill(painter, QRectF(1, 1, 2 * radius, 2 * radius), QColor.fromRgba(fill), QColor(outline), radius)
    return pixmap


def _paint_links(painter: QPainter, links: list[Link], sources: Column, targets: Column, is_scaled: bool) -> None:
    strongest = 1 if is_scaled else max((abs(link.value) for link in links), default=0) or 1
    for link in reversed(links):
        share = abs(link.value) / strongest if math.isfinite(link.value) else 1
        colour = faded(look.colours.positive if link.value > 0 else look.colours.negative, 0.3 + 0.6 * share)
        start = sources.centres[link.source] + QPointF(sources.radius, 0)
        end = targets.centres[link.target] - QPointF(targets.radius, 0)
        painter.strokePath(curve(start, end), QPen(colour, 0 if share < THIN else 3 * share * look.zoom))


def curve(start: QPointF, end: QPointF) -> QPainterPath:
    path, reach = QPainterPath(start), QPointF((end.x() - start.x()) / 2, 0)
    path.cubicTo(start + reach, end - reach, end)
    return path
