"""Paints the pictures under the canvas: the frame, the busiest neurons of the first layer, and the later layers."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from gui.widgets.builders import LINE
from gui.widgets.painted import LEFT, Pickable, paint_box, paint_text
from gui.widgets.shading import shaded, to_unit
from gui.widgets.theme import Font, blank_pixmap, theme, units
from network.arrays import Floats
from network.explain.pruning import NeuronIndex
from network.explain.signal import largest
from network.ink.marks import PIXELS, SIDE
from network.reading.found import symbol

BUSIEST = 9
ALL_SHOWN = 16  # a first layer of no more neurons than this is shown whole
CONTRAST = 1.25
FAINTEST = 0.35  # the opacity of a neuron that is not firing
GROUND, UNLIT = 0.27, 0.45  # how grey an empty pixel is, and a dot
SMALLEST_CELL = 3.5  # pixels. Smaller cells have no room for a gap between them.
LARGEST_DOT = 7
BETWEEN = 3  # dots, between two layers
RAGGED = 0.75  # dots may be this much smaller if that fills the last row of every layer


class Mosaic(NamedTuple):
    """Divides a rectangle into equal cells, which are filled row by row."""

    rect: QRectF
    rows: int
    columns: int
    cells: int

    def cell(self, index: int) -> QRectF:
        width = self.rect.width() / self.columns
        height = self.rect.height() / self.rows
        line, place = divmod(index, self.columns)
        return QRectF(self.rect.left() + place * width, self.rect.top() + line * height, width, height)

    def index_at(self, point: QPointF) -> int | None:
        place = math.floor((point.x() - self.rect.left()) / self.rect.width() * self.columns)
        line = math.floor((point.y() - self.rect.top()) / self.rect.height() * self.rows)
        index = line * self.columns + place
        return index if 0 <= place < self.columns and 0 <= index < self.cells else None

    def paint(self, painter: QPainter, image: QImage, rounding: float) -> None:
        """Paint an image that has a pixel for each cell. A `rounding` of 1 makes the cells round."""
        rect = self.rect.toRect()
        painter.drawImage(rect, image)
        if min(rect.width() / self.columns, rect.height() / self.rows) >= SMALLEST_CELL:
            ratio = painter.device().devicePixelRatioF()
            shape = (rect.width(), rect.height(), self.rows, self.columns, self.cells)
            painter.drawPixmap(rect.topLeft(), _stencil(shape, rounding, theme.colours.paper.rgb(), ratio))


@lru_cache(maxsize=32)
def _stencil(shape: tuple[int, int, int, int, int], rounding: float, paper: int, ratio: float) -> QPixmap:
    """Return a mask with a hole for each cell. Laying it over an image is far quicker than painting each cell."""
    width, height, *counts = shape
    mosaic = Mosaic(QRectF(0, 0, width, height), *counts)
    pixmap = blank_pixmap(QSize(width, height), ratio)
    gap = max(1, rounding * mosaic.cell(0).width() / 6)
    with QPainter(pixmap) as painter:
        painter.fillRect(mosaic.rect, QColor(paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(rounding))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        for index in range(mosaic.cells):
            hole = mosaic.cell(index).adjusted(gap / 2, gap / 2, -gap / 2, -gap / 2)
            paint_box(painter, hole, QColor(paper), None, rounding * hole.width() / 2)
    return pixmap


def _with_contrast(weights: Floats) -> Floats:
    """Let the many faint weights fade, so that each row's pattern stands out."""
    scaled = CONTRAST * weights / np.fmax(np.abs(weights).max(axis=-1, keepdims=True), np.finfo(np.float32).tiny)
    strong: Floats = scaled * np.sqrt(np.abs(scaled))
    return strong


class Pixels(Pickable[NeuronIndex]):
    """Shows the frame, or a `field` on top of it: the pixels that a neuron reacts to (its receptive field)."""

    def __init__(self) -> None:
        super().__init__("The 28 by 28 picture that the network sees")
        self.frame: Floats = np.zeros(PIXELS)
        self.field: Floats | None = None

    def show_frame(self, frame: Floats, field: Floats | None) -> None:
        self.frame = frame
        self.field = field
        self.update()

    def _mosaic(self) -> Mosaic:
        return Mosaic(QRectF(self.rect()), SIDE, SIDE, PIXELS)

    def part_at(self, point: QPointF) -> NeuronIndex | None:
        index = self._mosaic().index_at(point)
        return None if index is None else (0, index)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        if self.field is None:
            image = shaded(self.frame, under=np.full(PIXELS, GROUND))
        else:
            image = shaded(_with_contrast(self.field), signed=True, under=np.maximum(self.frame, GROUND))
        self._mosaic().paint(painter, image, rounding=0)
        if self.pointed:
            cell = self._mosaic().cell(self.pointed[1])
            paint_box(painter, cell.adjusted(-2, -2, 2, 2), None, theme.colours.positive, 2, 2)


class FirstLayer(Pickable[NeuronIndex]):
    """Shows each neuron's weights, with the ink faintly behind them. A more active neuron has stronger colours."""

    def __init__(self) -> None:
        super().__init__("The busiest neurons of the first layer")
        self.shown: list[int] = []
        self._tiles: Floats = np.zeros((0, SIDE))  # one above another
        self._inks: Floats = np.zeros(0)
        self._strengths: list[float] = []
        self._labels: Sequence[str] = ()

    def show_layer(self, weights: Floats, values: Floats, frame: Floats, labels: Sequence[str]) -> None:
        """Show the layer. `labels` is empty unless its neurons are the outputs."""
        self._choose_from(values)
        self._labels = labels
        strengths = np.nan_to_num(np.abs(to_unit(values))) if values.any() else np.full(len(values), FAINTEST)
        self._strengths = strengths[self.shown].tolist()
        self._inks = np.tile(np.maximum(frame, GROUND), len(self.shown))
        self._tiles = _with_contrast(weights[:, self.shown].T).reshape(-1, SIDE)
        self.update()

    def _choose_from(self, values: Floats) -> None:
        """Choose the neurons to show. One that stays among the busiest keeps its place, so the eye can follow it."""
        if len(values) <= ALL_SHOWN:
            self.shown = list(range(len(values)))
            return
        busiest = largest(values, BUSIEST).tolist()
        newcomers = (index for index in busiest if index not in self.shown)
        is_alike = len(self.shown) == BUSIEST
        self.shown = [index if index in busiest else next(newcomers) for index in self.shown] if is_alike else busiest

    def _mosaic(self) -> Mosaic:
        across = math.ceil(math.sqrt(len(self.shown))) or 1
        down = math.ceil(len(self.shown) / across) or 1
        side = (self.width() + units(0.5)) / across
        return Mosaic(QRectF(0, (across - down) * side / 2, across * side, down * side), down, across, len(self.shown))

    def part_at(self, point: QPointF) -> NeuronIndex | None:
        place = self._mosaic().index_at(point)
        return None if place is None else (1, self.shown[place])

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        mosaic = self._mosaic()
        tiles = shaded(self._tiles, signed=True, under=self._inks)
        for place, strength in enumerate(self._strengths):
            rect = mosaic.cell(place).adjusted(0, 0, -units(0.5), -units(0.5)).toRect()
            painter.setOpacity(FAINTEST + (1 - FAINTEST) * strength)
            painter.drawImage(rect, tiles, QRect(0, place * SIDE, SIDE, SIDE))
            painter.setOpacity(1)
            if self._labels:
                corner = QRectF(rect.left() + 2, rect.top(), rect.width() - 2, units(LINE))
                name = symbol(self._labels[self.shown[place]])
                paint_text(painter, corner, name, theme.colours.ink, Font.STRONG, LEFT)
            if self.pointed == (1, self.shown[place]):
                paint_box(painter, QRectF(rect), None, theme.colours.positive, 0, 2)


class LaterLayers(Pickable[NeuronIndex]):
    """Shows a dot for each neuron, in one block for each layer from the second on."""

    def __init__(self) -> None:
        super().__init__("The neurons of the later layers")
        self.values: list[Floats] = []

    def show_layers(self, values: list[Floats]) -> None:
        self.values = values
        self.update()

    def _mosaics(self) -> list[Mosaic]:
        return _blocks(tuple(map(len, self.values)), self.width(), self.height(), units(LARGEST_DOT))

    def part_at(self, point: QPointF) -> NeuronIndex | None:
        hits = ((layer, mosaic.index_at(point)) for layer, mosaic in enumerate(self._mosaics(), start=2))
        return next(((layer, index) for layer, index in hits if index is not None), None)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        for layer, (mosaic, values) in enumerate(zip(self._mosaics(), self.values, strict=True), start=2):
            cells = np.zeros((mosaic.rows, mosaic.columns))
            cells.flat[: len(values)] = np.sign(values) * np.sqrt(np.abs(to_unit(values)))  # so that weak ones show
            mosaic.paint(painter, shaded(cells, signed=True, under=np.full(cells.shape, UNLIT)), rounding=1)
            if self.pointed and self.pointed[0] == layer:
                cell = mosaic.cell(self.pointed[1]).adjusted(-1, -1, 1, 1)
                paint_box(painter, cell, None, theme.colours.ink, cell.width() / 2, 2)


@lru_cache(maxsize=8)
def _blocks(sizes: tuple[int, ...], width: int, height: int, largest_dot: int) -> list[Mosaic]:
    """Return the cells of each layer, side by side and with dots of one size. Tiny dots are stretched to fit."""

    def across(rows: int) -> float:
        return sum(math.ceil(size / rows) + BETWEEN for size in sizes) - BETWEEN

    def merit(rows: int) -> float:
        is_ragged = any(size > rows and size % rows for size in sizes)
        return min(width / across(rows), height / rows) * (RAGGED if is_ragged else 1)

    if not sizes:
        return []
    rows = max(range(1, min(max(sizes), height) + 1), key=merit, default=1)
    wide = tall = min(width / across(rows), height / rows, largest_dot)
    if wide < SMALLEST_CELL:
        wide = width / across(rows)
        tall = height / rows
    mosaics = []
    left = (width - wide * across(rows)) / 2
    for size in sizes:
        columns = math.ceil(size / rows)
        own_rows = math.ceil(size / columns)
        rect = QRectF(left, (height - own_rows * tall) / 2, columns * wide, own_rows * tall)
        mosaics.append(Mosaic(rect, own_rows, columns, size))
        left += (columns + BETWEEN) * wide
    return mosaics
