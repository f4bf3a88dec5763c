"""The network's output for every pair of inputs, with the samples on top."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPen

from gui.widgets.builders import at_least, by_keyboard_only
from gui.widgets.painted import ARROWS, Painted, around, pill, write
from gui.widgets.shading import paint_tile, shaded
from gui.widgets.theme import Text, look, units
from network.arrays import Floats
from network.explain.problems import PROBLEMS, Problem

FEW = 8  # so many samples have room for their targets


class DecisionMap(Painted):
    sample_picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("The output for every pair of inputs")
        self.setAccessibleDescription("The arrow keys choose a sample.")
        self.setToolTip("x1 grows rightwards and x2 upwards. Click a sample to follow it.")
        by_keyboard_only(at_least(self, 18, 18))
        self._problem, self._sample = PROBLEMS["XOR"], 0
        self.outputs: Floats | None = None

    def show_map(self, problem: Problem, outputs: Floats, sample: int) -> None:
        self._problem, self.outputs, self._sample = problem, outputs, sample
        self.update()

    def _square(self) -> QRectF:
        side = min(self.width(), self.height())
        return around(self.width() / 2, self.height() / 2, side, side)

    def centres(self) -> list[QPointF]:
        (low, high), square = self._problem.span, self._square()
        scale = square.width() / (high - low)
        return [square.topLeft() + QPointF(x - low, high - y) * scale for x, y in self._problem.inputs.tolist()]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        distances = [(centre - event.position()).manhattanLength() for centre in self.centres()]
        self.sample_picked.emit(distances.index(min(distances)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self.sample_picked.emit((self._sample + sum(ARROWS[Qt.Key(event.key())])) % len(self._problem.inputs))
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        colours, centres = look.colours, self.centres()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        strength = 1 if len(centres) <= FEW else 0.55  # so that the dots stand out
        paint_tile(
            painter,
            self._square(),
            QImage() if self.outputs is None else shaded(strength * (2 * self.outputs - 1), True),
        )
        for index, (centre, (target,)) in enumerate(zip(centres, self._problem.targets.tolist(), strict=True)):
            side = units(4 if len(centres) <= FEW else 1.25)
            dot = around(centre.x(), centre.y(), side, side)
            if len(centres) <= FEW:
                pill(painter, dot, colours.paper, colours.ink, side / 2, 1.5)
                write(painter, dot, f"{target:g}", colours.ink, Text.STRONG)
            else:  # round for 1 and square for 0
                pill(painter, dot, colours.positive if target else colours.negative, colours.paper, target * side / 2)
            if index == self._sample:
                painter.setPen(QPen(colours.ink, 2.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(centre, side / 2 + 4, side / 2 + 4)
