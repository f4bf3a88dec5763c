"""Sorts pieces of ink, which are strokes or the blots of a picture, into lines and digits.

Only shape and place count, not the order of the strokes. Lengths are shares of the tallest piece in the line.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, compress, pairwise
from typing import TypeVar

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.ink.marks import Box, Piece

DOT = 0.11  # a piece this small beside the others is an accident
TALL = 0.45  # lower pieces are taken for parts: the cap of a 5, the bar of a 7
APART = 0.35  # nothing joins across a gap this wide
CROWD = 16  # more pieces than this in a huddle are sorted by their boxes alone


P = TypeVar("P", bound=Piece)


def split(pieces: Sequence[P]) -> list[list[tuple[P, ...]]]:
    """Lines from top to bottom, in each its digits from left to right, in each its pieces."""
    if not pieces:
        return []
    edges = _edges(pieces)
    spans = edges[:, 2:] - edges[:, :2]
    # An underline is long, but does not make the digits above it small.
    is_dot = spans.max(axis=1) <= DOT * max(spans[:, 1].max(), spans.max() / 4)
    writing = np.flatnonzero(~is_dot & ~_underlines(edges))
    lines = [_digits(_picked(pieces, writing[line])) for line in _lines(edges[writing])] if len(writing) else []
    dots = _picked(pieces, np.flatnonzero(is_dot))
    return [_with_dots(line, dots) for line in lines] if len(dots) > 1 else lines


def _underlines(edges: Floats) -> Mask:
    """Long flat pieces under several digits, or well clear of one. Taken for a base, they would turn 7 into 2."""
    left, top, right, bottom = edges.T
    width, height = right - left, bottom - top
    is_tall, found = height > TALL * height.max(), np.zeros(len(edges), bool)
    bars = np.flatnonzero((width > 5 * height) & ~is_tall)
    for bar in bars[np.argsort(-width[bars])[:CROWD]]:
        covered = is_tall & (np.minimum(right, right[bar]) - np.maximum(left, left[bar]) >= 0.6 * width)
        gap = (top[bar] + bottom[bar]) / 2 - bottom
        above = covered & (gap > -0.1 * height) & (gap < 0.6 * height)
        is_a_cap = (covered & (np.abs(top - top[bar]) < 0.15 * height)).any()
        if above.any() and not is_a_cap:
            several = left[above].max() > right[above].min() and width[bar] > height[above].max()
            found[bar] = several or ((gap > 0.15 * height) & (width > 0.45 * height))[above].all()
    return found


def _with_dots(line: list[tuple[P, ...]], dots: tuple[P, ...]) -> list[tuple[P, ...]]:
    """One dot is an accident, but several within one shape are meant, like the eyes of a face."""
    corners = _edges(dots)[:, :2]
    boxes = np.array([_box(digit) for digit in line])[:, None]
    within: Mask = np.all((boxes[..., :2] < corners) & (corners < boxes[..., 2:]), axis=2)
    return [
        digit + tuple(compress(dots, own)) if own.sum() > 1 else digit for digit, own in zip(line, within, strict=True)
    ]


def _picked(pieces: Sequence[P], indices: Integers) -> tuple[P, ...]:
    return tuple(map(pieces.__getitem__, indices.tolist()))


def _runs(edges: Floats, axis: int, gap: float = 0, trim: float = 0) -> list[Integers]:
    """Which boxes overlap, or nearly, along x (0) or y (1), once `trim` is taken off each of their ends."""
    lows, highs = edges[:, axis::2].T
    lows, highs = lows + trim * (highs - lows), highs - trim * (highs - lows)
    order = np.argsort(lows, kind="stable")
    breaks = np.flatnonzero(lows[order][1:] > np.maximum.accumulate(highs[order])[:-1] + gap) + 1
    return [order[first:last] for first, last in pairwise([0, *breaks.tolist(), len(order)])]


def _edges(pieces: Sequence[Piece]) -> Floats:
    """A row for each box. Hundreds of strokes must be sorted between two moves of the pen."""
    return np.fromiter(chain.from_iterable([piece.box for piece in pieces]), float).reshape(-1, 4)


def _box(pieces: Sequence[Piece]) -> Box:
    return Box.around([piece.box for piece in pieces])


def _lines(edges: Floats) -> list[Integers]:
    lines = _runs(edges, axis=1, trim=0.15)  # a tail may dip into the next line
    if len(lines) == 1:
        return lines
    in_order, starts = edges[np.concatenate(lines)], np.cumsum([0, *map(len, lines[:-1])])
    corners = np.minimum.reduceat(in_order[:, :2], starts), np.maximum.reduceat(in_order[:, 2:], starts)
    boxes = [Box(*each) for each in np.hstack(corners).tolist()]
    while len(lines) > 1:
        gap, upper = min((_line_gap(boxes[each], boxes[each + 1]), each) for each in range(len(lines) - 1))
        if gap == np.inf:
            break
        lines[upper] = np.append(lines[upper], lines.pop(upper + 1))
        boxes[upper] = Box.around([boxes[upper], boxes.pop(upper + 1)])
    return lines


def _line_gap(upper: Box, lower: Box) -> float:
    """The gap between two bands of ink, or infinity if they are separate lines."""
    gap = lower.top - upper.bottom
    low, high = sorted((upper.height, lower.height))
    if low < TALL * high:  # a cap or a base
        return gap if gap < 0.5 * high else np.inf
    # The two rings of an 8 stand closer than two lines do, and neither is as wide as a number.
    is_narrow = max(upper.width, lower.width) < 1.1 * (lower.bottom - upper.top)
    return gap if gap < 0.15 * high and is_narrow else np.inf


@lru_cache(maxsize=64)  # while the pen moves, every line but one stays as it was
def _digits(line: tuple[P, ...]) -> list[tuple[P, ...]]:
    edges = _edges(line)
    height = float((edges[:, 3] - edges[:, 1]).max() or np.ptp(edges[:, ::2]))
    digits: list[tuple[P, ...]] = []
    for huddle in _runs(edges, axis=0, gap=APART * height):
        if len(huddle) > CROWD:
            digits += [_picked(line, huddle[run]) for run in _runs(edges[huddle], axis=0, trim=0.15)]
        else:
            digits += map(tuple, _untangle(list(_picked(line, huddle)), height))
    return digits


def _untangle(huddle: list[P], height: float) -> list[list[P]]:
    if len(huddle) == 1:
        return [huddle]
    parts = [piece for piece in huddle if piece.box.height < TALL * height or _is_sloping_bar(piece)]
    digits: list[list[P]] = []
    for piece in sorted(huddle, key=lambda piece: piece.box.left + piece.box.right):
        if piece not in parts:
            digits.append([piece])
            while len(digits) > 1 and _are_one_digit(digits[-2], digits[-1]):
                digits[-2:] = [digits[-2] + digits[-1]]

    for part in sorted(parts, key=lambda piece: -piece.box.size):
        costs = [_cost_of_joining(part, digit, height) for digit in digits]
        bridged = [
            digit for digit in digits if _is_stem(digit) and _distance(part.sketch, _sketch(digit)) < 0.12 * height
        ]
        if len(bridged) == 2:  # an H or an A, which is not 11
            digits.remove(bridged[1])
            bridged[0] += [*bridged[1], part]
        elif costs and min(costs) < 1:
            digits[int(np.argmin(costs))].append(part)
        else:
            digits.append([part])
    return sorted(digits, key=lambda digit: _box(digit).left + _box(digit).right)


def _sketch(pieces: Sequence[Piece]) -> Floats:
    return np.concatenate([piece.sketch for piece in pieces])


def _distance(some: Floats, others: Floats) -> float:
    return float(np.hypot(some[:, :1] - others[:, 0], some[:, 1:] - others[:, 1]).min())


def _overlap(one: Box, other: Box) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _is_straight(points: Floats, straightness: float = 0.02) -> bool:
    thin, long = np.linalg.eigvalsh(np.cov(points.T))
    return bool(thin < straightness * long)


def _is_stem(pieces: Sequence[Piece], straightness: float = 0.02) -> bool:
    box = _box(pieces)
    return box.width < 0.7 * box.height and _is_straight(_sketch(pieces), straightness)


def _is_sloping_bar(piece: Piece) -> bool:
    return piece.box.width > 1.2 * piece.box.height and _is_straight(piece.sketch, 0.04)


def _are_one_digit(left: Sequence[Piece], right: Sequence[Piece]) -> bool:
    one, other = _box(left), _box(right)
    height = Box.around([one, other]).height
    margin = 0.05 * height  # gives a hairline 1 some width
    overlap = (_overlap(one, other) + margin) / (min(one.width, other.width) + margin)
    ink, other_ink = _sketch(left), _sketch(right)
    distance = _distance(ink, other_ink) / height
    shared_height = (min(one.bottom, other.bottom) - max(one.top, other.top)) / height

    if overlap > 0.55:  # one above the other, or through it; but slanted neighbours keep their distance
        return distance < 0.1 or shared_height < 0.7 or overlap > 0.9
    is_short_and_narrow = other.width < 0.45 * other.height and other.height < 0.72 * height
    if is_short_and_narrow or _is_stem(right):  # the stem of a 4 or 9, or the downstroke of a 1
        drop = (other.bottom - one.bottom) / height
        if distance < (0.2 if drop > 0.22 else 0.05 if drop > 0.15 else 0):
            return True
    return distance < 0.05 and _is_stem(left, straightness=0.006)  # the arms of a K or an R


def _cost_of_joining(part: Piece, digit: Sequence[Piece], height: float) -> float:
    """Lower for a better fit. From 1 up, the part does not belong to this digit."""
    box, ink = _box(digit), _sketch(digit)
    outside = 1 - max(0, _overlap(part.box, box)) / (part.box.width or 1)
    if part.box.width == 0 and box.left <= part.box.left <= box.right:
        outside = 0
    distance = _distance(part.sketch, ink) / height
    is_bar = part.box.width > 1.2 * part.box.height
    if is_bar and part.box.bottom < box.top + 0.35 * box.height:  # the cap of a 5 hangs on by its left end
        hinge = part.sketch[[part.sketch[:, 0].argmin()]]
        distance = (distance + _distance(hinge, ink) / height) / 2
        outside /= 2
    return 0.6 * outside + min(distance, 0.4 * outside + 0.15) * (1.5 if is_bar else 4)
