"""Decides whether a mark in a picture is several digits touching, from how well its slices read.

Scores are logarithms of confidence, so those of the parts add up.
"""

import math
from collections.abc import Sequence

from network.arrays import Floats
from network.data.records import NOT_A_DIGIT
from network.ink.marks import Mark, Slice

DOUBTFUL = math.log(0.5)
WIDEST_DIGIT = 1.5  # in heights
CUT_COST = 0.15
WORST_IN_A_NUMBER = -2.5


def _score(mark: Mark, outputs: Floats) -> float:
    too_wide = max(0, mark.box.width / (mark.box.height or 1) - WIDEST_DIGIT)
    return math.log(float(outputs[:NOT_A_DIGIT].max()) + 1e-9) - 4 * too_wide


def is_doubtful(mark: Mark, outputs: Floats) -> bool:
    return _score(mark, outputs) < DOUBTFUL


def best_cut(
    mark: Mark, outputs: Floats, slices: Sequence[Slice], read: Sequence[Floats], among_digits: bool
) -> list[int]:
    """Which of the slices, from left to right, read better than the whole. None of them if no cut does."""
    # Scraps of a letter pass for a 1 or a 7 too. So away from other digits, only a wide mark is cut readily.
    worst = WORST_IN_A_NUMBER if among_digits else -1.5 * (mark.box.width / mark.box.height - 0.4)
    # For each seam, the best way to read everything to its left.
    best: dict[int, tuple[float, list[int]]] = {0: (CUT_COST, []), -1: (max(_score(mark, outputs), worst), [])}
    for index, (piece, own) in enumerate(zip(slices, read, strict=True)):
        if piece.first in best and own.argmax() != NOT_A_DIGIT:
            score, earlier = best[piece.first]
            score += _score(piece.mark, own) - piece.damage - CUT_COST
            if piece.last not in best or score > best[piece.last][0]:
                best[piece.last] = score, [*earlier, index]
    return best[-1][1]
