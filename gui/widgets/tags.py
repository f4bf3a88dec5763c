"""Finds a place for each mark's tag, the small label that says what it was read as, where it covers no ink."""

import math
from collections.abc import Iterator
from functools import reduce

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from gui.widgets.painted import rect_around
from gui.widgets.theme import Font, font, units
from network.data.notation import Column
from network.reading.found import Row

TAG, SMALL_TAG = 3.25, 2.25  # the side of a tag
MARGIN, SMALL_MARGIN = 1.75, 0.375  # between ink and its tag
CLOSEST = 0.75  # of a tag's side: how near the middles of two tags may be
BLANK = 0.2  # of a tag's side: the rim round its text
OUTCOME = 2.5  # in the heights of a line: the room that is left after a sum

Middles = list[tuple[float, float]]


def is_flat(line: Row) -> bool:
    """Return whether a line has no fraction, power, root or column sum."""
    return all(isinstance(item, str) for item in line.written)


def is_a_column(line: Row) -> bool:
    return isinstance(line.written[-1], Column)


def places_for_tags(line: Row, inks: list[QRectF], room: QRectF, others: list[QRectF], may_slope: bool) -> list[QRectF]:
    """Return a place for each mark of a line, or none if there is no room.

    `inks` are its marks' boxes on the screen, and `others` what the lines before and after it take up.
    """
    metrics = QFontMetricsF(font(Font.STRONG))
    lengths = [metrics.horizontalAdvance(each.text) + units(2) if len(each.text) > 1 else 0 for each in line.found]
    for side, middles in _placings(line, inks, room, bool(others), may_slope):
        tags = [rect_around(x, y, length or side, side) for (x, y), length in zip(middles, lengths, strict=True)]
        texts = [tag.adjusted(BLANK * side, BLANK * side, -BLANK * side, -BLANK * side) for tag in tags]
        whole = reduce(QRectF.united, texts)
        near = [other for other in others if other.intersects(whole)]
        is_in_sight = room.top() <= whole.top() and whole.bottom() <= room.bottom()
        if is_in_sight and not any(text.intersects(other) for other in near for text in texts):
            return tags
    return []


def _placings(
    line: Row, inks: list[QRectF], room: QRectF, is_crowded: bool, may_slope: bool
) -> Iterator[tuple[float, Middles]]:
    """Yield the ways to place a line's tags, the best first: below it, above it if it is alone, and beside it."""
    sizes = [(SMALL_TAG, SMALL_MARGIN)] if is_crowded else [(TAG, MARGIN), (SMALL_TAG, SMALL_MARGIN)]
    for side, margin in (map(units, size) for size in sizes):
        boxes = [ink.adjusted(-margin, -margin, margin, margin) for ink in inks]
        if is_a_column(line):
            yield side, _beside_a_column(boxes, room, side)
        elif is_flat(line):
            levels = [box.bottom() + side / 2 for box in boxes]
            reach = 1 if may_slope else len(boxes)
            lowest = [max(levels[max(place - reach, 0) : place + reach + 1]) for place in range(len(boxes))]
            yield side, _along(boxes, lowest, side)
        else:
            yield side, _above_and_below(line, boxes, side)
    whole = reduce(QRectF.united, boxes)
    if not is_crowded:
        yield side, _along(boxes, [whole.top() - side / 2] * len(boxes), side)
    step = CLOSEST * side
    width = step * (len(boxes) + 1)
    after = whole.right() + (OUTCOME * whole.height() if any(each.text == "=" for each in line.found) else 0)
    for left in (whole.left() - width, after):
        if room.left() <= left <= room.right() - width and all(len(each.text) == 1 for each in line.found):
            yield side, [(left + step * (place + 1), whole.center().y()) for place in range(len(boxes))]


def _along(boxes: list[QRectF], levels: list[float], side: float) -> Middles:
    """Put each tag under or over the middle of its mark, at the given heights."""
    return _spread([box.center().x() for box in boxes], levels, [box.right() + side for box in boxes], side)


def _spread(xs: list[float], ys: list[float], limits: list[float], side: float) -> Middles:
    """Push each tag to the right, up to its limit, until it is clear of the last, since marks may overlap."""
    middles = []
    free = -math.inf
    for x, y, limit in zip(xs, ys, limits, strict=True):
        middles.append((min(max(x, free), limit), y))
        free = middles[-1][0] + CLOSEST * side
    return middles


def _above_and_below(line: Row, boxes: list[QRectF], side: float) -> Middles:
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


def _beside_a_column(boxes: list[QRectF], room: QRectF, side: float) -> Middles:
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
