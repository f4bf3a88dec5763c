"""The bar chart of a model's outputs."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter

from gui.widgets.builders import at_least, by_keyboard_only, tip
from gui.widgets.painted import ARROWS, ENTER, LEFT, RIGHT, Painted, pill, write
from gui.widgets.theme import Text, font, look, units
from network.arrays import Floats
from network.explain.signal import standing_out
from network.models.model import Model
from network.reading.reading import percent, spoken, symbol

LOWEST_ROW, HIGHEST_ROW, NARROWEST_COLUMN, FIGURE = 1.875, 7, 11, 4.5
VISIBLE = 0.005


class Bars(Painted):
    """Many outputs stand in several columns. Where even those cannot hold them all, the highest are shown."""

    picked = Signal(int)

    def __init__(self, purpose: str = "") -> None:
        """With a `purpose`, such as "Teach it that this is {}", a bar can be picked."""
        super().__init__("What the network thinks it is")
        at_least(self, 15, 11 * LOWEST_ROW)
        self.outputs: Floats = np.zeros(1)
        self._labels, self._as_shares, self._purpose = [""], True, purpose
        self._written = [""]
        self._pointed: int | None = None
        if purpose:
            by_keyboard_only(self).setMouseTracking(True)

    def show_outputs(self, model: Model, outputs: Floats | None) -> None:
        labels, before, winner = self._labels, self._written, self.outputs.argmax()
        self._labels, self._as_shares = model.labels, model.gives_shares
        self.outputs = np.zeros(len(model.labels)) if outputs is None else np.nan_to_num(outputs)
        self._written = written = self._written_all()
        if (self._labels, written) == (labels, before):
            return
        told = (f"{spoken(name)}: {value}" for name, value in zip(self._labels, written, strict=True) if value)
        self.setAccessibleDescription(", ".join(told))
        places = self.places()
        if self._labels != labels or winner != self.outputs.argmax() or len(places) < len(written):
            self.update()
            return
        for output, rect in places.items():
            if written[output] != before[output]:
                self.update(rect.toAlignedRect())

    def _written_all(self) -> list[str]:
        return [
            "" if abs(value) < VISIBLE else percent(value) if self._as_shares else f"{value:.2f}"
            for value in self.outputs.tolist()
        ]

    def places(self) -> dict[int, QRectF]:
        """For each output that is shown, its row."""
        most_rows = max(1, int((self.height() + 1) / units(100 * LOWEST_ROW) * 100))
        columns = min(math.ceil(len(self.outputs) / most_rows), max(1, self.width() // units(NARROWEST_COLUMN)))
        shown = standing_out(self.outputs, columns * most_rows).tolist()
        rows, gap = math.ceil(len(shown) / columns), units(1)
        width, height = (self.width() + gap) / columns, min(self.height() / rows, units(HIGHEST_ROW))
        return {
            output: QRectF(place // rows * width, place % rows * height, width - gap, height)
            for place, output in enumerate(shown)
        }

    def _output_at(self, point: QPointF) -> int | None:
        return next((output for output, rect in self.places().items() if rect.contains(point)), None)

    def _point_at(self, output: int | None) -> None:
        output = output if self._purpose and self.outputs.any() else None
        if output != self._pointed:
            self._pointed = output
            self.setToolTip("" if output is None else tip(self._purpose.format(spoken(self._labels[output]))))
            self.setCursor(Qt.CursorShape.ArrowCursor if output is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def _pick(self, output: int | None) -> None:
        if output is not None and output < len(self.outputs) and self._purpose and self.outputs.any():
            self.picked.emit(output)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._output_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick(self._output_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        symbols = list(map(symbol, self._labels))
        if event.key() in ARROWS:
            start = int(self.outputs.argmax()) if self._pointed is None else self._pointed
            self._point_at((start + sum(ARROWS[Qt.Key(event.key())])) % len(self.outputs))
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self._pick(self._pointed)
        elif event.text() in symbols:
            self._pick(symbols.index(event.text()))
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        colours, places, written, gap = look.colours, self.places(), self._written, units(1)
        winner, metrics = int(self.outputs.argmax()) if self.outputs.any() else None, QFontMetrics(font(Text.STRONG))
        longest = max(metrics.horizontalAdvance(symbol(self._labels[output])) for output in places)
        for output, rect in places.items():
            if not rect.adjusted(0, -2, 0, 2).intersects(outdated):
                continue
            is_winner, is_roomy = output == winner, rect.width() > units(NARROWEST_COLUMN + FIGURE)
            if output == self._pointed:
                pill(painter, rect, colours.tint, None, units(0.75))
            name = QRectF(rect.left() + 2, rect.top(), min(longest + 1, 0.42 * rect.width()), rect.height())
            colour = colours.ink if is_winner else colours.muted
            write(painter, name, symbol(self._labels[output]), colour, Text.STRONG if is_winner else Text.BODY, LEFT)
            thickness, room = min(0.55 * rect.height(), units(1.25)), rect.right() - name.right() - gap
            track = QRectF(name.right() + gap, rect.center().y() - thickness / 2, room, thickness)
            track.setWidth(room - (units(FIGURE) + gap / 2) * is_roomy)
            pill(painter, track, colours.track, None, thickness / 2)
            if written[output]:
                track.setWidth(max(thickness, track.width() * min(max(float(self.outputs[output]), 0), 1)))
                pill(painter, track, colours.positive if is_winner else colours.quiet, None, thickness / 2)
                if is_roomy:
                    size = Text.SMALL_STRONG if is_winner else Text.SMALL
                    write(painter, rect.adjusted(0, 0, -2, 0), written[output], colour, size, RIGHT)
