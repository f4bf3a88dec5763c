"""Decides whether two neighbouring marks of a drawing are one digit after all, such as a loosely written 4."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from network.ink.drawing import mark_of_strokes
from network.ink.marks import Mark
from network.reading.reading import Guess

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
    if not 0 < len(first.strokes + second.strokes) <= MOST_STROKES:
        return None
    (left, top, right, bottom), (next_left, next_top, next_right, next_bottom) = first.box, second.box
    height = max(bottom, next_bottom) - min(top, next_top)
    if max(right, next_right) - min(left, next_left) > WIDEST * height:
        return None
    if max(next_left - right, left - next_right, next_top - bottom) > NEAR * height:
        return None
    return mark_of_strokes(first.strokes + second.strokes, first.line)


def joined(marks: Sequence[Mark], pairs: Sequence[Mark | None], known: Mapping[Mark, Guess]) -> list[Guess]:
    guesses = [known[mark] for mark in marks]
    for index, pair in reversed(list(enumerate(pairs))):
        first, second = guesses[index : index + 2]
        is_free = second.mark is marks[index + 1]
        if pair and is_free and known[pair].clarity > max(CONVINCING, first.clarity * second.clarity):
            guesses[index : index + 2] = [known[pair]]
    return guesses
