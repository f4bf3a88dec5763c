"""A small network in full. Each neuron shows what it answers everywhere, and a weight is edited where it is drawn."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent

from gui.widgets.builders import LINE, at_least, styled
from gui.widgets.focus import put_in_tab_order
from gui.widgets.number_box import NumberBox
from gui.widgets.painted import ARROWS, CENTRED, RIGHT, Painted, around, pill, write
from gui.widgets.shading import paint_tile, shaded
from gui.widgets.theme import Text, faded, look, units
from network.arrays import Floats
from network.core.activations import Activation, Sigmoid
from network.explain.lab import Lab, neuron_names
from network.explain.narration import Weight, number

BIAS = -1  # in place of a weight's source
ROOMY = 2  # with no more neurons in a layer, every weight is written out
BOX = 7.5, 3
LARGEST_MAP = 16


class Wiring(Painted):
    neuron_picked = Signal(int, int)
    entered = Signal()  # the box of a weight
    typed = Signal(Weight, float)

    def __init__(self, lab: Lab) -> None:
        super().__init__("Diagram of the network")
        self.setAccessibleDescription("The arrow keys choose a neuron, and Tab leads to its weights.")
        at_least(self, 50, 26).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._lab, self._sample, self._followed, self._is_marked = lab, 0, Weight(0, 0, 0), False
        self._maps: list[Floats] = []
        self._boxes: dict[Weight, NumberBox] = {}
        self._sizes: list[int] = []

    def show_lab(self, lab: Lab, maps: list[Floats], sample: int, followed: Weight, is_marked: bool) -> None:
        self._lab, self._maps, self._sample, self._followed, self._is_marked = lab, maps, sample, followed, is_marked
        net = lab.step.before
        wanted = [
            Weight(layer, source, target)
            for layer, weights in enumerate(net.weights)
            for target in range(weights.shape[1])
            for source in (*range(len(weights)), BIAS)
            if self._is_roomy or (layer, target) == (followed.layer, followed.target)
        ]
        if wanted != list(self._boxes) or net.sizes != self._sizes:
            self.take_focus_from_weights()
            for box in self._boxes.values():
                box.setParent(None)
            self._sizes, self._boxes = net.sizes, {weight: self._box(weight) for weight in wanted}
            self._place_boxes()
            put_in_tab_order(self.window())
        for (layer, source, target), box in self._boxes.items():
            box.show_value(float((net.biases[layer] if source == BIAS else net.weights[layer][source])[target]))
        self.update()

    @property
    def _is_roomy(self) -> bool:
        sizes = self._lab.step.before.sizes
        return max(sizes) <= ROOMY and len(sizes) <= 3

    def _box(self, weight: Weight) -> NumberBox:
        (layer, source, target), names = weight, neuron_names(self._lab.step.before.sizes)
        into = names[layer + 1][target]
        box = NumberBox(f"bias of {into}" if source == BIAS else f"{names[layer][source]} → {into}", -1000, 1000, 0.1)
        styled(box, "weight").setAlignment(CENTRED)
        box.setToolTip(box.accessibleName())
        box.setParent(self)
        box.valueChanged.connect(partial(self.typed.emit, weight))
        box.entered.connect(self.entered)
        box.show()
        return box

    def take_focus_from_weights(self) -> None:
        """Call this before they change by themselves, so that the next click on one is noticed."""
        if any(box.hasFocus() for box in self._boxes.values()):
            self.setFocus()

    def squares(self) -> list[list[QRectF]]:
        sizes, words = self._lab.step.before.sizes, units(LINE + BOX[1] + 1) if self._is_roomy else units(0.5)
        layers = []
        for layer, count in enumerate(sizes):
            pitch = self.height() / count
            side = min(self.height() / max(count, 2) - words, units(LARGEST_MAP), self.width() / len(sizes) / 2.3)
            side = min(0.7 * side, units(8)) if layer == 0 else side
            x = units(4.5) + (self.width() - units(4.5) - min(units(LARGEST_MAP) / 2 + 2, self.width() / 9)) * layer / (
                len(sizes) - 1
            )
            layers.append(
                [around(x, (place + 0.5) * pitch - units(0.5) * self._is_roomy, side, side) for place in range(count)]
            )
        return layers

    def _line(self, squares: list[list[QRectF]], weight: Weight) -> QLineF:
        start, end = squares[weight.layer][weight.source], squares[weight.layer + 1][weight.target]
        return QLineF(start.right(), start.center().y(), end.left(), end.center().y())

    def _place_boxes(self) -> None:
        squares, (width, height) = self.squares(), map(units, BOX)
        for weight, box in self._boxes.items():
            target = squares[weight.layer + 1][weight.target]
            if weight.source != BIAS:
                line = self._line(squares, weight)
                is_clear = self._is_roomy and (abs(line.dy()) < 1 or len(squares[weight.layer + 1]) == 1)
                centre = line.pointAt(0.5 if is_clear else 0.26 if self._is_roomy else (width / 2 + 4) / line.dx())
                if not self._is_roomy:  # two lines have room for their boxes half way; more do only where they begin
                    centre = (
                        line.pointAt(0.45) if len(squares[weight.layer]) <= ROOMY else QPointF(centre.x(), line.y1())
                    )
            elif self._is_roomy:
                centre = QPointF(target.center().x() + units(1.75), target.bottom() + units(0.5) + height / 2)
            else:
                centre = QPointF(self.width() - width / 2 - 3, height / 2 + 3)
            box.setGeometry(around(centre.x(), centre.y(), width, height).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_boxes()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for layer, squares in enumerate(self.squares()):
            for index, square in enumerate(squares):
                if layer and square.adjusted(-4, -4, 4, 4).contains(event.position()):
                    self.neuron_picked.emit(layer, index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS:
            super().keyPressEvent(event)
            return
        across, down = ARROWS[Qt.Key(event.key())]
        layer = min(max(self._followed.layer + 1 + across, 1), len(self._sizes) - 1)
        self.neuron_picked.emit(layer, (self._followed.target + down) % self._sizes[layer])

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        if not self._maps:
            return
        colours, step, squares = look.colours, self._lab.step, self.squares()
        self._paint_lines(painter, squares)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for layer, names in enumerate(neuron_names(step.before.sizes)):
            for index, (name, square) in enumerate(zip(names, squares[layer], strict=True)):
                value = float(step.a[layer][self._sample, index]) if self._lab.training else 0
                if layer:
                    answers = _as_shades(self._maps[layer][index], step.before.activations[layer - 1])
                    is_followed = (layer - 1, index) == (self._followed.layer, self._followed.target)
                    paint_tile(painter, square, shaded(answers, signed=True), colours.ink if is_followed else None)
                else:
                    pill(
                        painter, square, colours.tint if value > 0 else colours.paper, colours.quiet, square.width() / 2
                    )
                    write(painter, square, number(value), colours.ink, Text.TITLE if self._is_roomy else Text.BODY)
                if self._is_roomy or len(names) <= ROOMY:
                    words = f"{name} = {number(value)}" if layer and self._is_roomy else name
                    write(
                        painter,
                        around(square.center().x(), square.top() - units(1.5), units(14), units(LINE)),
                        words,
                        colours.ink,
                        Text.STRONG,
                    )
                else:
                    tag = around(square.left() - units(1.75), square.center().y(), units(3), units(2))
                    pill(painter, tag, faded(colours.paper, 0.85), None, units(0.5))
                    write(painter, tag, name, colours.ink, Text.SMALL_STRONG)
        for weight, box in self._boxes.items():
            if weight.source == BIAS:
                before = QRectF(box.x() - units(10), box.y(), units(9.5), box.height())
                write(
                    painter,
                    before,
                    "bias" if self._is_roomy else box.accessibleName(),
                    colours.muted,
                    Text.SMALL,
                    RIGHT,
                )

    def _paint_lines(self, painter: QPainter, squares: list[list[QRectF]]) -> None:
        colours = look.colours
        if self._is_marked:
            painter.setPen(QPen(faded(colours.ink, 0.22), units(1.75)))
            painter.drawLine(self._line(squares, self._followed))
        for layer, weights in enumerate(self._lab.step.before.weights):
            for (source, target), value in np.ndenumerate(np.nan_to_num(weights)):
                is_wanted = Weight(layer, source, target) in self._boxes
                colour = faded(colours.positive if value > 0 else colours.negative, 1 if is_wanted else 0.35)
                painter.setPen(QPen(colour, min(1 + 0.45 * abs(float(value)), 6) * look.zoom))
                painter.drawLine(self._line(squares, Weight(layer, source, target)))


def _as_shades(answers: Floats, activation: Activation) -> Floats:
    """Fit a neuron's answers into −1..1. A sigmoid's middle is ½, and a ReLU's answers have no upper bound."""
    if isinstance(activation, Sigmoid):
        return 2 * answers - 1
    shades: Floats = answers / max(1, np.nan_to_num(np.abs(answers)).max())
    return shades
