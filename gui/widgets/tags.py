"""Where the reading of each mark is shown: beside its line, so that it covers none of that line's ink."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from gui.widgets.painted import around
from gui.widgets.theme import Text, font, units
from network.data.notation import Column
from network.reading.found import Row

TAG = 3.25
CLOSEST = 0.75  # of a tag's side: how near the middles of two tags may be


def is_flat(line: Row) -> bool:
    return all(isinstance(item, str) for item in line.written)


def is_a_column(line: Row) -> bool:
    return isinstance(line.written[-1], Column)


def places_for_tags(line: Row, boxes: list[QRectF], room: QRectF, may_slope: bool) -> list[QRectF]:
    """Return a place for each mark of a line, given the marks' boxes on the screen."""
    side = units(TAG)
    if is_a_column(line):
        middles = _beside_a_column(boxes, room, side)
    elif is_flat(line):
        lowest = max(box.bottom() for box in boxes) + units(0.75)
        levels = [(box.bottom() if may_slope else lowest) + side / 2 for box in boxes]
        middles = _spread([box.center().x() for box in boxes], levels, [box.right() + side for box in boxes], side)
    else:
        middles = _above_and_below(line, boxes, side)
    metrics = QFontMetricsF(font(Text.STRONG))
    widths = [side if len(each.text) == 1 else metrics.horizontalAdvance(each.text) + units(2) for each in line.found]
    highest, lowest = room.top() + side / 2 + 2, room.bottom() - side / 2 - 2
    return [around(x, min(max(y, highest), lowest), width, side) for (x, y), width in zip(middles, widths, strict=True)]


def _spread(xs: list[float], ys: list[float], limits: list[float], side: float) -> list[tuple[float, float]]:
    """Push each tag to the right, up to its limit, until it is clear of the last, since marks may overlap."""
    middles = []
    free = -math.inf
    for x, y, limit in zip(xs, ys, limits, strict=True):
        middles.append((min(max(x, free), limit), y))
        free = middles[-1][0] + CLOSEST * side
    return middles


def _above_and_below(line: Row, boxes: list[QRectF], side: float) -> list[tuple[float, float]]:
    """Put the tags of numerators and powers above the line, and the others below it."""
    top, bottom = min(box.top() for box in boxes), max(box.bottom() for box in boxes)
    bars = [
        box for found, box in zip(line.found, boxes, strict=True) if found.text == "/" and box.width() > box.height()
    ]
    xs = [
        box.left() + side / 2 if found.text in "√/" else box.center().x()
        for found, box in zip(line.found, boxes, strict=True)
    ]
    is_above = [
        found.is_raised
        or any(bar.left() < box.center().x() < bar.right() and box.center().y() < bar.top() for bar in bars)
        for found, box in zip(line.found, boxes, strict=True)
    ]
    middles: dict[int, tuple[float, float]] = {}
    for wanted, y in ((True, top - side / 2), (False, bottom + side / 2)):
        numbers = sorted((number for number in range(len(boxes)) if is_above[number] == wanted), key=xs.__getitem__)
        spread = _spread([xs[number] for number in numbers], [y] * len(numbers), [math.inf] * len(numbers), side)
        middles.update(zip(numbers, spread, strict=True))
    return [middles[number] for number in range(len(boxes))]


def _beside_a_column(boxes: list[QRectF], room: QRectF, side: float) -> list[tuple[float, float]]:
    """Put each row's tags level with it: on the left of the column if there is room, since a tick goes on its right."""
    rows: list[list[QRectF]] = []
    for box in boxes:
        if not rows or box.center().x() < rows[-1][-1].center().x() or box.center().y() > rows[-1][-1].bottom():
            rows.append([])
        rows[-1].append(box)
    step = CLOSEST * side
    width = step * max(map(len, rows))
    end = min(box.left() for box in boxes) - side / 2
    if end - width < room.left():
        end = max(box.right() for box in boxes) + width
    return [(end - step * (len(row) - 1 - place), row[-1].center().y()) for row in rows for place in range(len(row))]
