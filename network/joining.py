"""Decides whether two neighbouring marks of a drawing are one digit after all, such as a loosely written 4."""

from collections.abc import Sequence
from itertools import pairwise

from network.arrays import Floats
from network.data.records import NOT_A_DIGIT
from network.ink.drawing import Drawing
from network.ink.marks import Mark

MOST_MARKS = 60  # a page fuller than this would slow the pen
MOST_STROKES = 5
WIDEST = 1.1  # of the two together, in heights
NEAR = 0.25
CONVINCING = 0.9


def candidates(marks: Sequence[Mark]) -> list[Mark | None]:
    """For each mark but the last, itself and the next as one, where that is worth trying."""
    return [_as_one(*pair) for pair in pairwise(marks)] if len(marks) <= MOST_MARKS else []


def _as_one(first: Mark, second: Mark) -> Mark | None:
    """The two together, if they are close and have the proportions of one digit."""
    if not isinstance(first.ink, Drawing) or not isinstance(second.ink, Drawing):
        return None
    if len(first.ink.strokes) + len(second.ink.strokes) > MOST_STROKES:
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
