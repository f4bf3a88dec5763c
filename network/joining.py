"""Decides whether two neighbouring marks of a drawing are one digit after all, such as a loosely written 4."""

from network.arrays import Floats
from network.data.records import NOT_A_DIGIT
from network.ink.drawing import Drawing
from network.ink.marks import Mark

WIDEST = 1.1  # of the two together, in heights
NEAR = 0.25
CONVINCING = 0.9


def as_one(first: Mark, second: Mark) -> Mark | None:
    """The two together, if they are close and have the proportions of one digit."""
    if not isinstance(first.ink, Drawing) or not isinstance(second.ink, Drawing):
        return None
    (left, top, right, bottom), (next_left, next_top, next_right, next_bottom) = first.box, second.box
    height = max(bottom, next_bottom) - min(top, next_top)
    if max(right, next_right) - min(left, next_left) > WIDEST * height:
        return None
    if max(next_left - right, left - next_right, next_top - bottom) > NEAR * height:
        return None
    return Drawing(first.ink.strokes + second.ink.strokes).as_one_mark(first.line)


def reads_better(together: Floats, first: Floats, second: Floats) -> bool:
    whole, one, other = (float(outputs[:NOT_A_DIGIT].max()) for outputs in (together, first, second))
    return whole > max(CONVINCING, one * other)
