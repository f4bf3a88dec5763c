"""Decides whether a mark in a picture is several digits touching, from how well its slices read.

Scores are logarithms of confidence, so those of the parts add up.
"""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

from network.data.dataset import NONE
from network.ink.marks import Ink, Mark, Slice
from network.reading.reading import Guess

DOUBTFUL = math.log(0.5)
WIDEST_DIGIT = 1.5  # in heights
CUT_COST = 0.15
WORST_IN_A_NUMBER = -2.5
MAX_CUT = 40  # marks that may be tried as touching digits, which is slow


def _score(guess: Guess) -> float:
    too_wide = max(0, guess.mark.box.width / (guess.mark.box.height or 1) - WIDEST_DIGIT)
    return math.log(guess.clarity + 1e-9) - 4 * too_wide


def cut(ink: Ink, guesses: list[Guess], guess_at: Callable[[list[Mark]], list[Guess]]) -> list[Guess]:
    """Digits that touch in a picture are one mark, so doubtful marks are tried in slices."""
    if ink.rgb is None or ink.ready_marks():
        return guesses
    wide = [guess for guess in guesses if 0.55 < guess.mark.box.width / guess.mark.box.height < 6]
    suspects = sorted(wide, key=lambda guess: guess.mark.box.height / guess.mark.box.width)[:MAX_CUT]
    found: list[Guess] = []
    for _, members in groupby(guesses, key=lambda guess: guess.mark.line):
        line = list(members)
        among_digits = 3 * sum(_score(guess) >= DOUBTFUL for guess in line) >= len(line)
        for guess in line:
            slices = ink.slices(guess.mark) if guess in suspects and _score(guess) < DOUBTFUL else []
            found += _best_cut(guess, slices, guess_at([each.mark for each in slices]), among_digits)
    return found


def _best_cut(whole: Guess, slices: Sequence[Slice], parts: Sequence[Guess], among_digits: bool) -> list[Guess]:
    # Scraps of a letter pass for a 1 or a 7 too. So away from other digits, only a wide mark is cut readily.
    worst = WORST_IN_A_NUMBER if among_digits else -1.5 * (whole.mark.box.width / whole.mark.box.height - 0.4)
    # For each seam, the best way to read everything to its left.
    best: dict[int, tuple[float, list[Guess]]] = {0: (CUT_COST, []), -1: (max(_score(whole), worst), [whole])}
    for piece, part in zip(slices, parts, strict=True):
        if piece.first in best and part.label != NONE:
            score, earlier = best[piece.first]
            score += _score(part) - piece.damage - CUT_COST
            if piece.last not in best or score > best[piece.last][0]:
                best[piece.last] = score, [*earlier, part]
    return best[-1][1]
