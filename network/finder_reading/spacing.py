"""Where one number ends and the next begins. A gap is judged against the writer's own spacing."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from network.ink.marks import Box

NARROWEST = 0.4  # in digit heights, like all here. A 1 is given this much room.
CLEARLY_WIDER = 0.62  # than the writer's usual gap, and half as much again as that
ALONE = 2.0  # with no other gap to go by
BLUR = 0.08


class Term(NamedTuple):
    text: str
    box: Box
    is_sign: bool


def chances_of_a_space(terms: Sequence[Term]) -> list[float]:
    """Return the chance that a new number, or a new sum, begins at each term of a line."""
    heights = [each.box.height for each in terms if not each.is_sign]
    height = median(heights) if heights else 0
    if not height:
        return [0] * len(terms)
    gaps = {place: _gap(one, other, height) for place, (one, other) in enumerate(pairwise(terms), start=1)}
    between_digits = [gap for place, gap in gaps.items() if not (terms[place - 1].is_sign or terms[place].is_sign)]
    # In 2 1/2, or in a sum after its question's number, only the signs show how closely this hand writes.
    has_few_gaps = len(between_digits) == 1 and any(each.text in "/=" for each in terms)
    ranked = sorted(gaps.values() if has_few_gaps else between_digits)
    usual = ranked[(len(ranked) - 1) // 3] if ranked else 0
    chances = [0.0]
    for place, gap in gaps.items():
        before, term = terms[place - 1], terms[place]
        if not (before.is_sign or term.is_sign):
            limit = ALONE if len(ranked) == 1 else _clearly_wider_than(usual)
        elif before.text == "=" and any(each.text == "=" for each in terms[place:]):  # a sum that awaits its answer
            limit = _clearly_wider_than(gaps.get(place - 1, 0))
        elif term.is_sign and term.text != "=":  # far from what is before it, a sign begins the next column
            limit = ALONE + 2 * gaps.get(place + 1, math.inf)
        else:
            limit = math.inf
        chances.append((1 + math.tanh((gap - limit) / BLUR / 2)) / 2)
    return chances


def _gap(one: Term, other: Term, height: float) -> float:
    margins = sum(max(0, NARROWEST - each.box.width / height) / 2 for each in (one, other))
    return max(0, (other.box.left - one.box.right) / height - margins)


def _clearly_wider_than(gap: float) -> float:
    return CLEARLY_WIDER + 1.5 * gap
