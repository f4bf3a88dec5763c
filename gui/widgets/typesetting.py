"""Lays out arithmetic as in a textbook, with stacked fractions, raised powers and root signs."""

from dataclasses import dataclass, field
from itertools import groupby

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from gui.widgets.theme import Font, font
from network.data.notation import SPACE, Column, Item, Power, Root, Stack, Text

# A length of 1 is the height of a digit.
TERM, EXPONENT = 0.72, 0.6  # the size of a fraction's terms and of a power
AIR = 0.22  # the space round a fraction's bar or a root
HOOK = 0.6  # the width of a root sign
ROW = 1.4  # the height of a row in a column sum
RULE = 0.085  # the thickness of a line


@dataclass
class Block:
    """Holds words and lines that have been laid out. It begins at x = 0, and y = 0 is the middle of its line."""

    width: float = 0
    top: float = 0
    bottom: float = 0
    words: list[tuple[QPointF, str, float]] = field(default_factory=list)  # each with its baseline and scale
    rules: list[tuple[list[QPointF], float]] = field(default_factory=list)  # each with its thickness

    def add(self, other: "Block", x: float, y: float = 0) -> None:
        shift = QPointF(x, y)
        self.words += [(start + shift, text, scale) for start, text, scale in other.words]
        self.rules += [([point + shift for point in points], thickness) for points, thickness in other.rules]
        self.width = max(self.width, x + other.width)
        self.top = min(self.top, y + other.top)
        self.bottom = max(self.bottom, y + other.bottom)

    def paint(self, painter: QPainter, at: QPointF, colour: QColor) -> None:
        painter.setPen(colour)
        for start, text, scale in self.words:
            painter.setFont(font(Font.ANSWER, scale))
            painter.drawText(at + start, text)
        for points, thickness in self.rules:
            painter.setPen(QPen(colour, thickness, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline([at + point for point in points])


def typeset(text: Text, scale: float) -> Block:
    """Lay out a text in the answer's font, at `scale` times its usual size."""
    metrics = QFontMetricsF(font(Font.ANSWER, scale))
    digit = metrics.capHeight()
    line = Block(top=-digit / 2, bottom=digit / 2)
    for is_plain, items in groupby(text, lambda item: isinstance(item, str)):
        if is_plain:
            words = "".join(2 * SPACE if item == SPACE else str(item) for item in items)
            line.words.append((QPointF(line.width, digit / 2), words, scale))
            line.width += metrics.horizontalAdvance(words)
            continue
        for item in items:
            line.add(_two_dimensional(item, scale, digit), line.width)
    return line


def _two_dimensional(item: Item, scale: float, digit: float) -> Block:
    """Lay out a fraction, a power, a root or a column sum."""
    block = Block()
    air = AIR * digit
    match item:
        case Stack():
            above, below = typeset(item.above, TERM * scale), typeset(item.below, TERM * scale)
            width = max(above.width, below.width) + 2 * air
            block.add(above, (width - above.width) / 2, -air - above.bottom)
            block.add(below, (width - below.width) / 2, air - below.top)
            block.rules.append(([QPointF(air / 2, 0), QPointF(width - air / 2, 0)], RULE * digit))
            block.width = width
        case Power():
            exponent = typeset(item.exponent, EXPONENT * scale)
            block.add(exponent, 0, -air - exponent.bottom)
        case Root():
            radicand = typeset(item.radicand, scale)
            hook = HOOK * digit
            block.add(radicand, hook + air / 2)
            block.top -= air
            block.width += air
            corners = (
                (air / 2, air / 2),
                (hook / 2, block.bottom),
                (hook, block.top),
                (block.width - air / 2, block.top),
            )
            block.rules.append(([QPointF(*corner) for corner in corners], RULE * digit))
        case Column():
            rows = [typeset(row, scale) for row in (*item.rows, item.answer) if row]
            sign = typeset([item.sign], scale)
            width = sign.width + air + max(row.width for row in rows)
            last = (len(item.rows) - 1) * ROW * digit
            for place, row in enumerate(rows):
                block.add(row, width - row.width, place * ROW * digit + (air if place >= len(item.rows) else 0))
            block.add(sign, 0, last)
            under = last + (ROW * digit + air) / 2
            block.rules.append(([QPointF(air / 2, under), QPointF(width, under)], RULE * digit))
            block.bottom = max(block.bottom, under)
    return block
