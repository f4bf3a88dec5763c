"""The network's output for every pair of inputs, with the points on top. Points can be painted on it and erased."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from gui.widgets.builders import at_least, by_keyboard_only
from gui.widgets.painted import ARROWS, Painted, around, pill, write
from gui.widgets.shading import paint_tile, shaded
from gui.widgets.theme import Text, look, units
from network.arrays import Floats
from network.explain.lab import Lab
from network.explain.problems import Points

TOOLS = ("Follow", "Add 0", "Add 1", "Erase")
FOLLOW, ADD_0, ADD_1, ERASE = range(len(TOOLS))
FEW = 8  # so many points have room for their targets
SPACING = 0.035  # between the points of a painted line, as a share of the map's side
REACH = 0.06  # of the eraser, likewise


class DecisionMap(Painted):
    sample_picked = Signal(int)
    painted = Signal(Points)
    erased = Signal(object, float)  # a place, and how far round it

    def __init__(self, lab: Lab) -> None:
        super().__init__("The output for every pair of inputs")
        self.setAccessibleDescription("The arrow keys choose a point.")
        self.setToolTip(
            "x1 grows rightwards and x2 upwards. Hollow points are test points.\n"
            "A click adds a training point, and a drag paints both kinds in turn."
        )
        by_keyboard_only(at_least(self, 18, 18))
        self._lab = lab
        self._sample = 0
        self._tool = FOLLOW
        self._stroke: list[tuple[float, float]] = []  # the points painted since the button went down
        self.outputs: Floats | None = None

    def show_map(self, lab: Lab, outputs: Floats, sample: int) -> None:
        self._lab = lab
        self.outputs = outputs
        self._sample = sample
        self.update()

    def use(self, tool: int) -> None:
        self._tool = tool
        self.setCursor(Qt.CursorShape.ArrowCursor if tool == FOLLOW else Qt.CursorShape.CrossCursor)

    def _square(self) -> QRectF:
        side = min(self.width(), self.height())
        return around(self.width() / 2, self.height() / 2, side, side)

    def position_of(self, x1: float, x2: float) -> QPointF:
        low, high = self._lab.problem.span
        square = self._square()
        return square.topLeft() + QPointF(x1 - low, high - x2) * (square.width() / (high - low))

    def _inputs_at(self, position: QPointF) -> tuple[float, float]:
        low, high = self._lab.problem.span
        square = self._square()
        offset = (position - square.topLeft()) * ((high - low) / square.width())
        return low + offset.x(), high - offset.y()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stroke = []
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() != Qt.MouseButton.LeftButton or not self._square().contains(event.position()):
            return
        place = self._inputs_at(event.position())
        side = self._lab.problem.side
        if self._tool == FOLLOW:
            if self._lab.training:
                self.sample_picked.emit(int(self._lab.training.distances_to(place).argmin()))
        elif self._tool == ERASE:
            self.erased.emit(place, REACH * side)
        elif not self._stroke or math.dist(place, self._stroke[-1]) >= SPACING * side:
            is_test = len(self._stroke) % 2 == 1
            self._stroke.append(place)
            self.painted.emit(Points.of(place, self._tool == ADD_1, is_test))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and self._lab.training:
            self.sample_picked.emit((self._sample + sum(ARROWS[Qt.Key(event.key())])) % len(self._lab.training))
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        if self.outputs is None:
            return
        training, tests = self._lab.training, self._lab.tests
        are_few = len(training) <= FEW and not tests
        strength = 1 if are_few else 0.55  # so that the dots stand out
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        paint_tile(painter, self._square(), shaded(strength * (2 * self.outputs - 1), True))
        side = units(4) if are_few else min(max(self._square().width() / 32, units(1)), units(1.5))
        for points in (tests, training):
            for place, (target,), is_test in zip(points.inputs, points.targets, points.is_test, strict=True):
                centre = self.position_of(*place)
                dot = around(centre.x(), centre.y(), side, side)
                if are_few:
                    pill(painter, dot, look.colours.paper, look.colours.ink, side / 2, 1.5)
                    write(painter, dot, f"{target:g}", look.colours.ink, Text.STRONG)
                else:
                    _paint_dot(painter, dot, target == 1, is_test)
        if training:
            painter.setPen(QPen(look.colours.ink, 2.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.position_of(*training.inputs[self._sample]), side / 2 + 4, side / 2 + 4)


def _paint_dot(painter: QPainter, dot: QRectF, is_one: bool, is_test: bool) -> None:
    """A 1 is round and a 0 is square. A test point is hollow."""
    colour = look.colours.positive if is_one else look.colours.negative
    radius = dot.width() / 2 if is_one else 0
    if is_test:
        pill(painter, dot.adjusted(1, 1, -1, -1), look.colours.paper, colour, radius, 1.25)
    else:
        pill(painter, dot, colour, look.colours.paper, radius)
