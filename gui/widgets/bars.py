"""Draws the bar chart of a model's outputs."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QKeyEvent, QPainter, QResizeEvent

from gui.widgets.builders import LINE, at_least, by_keyboard_only
from gui.widgets.painted import ARROWS, ENTER, LEFT, RIGHT, Pickable, paint_box, paint_text, rect_around
from gui.widgets.theme import Font, font, theme, units
from network.arrays import Floats
from network.explain.signal import standing_out
from network.models.model import Model
from network.reading.found import percent, spoken, symbol

LOWEST_ROW, HIGHEST_ROW = 1.875, 7
NARROWEST_COLUMN = 11
FIGURE = 4.5  # the width of a bar's number, such as "98%"
WITH_FIGURES = 14  # a horizontal bar needs this much width to show its number too
THINNEST, THICKEST = 2, 5  # the width of a vertical bar
HIGH = 0.15  # where vertical bars are too close for all their numbers, only those above this get one
VISIBLE = 0.005  # a smaller output gets no bar


class Bars(Pickable[int]):
    """Shows a bar for each output. Many outputs take several columns, and of too many only the highest are shown."""

    room_changed = Signal()

    def __init__(self, can_be_picked: bool = False, may_be_vertical: bool = False) -> None:
        """Make an empty chart. With `may_be_vertical`, the bars stand side by side if their labels fit."""
        super().__init__("What the network thinks it is")
        if not may_be_vertical:
            at_least(self, WITH_FIGURES + 1, 11 * LOWEST_ROW)
        self.outputs: Floats = np.zeros(1)
        self._labels = [""]
        self._written = [""]
        self._lengths = [0.0]
        self._can_be_picked = can_be_picked
        self._may_be_vertical = may_be_vertical
        self._longest = ""
        if can_be_picked:
            by_keyboard_only(self).setToolTip("Click a bar to ask why")

    def show_outputs(self, model: Model, outputs: Floats | None) -> None:
        """Show the outputs, or empty bars for None. To keep up with the pen, only changed bars are repainted."""
        old_bars = list(zip(self._written, self._lengths, strict=True))
        old_winner = self.outputs.argmax()
        has_new_labels = model.labels != self._labels
        self._labels = model.labels
        self.outputs = np.zeros(len(model.labels)) if outputs is None else np.nan_to_num(outputs)
        self._written = [_as_text(output, model.gives_shares) for output in self.outputs.tolist()]
        self._lengths = self.outputs.clip(0, 1).round(2).tolist()
        bars = list(zip(self._written, self._lengths, strict=True))
        if has_new_labels:
            self._longest = max(map(symbol, self._labels), key=QFontMetrics(font(Font.STRONG)).horizontalAdvance)
            self.pointed = None
        elif bars == old_bars:
            return
        told = (f"{spoken(name)}: {text}" for name, text in zip(self._labels, self._written, strict=True) if text)
        self.setAccessibleDescription(", ".join(told))
        places = self.places()
        if has_new_labels or old_winner != self.outputs.argmax() or len(places) < len(bars):
            self.update()
            return
        for output, rect in places.items():
            if bars[output] != old_bars[output]:
                self.update(_with_room_for_figures(rect).toAlignedRect())

    @property
    def _label_width(self) -> int:
        return QFontMetrics(font(Font.STRONG)).horizontalAdvance(self._longest)

    @property
    def _is_vertical(self) -> bool:
        needed = max(self._label_width + units(0.5), units(THINNEST))
        return self._may_be_vertical and needed * len(self.outputs) <= self.width()

    def places(self) -> dict[int, QRectF]:
        """Return the rectangle of each output that is shown."""
        if self._is_vertical:
            width = self.width() / len(self.outputs)
            return {output: QRectF(output * width, 0, width, self.height()) for output in range(len(self.outputs))}
        most_rows = max(1, int((self.height() + 1) / units(100 * LOWEST_ROW) * 100))
        columns = min(math.ceil(len(self.outputs) / most_rows), max(1, self.width() // units(NARROWEST_COLUMN)))
        shown = standing_out(self.outputs, columns * most_rows).tolist()
        rows = math.ceil(len(shown) / columns)
        gap = units(1)
        width, height = (self.width() + gap) / columns, min(self.height() / rows, units(HIGHEST_ROW))
        return {
            output: QRectF(place // rows * width, place % rows * height, width - gap, height)
            for place, output in enumerate(shown)
        }

    @property
    def _takes_clicks(self) -> bool:
        return self._can_be_picked and bool(self.outputs.any())

    def part_at(self, point: QPointF) -> int | None:
        hits = (output for output, rect in self.places().items() if rect.contains(point))
        return next(hits, None) if self._takes_clicks else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        symbols = list(map(symbol, self._labels))
        current = int(self.outputs.argmax()) if self.pointed is None else self.pointed
        if self._takes_clicks and event.key() in ARROWS:
            self.point_at((current + sum(ARROWS[Qt.Key(event.key())])) % len(self.outputs))
        elif self._takes_clicks and event.key() in (*ENTER, Qt.Key.Key_Space):
            self.picked.emit(current)
        elif self._takes_clicks and event.text() in symbols:
            self.picked.emit(symbols.index(event.text()))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.room_changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.point_at(None)
        super().focusOutEvent(event)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        winner = int(self.outputs.argmax()) if self.outputs.any() else None
        paint_bar = self._paint_vertical if self._is_vertical else self._paint_horizontal
        places = self.places()
        if self.pointed in places:
            paint_box(painter, places[self.pointed], theme.colours.tint, None, units(0.75))
        for output in sorted(places, key=lambda each: bool(self._written[each])):  # figures may overhang a neighbour
            if _with_room_for_figures(places[output]).intersects(outdated):
                paint_bar(painter, places[output], output, output == winner)

    def _paint_vertical(self, painter: QPainter, rect: QRectF, output: int, is_winner: bool) -> None:
        text_colour, bar_colour = _colours(is_winner)
        line = units(LINE)
        thickness = round(min(0.76 * rect.width(), units(THICKEST)))
        track = QRectF(round(rect.center().x() - thickness / 2), line, thickness, rect.height() - 2 * line - units(0.5))
        radius = min(thickness / 4, units(1))
        name = QRectF(rect.left(), rect.bottom() - line, rect.width(), line)
        paint_text(painter, name, symbol(self._labels[output]), text_colour, Font.STRONG if is_winner else Font.BODY)
        paint_box(painter, track, theme.colours.track, None, radius)
        if self._written[output]:
            track.setTop(track.bottom() - max(units(0.375), track.height() * self._lengths[output]))
            paint_box(painter, track, bar_colour, None, min(radius, track.height() / 2))
            figure = rect_around(rect.center().x(), track.top() - line / 2, units(FIGURE), line)
            figure.moveLeft(min(max(figure.left(), -units(0.375)), self.width() - units(FIGURE - 0.375)))
            if is_winner or self._has_figure(output, rect):
                size = Font.SMALL_STRONG if is_winner else Font.SMALL
                paint_text(painter, figure, self._written[output], text_colour, size)

    def _has_figure(self, output: int, rect: QRectF) -> bool:
        """Return whether a vertical bar gets its number written above it."""
        is_wide = QFontMetrics(font(Font.SMALL)).horizontalAdvance(self._written[output]) + units(0.5) > rect.width()
        return not is_wide or self._lengths[output] > HIGH

    def _paint_horizontal(self, painter: QPainter, rect: QRectF, output: int, is_winner: bool) -> None:
        text_colour, bar_colour = _colours(is_winner)
        gap = units(1)
        is_roomy = rect.width() >= units(WITH_FIGURES)
        name = QRectF(rect.left() + 2, rect.top(), min(self._label_width + 1, 0.42 * rect.width()), rect.height())
        name_font = Font.STRONG if is_winner else Font.BODY
        paint_text(painter, name, symbol(self._labels[output]), text_colour, name_font, LEFT)
        thickness = min(0.55 * rect.height(), units(1.25))
        length = rect.right() - name.right() - gap
        if is_roomy:
            length -= units(FIGURE) + gap / 2
        track = QRectF(name.right() + gap, rect.center().y() - thickness / 2, length, thickness)
        paint_box(painter, track, theme.colours.track, None, thickness / 2)
        if self._written[output]:
            track.setWidth(max(thickness, length * self._lengths[output]))
            paint_box(painter, track, bar_colour, None, thickness / 2)
            if is_roomy:
                size = Font.SMALL_STRONG if is_winner else Font.SMALL
                paint_text(painter, rect.adjusted(0, 0, -2, 0), self._written[output], text_colour, size, RIGHT)


def _as_text(output: float, is_a_share: bool) -> str:
    if abs(output) < VISIBLE:
        return ""
    return percent(output) if is_a_share else f"{output:.2f}"


def _colours(is_winner: bool) -> tuple[QColor, QColor]:
    """Return the colour of a bar's text, and that of the bar."""
    colours = theme.colours
    return (colours.ink, colours.positive) if is_winner else (colours.muted, colours.quiet)


def _with_room_for_figures(rect: QRectF) -> QRectF:
    overhang = max(0, units(FIGURE) - rect.width())
    return rect.adjusted(-overhang, -2, overhang, 2)
