"""Draws a network that reads a frame: a column of neurons for each layer, and the links that matter most."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPen, QPixmap, QResizeEvent

from gui.widgets.builders import LINE, at_least
from gui.widgets.painted import ARROWS, LEFT, Painted, paint_box, paint_cross, paint_text, rect_around
from gui.widgets.shading import paint_tile, shaded, to_unit
from gui.widgets.theme import Font, blank_pixmap, faded, theme, units
from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.explain.narration import Weight
from network.explain.signal import Link
from network.ink.marks import SIDE
from network.reading.found import symbol

MOST_SHOWN = 16  # neurons of a layer
LINKS, LINKS_WHILE_WRITING = 56, 24  # over all layers
LOWEST_ROW = 2.25
LARGEST_RADIUS = 2
LARGEST_FRAME = 14
FILLS = 12  # shades of a neuron
THIN = 0.6  # a link weaker than this share of the strongest is a hairline, which is many times quicker to paint


@dataclass(frozen=True)
class DiagramContent:
    """Holds all that a diagram shows. Layer 0 is the frame."""

    net: Network
    labels: Sequence[str]
    values: list[Floats]  # for each layer
    shown: Mapping[int, Integers]  # the neurons of each later layer that are drawn
    links: Mapping[int, list[Link]] = field(default_factory=dict)  # from a layer to the next
    ringed: tuple[int, int] | None = None  # a layer, and a neuron in it
    marked: Weight | None = None
    off: Collection[tuple[int, int]] = ()
    is_scaled: bool = False  # to ±1 across all layers. Otherwise each layer is drawn on a scale of its own.


class DrawnLayer(NamedTuple):
    """Says where the neurons of one layer are drawn. `pitch` is the distance from one to the next."""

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
        self.content: DiagramContent | None = None
        self._pictures: dict[int, QImage] = {}
        self._pictured: tuple[object, ...] = ()

    @property
    def room(self) -> int:
        """Return how many neurons of a layer fit."""
        return max(4, min(MOST_SHOWN, (self.height() - units(2 * LINE)) // units(LOWEST_ROW)))

    def show_content(self, content: DiagramContent) -> None:
        before = self.content
        self.content = content
        has_same_captions = before and before.net is content.net and len(before.shown[1]) == len(content.shown[1])
        self.update(0, 0, self.width(), self.height() - units(2 * LINE) if has_same_captions else self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.room_changed.emit()

    @property
    def _largest_tile(self) -> float:
        return max(units(7), self.width() / 10)

    def _frame(self) -> QRectF:
        side = min(0.14 * self.width(), units(LARGEST_FRAME))
        return QRectF(1, (self.height() - units(2 * LINE) - side) / 2, side, side)

    def columns(self) -> dict[int, DrawnLayer]:
        """Work out where each layer's neurons go."""
        assert self.content is not None
        shown = self.content.shown
        height = self.height() - units(2 * LINE)
        longest = max(len(symbol(each)) for each in self.content.labels)
        tile = min(height / len(shown[1]), self._largest_tile)
        first = self._frame().right() + units(2) + tile + min(0.36 * tile, units(LARGEST_RADIUS))
        last = self.width() - units(min(3.5 + longest, 11))
        columns = {}
        for layer, neurons in shown.items():
            x = first + (last - first) * ((layer - 1) / (len(shown) - 1) if len(shown) > 1 else 0.6)
            pitch = min(height / len(neurons), self._largest_tile + units(1))
            top = (height - pitch * (len(neurons) - 1)) / 2
            radius = min(0.34 * pitch, units(LARGEST_RADIUS), 0.3 * (last - first) / len(shown))
            centres = {
                index: QPointF(round(x), round(top + place * pitch)) for place, index in enumerate(neurons.tolist())
            }
            columns[layer] = DrawnLayer(centres, radius, pitch)
        return columns

    def mousePressEvent(self, event: QMouseEvent) -> None:
        distances = {
            (layer, index): (centre - event.position()).manhattanLength()
            for layer, column in self.columns().items()
            for index, centre in column.centres.items()
        }
        nearest = min(distances, key=distances.__getitem__)
        if distances[nearest] < units(9):
            self.neuron_picked.emit(*nearest)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.neuron_switched.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.neuron_switched.emit()
        if event.key() not in ARROWS or self.content is None:
            super().keyPressEvent(event)
            return
        shown = self.content.shown
        across, down = ARROWS[Qt.Key(event.key())]
        layer, index = self.content.ringed or (1, int(shown[1][0]))
        place = shown[layer].tolist().index(index) + down
        layer = min(max(layer + across, 1), len(shown))
        self.neuron_picked.emit(layer, int(shown[layer][place % len(shown[layer])]))

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        if (content := self.content) is None:
            return
        columns = self.columns()
        frame = self._frame()
        paint_tile(painter, frame, shaded(content.values[0]))
        self._paint_marked(painter, content, columns)
        for layer, links in content.links.items():
            is_lit = bool(content.values[0].any())
            _paint_links(painter, links, columns[layer], columns[layer + 1], is_lit, content.is_scaled)
        self._paint_weights(painter, content, columns[1])
        for layer, column in columns.items():
            self._paint_neurons(painter, content, layer, column)
        if outdated.bottom() > self.height() - units(2 * LINE):
            self._paint_captions(painter, content, columns)

    def _paint_captions(self, painter: QPainter, content: DiagramContent, columns: Mapping[int, DrawnLayer]) -> None:
        frame = self._frame()
        self._caption(painter, frame.center().x(), frame.width() + units(1), str(len(content.values[0])), "pixels")
        if len(columns) >= self.width() / units(9):  # the captions would overlap
            return
        for layer, column in columns.items():
            count = len(column.centres)
            total = len(content.values[layer])
            x = next(iter(column.centres.values())).x()
            kind = "outputs" if layer == len(columns) else "neurons"
            self._caption(painter, x, units(9), str(count), kind if count == total else f"of {total:,}")

    def _caption(self, painter: QPainter, x: float, width: float, *lines: str) -> None:
        for number, text in enumerate(lines):
            rect = rect_around(x, self.height() - units(LINE) * (1.45 - 0.9 * number), width, units(LINE))
            paint_text(painter, rect, text, theme.colours.muted, Font.SMALL)

    def _paint_weights(self, painter: QPainter, content: DiagramContent, column: DrawnLayer) -> None:
        """Paint the weights of each neuron of the first layer as a small picture beside it."""
        if self._pictured != (content.net, theme.colours):
            self._pictured = (content.net, theme.colours)
            self._pictures = {}
        side = min(0.92 * column.pitch, self._largest_tile)
        for index, centre in column.centres.items():
            if index not in self._pictures:
                self._pictures[index] = shaded(to_unit(content.net.weights[0][:, index]), signed=True)
            square = rect_around(centre.x() - column.radius - units(0.875) - side / 2, centre.y(), side, side)
            border = theme.colours.positive if content.ringed == (1, index) else None
            paint_tile(painter, square, self._pictures[index], border)

    def _paint_neurons(self, painter: QPainter, content: DiagramContent, layer: int, column: DrawnLayer) -> None:
        colours = theme.colours
        values = content.values[layer]
        is_last = layer == len(content.shown)
        are_chances = is_last and 0 <= values.min() <= values.max() <= 1
        shares = values if content.is_scaled or are_chances else to_unit(values)
        winner = int(values.argmax()) if values.max() > 0 and not content.is_scaled else None
        ratio = self.devicePixelRatioF()
        for index, centre in column.centres.items():
            share = float(shares[index]) if math.isfinite(shares[index]) else 1
            fill = faded(colours.positive if share > 0 else colours.negative, round(FILLS * abs(share)) / FILLS)
            disc = _disc(fill.rgba(), colours.quiet.rgb(), round(column.radius), ratio)
            painter.drawPixmap(centre.toPoint() - QPoint(1, 1) * (round(column.radius) + 1), disc)
            if (layer, index) in content.off:
                paint_cross(painter, rect_around(centre.x(), centre.y(), column.radius, column.radius))
            if content.ringed == (layer, index):
                painter.setPen(QPen(colours.ink, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(centre, column.radius + 3, column.radius + 3)
            if is_last:
                left = centre.x() + column.radius + units(1)
                rect = QRectF(left, centre.y() - column.pitch / 2, self.width() - left, column.pitch)
                style = (colours.ink, Font.STRONG) if index == winner else (colours.muted, Font.BODY)
                paint_text(painter, rect, symbol(content.labels[index]), *style, LEFT)

    def _paint_marked(self, painter: QPainter, content: DiagramContent, columns: Mapping[int, DrawnLayer]) -> None:
        """Highlight the link of the one weight that is being explained."""
        if content.marked:
            layer, source, target = content.marked
            frame = self._frame()
            pixel = frame.topLeft() + QPointF(source % SIDE + 0.5, source // SIDE + 0.5) * (frame.width() / SIDE)
            start = columns[layer].centres[source] + QPointF(columns[layer].radius, 0) if layer else pixel
            end = columns[layer + 1].centres[target] - QPointF(columns[layer + 1].radius, 0)
            painter.strokePath(_curve(start, end), QPen(faded(theme.colours.ink, 0.3), units(1)))


@lru_cache(maxsize=512)
def _disc(fill: int, outline: int, radius: int, ratio: float) -> QPixmap:
    """Return a circle as a cached picture, since smooth circles are slow to paint."""
    pixmap = blank_pixmap(QSize(2, 2) * (radius + 1), ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_box(painter, QRectF(1, 1, 2 * radius, 2 * radius), QColor.fromRgba(fill), QColor(outline), radius)
    return pixmap


def _paint_links(
    painter: QPainter, links: list[Link], sources: DrawnLayer, targets: DrawnLayer, is_lit: bool, is_scaled: bool
) -> None:
    strongest = 1 if is_scaled else max((abs(link.value) for link in links), default=0) or 1
    for link in reversed(links):
        share = abs(link.value) / strongest if math.isfinite(link.value) else 1
        colour = faded(theme.colours.positive if link.value > 0 else theme.colours.negative, 0.3 + 0.6 * share)
        if not is_lit:
            colour = theme.colours.edge
        start = sources.centres[link.source] + QPointF(sources.radius, 0)
        end = targets.centres[link.target] - QPointF(targets.radius, 0)
        painter.strokePath(_curve(start, end), QPen(colour, 0 if share < THIN else 3 * share * theme.zoom))


def _curve(start: QPointF, end: QPointF) -> QPainterPath:
    """Return an S-shaped Bézier curve between two points."""
    path = QPainterPath(start)
    reach = QPointF((end.x() - start.x()) / 2, 0)
    path.cubicTo(start + reach, end - reach, end)
    return path
