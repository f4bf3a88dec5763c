"""Sorts a page's parts into lines. Only shape and place count, not the order of the strokes."""

from collections.abc import Container, Sequence
from itertools import chain, compress, pairwise
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.ink.marks import Box
from network.reading.parts import Key, Part, cut, fused, has_likely_seams

DOT = 0.11  # beside the page's largest piece, one this small cannot start a line
SPECK = 0.3  # nor can one this small be a line all by itself
NEAR = (1.5, 0.5)  # how far beside and above or below a line a dot may belong to it, in the line's heights
TALL = 0.45  # of a line's tallest piece. Lower ones are points, bars and caps.
LOWEST_CUT = 0.3  # of a line's tallest piece, as a run of small zeros may be
SMALLER = 0.25  # of the tallest piece: small zeros are larger than this
LEGIBLE = 9  # pixels
SEVERAL_ROWS = 2.0  # a band this much taller than its pieces may be rows that overlap
CROWD = 14  # more pieces than this on top of each other are one scribble
WIDE_STROKE, WIDE_BLOT = 1.15, 0.55  # in its own heights: a wider piece may be several digits


class Arrangement(NamedTuple):
    lines: list[list[Part]]  # from top to bottom
    clicks: list[Part]  # far from all writing
    set_aside: list[Part]  # in no line, though they may mean something


def lay_out(parts: Sequence[Part], is_picture: bool = False) -> Arrangement:
    edges = edges_of(parts)
    if is_picture and (is_small := _is_smaller_writing(parts, edges)).any():
        large, small = (lay_out(list(compress(parts, own)), is_picture) for own in (~is_small, is_small))
        return Arrangement(
            _merged(large.lines, small.lines), large.clicks + small.clicks, large.set_aside + small.set_aside
        )
    spans = edges[:, 2:] - edges[:, :2]
    sizes = spans.max(axis=1, initial=0)
    largest = max(spans[:, 1].max(initial=0), sizes.max(initial=0) / 4)  # an underline is long, but not large
    is_dot = sizes <= DOT * largest
    is_underline = _underlines(edges) & ~is_dot
    writing = np.flatnonzero(~is_dot & ~is_underline)
    lines = [
        writing[band[row]]
        for band in (_bands(edges[writing]) if len(writing) else [])
        for row in _rows(edges[writing[band]])
    ]
    is_dot[[line[0] for line in lines if len(line) == 1 and sizes[line[0]] < SPECK * largest]] = True
    lines, dots = [line for line in lines if not is_dot[line[0]]], np.flatnonzero(is_dot)
    homes = _nearest_lines(edges, lines, dots)

    def picked(indices: Integers) -> list[Part]:
        return [parts[index] for index in indices.tolist()]

    def is_click(part: Part) -> bool:
        return bool(part.length <= 1.5 * DOT * largest)

    homeless = picked(dots[homes < 0])
    return Arrangement(
        lines=[picked(line) + picked(dots[homes == number]) for number, line in enumerate(lines)],
        clicks=[part for part in homeless if is_click(part)],
        set_aside=[part for part in homeless if not is_click(part)] + picked(np.flatnonzero(is_underline)),
    )


def _is_smaller_writing(parts: Sequence[Part], edges: Floats) -> Mask:
    """Beside large writing, small writing would pass for points and commas. So it is laid out by itself."""
    spans, middles = edges[:, 2:] - edges[:, :2], (edges[:, :2] + edges[:, 2:]) / 2
    heights = spans[:, 1]
    is_low = heights < SMALLER * heights.max(initial=0)
    letters = [index for index in np.flatnonzero(is_low & (heights > LEGIBLE)).tolist() if parts[index].is_winding]
    if len(letters) < 2:
        return np.zeros(len(parts), bool)
    # The two rings of a ÷ are no writing, which runs from side to side.
    apart = np.abs(middles[:, None] - middles[letters]) / heights[letters, None] / [2.5, 0.7]
    is_near = apart.max(axis=2) < 1
    is_small: Mask = is_low & is_near[:, is_near[letters].sum(axis=0) > 1].any(axis=1)
    is_small[letters] = is_small.any()
    return is_small


def _merged(large: list[list[Part]], small: list[list[Part]]) -> list[list[Part]]:
    """From the top, and from the left where a small line stands beside a large one."""
    boxes = [Box.around(part.box for part in line) for line in large + small]

    def place(index: int) -> tuple[float, float]:
        level = (boxes[index].top + boxes[index].bottom) / 2
        host = next((box for box in boxes[: len(large)] if box.top < level < box.bottom), boxes[index])
        return host.top + host.bottom, boxes[index].left

    return [(large + small)[index] for index in sorted(range(len(boxes)), key=place)]


def in_order(
    line: Sequence[Part], is_picture: bool, settled: Container[Key] = (), uncut: Part | None = None
) -> list[Part]:
    """From left to right, with scribbles fused and wide pieces cut. The user has decided about the `settled`."""
    edges, parts = edges_of(line), []
    tallest, wide = (edges[:, 3] - edges[:, 1]).max(), WIDE_BLOT if is_picture else WIDE_STROKE
    for huddle in runs(edges, axis=0, trim=0.15):
        members = [line[index] for index in huddle.tolist()]
        parts += [part for part in members if part.key in settled]
        free = [part for part in members if part.key not in settled]
        if len(free) > CROWD and np.ptp(edges[huddle, ::2]) < 3 * np.ptp(edges[huddle, 1::2]):
            parts.append(fused(free))
            continue
        for part in free:
            is_wide = part.box.width > wide * part.box.height > wide * LOWEST_CUT * tallest
            may_be_several = is_wide and not part.is_cut and part is not uncut and part.is_winding
            parts += cut(part.key[0]) if may_be_several and has_likely_seams(part.key[0]) else [part]
    start, unit = edges[:, 0].min(), tallest or 1  # rounding lets a moved or scaled copy break ties alike
    return sorted(parts, key=lambda part: (round((part.box.left + part.box.right - 2 * start) / unit, 5), part.box.top))


def edges_of(parts: Sequence[Part]) -> Floats:
    """A row for each box. Hundreds of strokes must be sorted between two moves of the pen."""
    return np.fromiter(chain.from_iterable([part.box for part in parts]), float).reshape(-1, 4)


def runs(edges: Floats, axis: int, trim: float = 0) -> list[Integers]:
    """Which boxes overlap along x (0) or y (1), once `trim` is taken off each of their ends."""
    lows, highs = edges[:, axis::2].T
    lows, highs = lows + trim * (highs - lows), highs - trim * (highs - lows)
    order = np.argsort(lows, kind="stable")
    breaks = np.flatnonzero(lows[order][1:] > np.maximum.accumulate(highs[order])[:-1]) + 1
    return [order[first:last] for first, last in pairwise([0, *breaks.tolist(), len(order)])]


def _underlines(edges: Floats) -> Mask:
    """Long flat pieces under several marks. What lies under one alone is for the splitter to judge."""
    left, top, right, bottom = edges.T
    width, height = right - left, bottom - top
    is_tall, found = height > TALL * height.max(initial=0), np.zeros(len(edges), bool)
    for bar in np.flatnonzero((width > 5 * height) & ~is_tall & (width > height.max(initial=0))):
        gap = (top[bar] + bottom[bar]) / 2 - bottom
        is_covered = np.minimum(right, right[bar]) - np.maximum(left, left[bar]) >= 0.6 * width
        above = is_tall & is_covered & (gap > -0.1 * height) & (gap < 0.6 * height)
        found[bar] = above.any() and left[above].max() > right[above].min()
    return found


class _Band(NamedTuple):
    """Pieces at one height."""

    members: Integers
    box: Box
    edges: Floats

    @property
    def filled(self) -> float:
        return float(np.ptp(self.edges[:, ::2], axis=1).sum())

    @property
    def tall(self) -> Floats:
        return self.edges.compress(np.ptp(self.edges[:, 1::2], axis=1) >= TALL * self.box.height, axis=0)

    def is_raised_over(self, line: "_Band") -> bool:
        """As powers are: smaller, and each after a mark of the line, not on top of one."""
        if self.box.height > 0.85 * line.box.height:
            return False
        middles, (lefts, rights) = self.tall[:, ::2].mean(axis=1, keepdims=True), line.tall[:, ::2].T
        is_on_top = (lefts < middles) & (middles < rights)
        is_after = (rights <= middles) & (middles < rights + 1.5 * line.box.height)
        return bool(len(middles) and not is_on_top.any() and is_after.any(axis=1).all())


def _bands(edges: Floats) -> list[Integers]:
    def band(members: Integers) -> _Band:
        return _Band(members, _around(edges[members]), edges[members])

    bands = [band(members) for members in runs(edges, axis=1, trim=0.15)]  # a tail may dip into the next line
    while len(bands) > 1:
        gap, upper = min((_gap(*pair), place) for place, pair in enumerate(pairwise(bands)))
        if gap == np.inf:
            break
        bands[upper] = band(np.append(bands[upper].members, bands.pop(upper + 1).members))
    return [each.members for each in bands]


def _rows(edges: Floats) -> list[Integers]:
    """Rows that wander or crowd each other are followed from the left: each piece joins the one at its level."""
    everything, heights = np.arange(len(edges)), edges[:, 3] - edges[:, 1]
    is_a_pile = heights @ (edges[:, 2] - edges[:, 0]) > 0.7 * np.ptp(edges[:, ::2]) * np.ptp(edges[:, 1::2])
    if len(edges) < 6 or is_a_pile:
        return [everything]
    height, middles = np.quantile(heights, 0.7), (edges[:, :2] + edges[:, 2:]) / 2
    tall = np.flatnonzero((heights > 0.6 * height) & (heights < 2 * height))
    if len(tall) < 6 or np.ptp(middles[tall, 1]) < (SEVERAL_ROWS - 1) * height or np.ptp(middles[tall, 0]) < 2 * height:
        return [everything]
    rows, levels = np.full(len(edges), -1), list[float]()
    for index in tall[np.argsort(middles[tall, 0], kind="stable")]:
        misses = np.abs(np.array([*levels, np.inf]) - middles[index, 1])
        rows[index] = row = int(misses.argmin()) if misses.min() < 0.75 * height else len(levels)
        levels[row : row + 1] = [(middles[index, 1] + (levels[row:] or [middles[index, 1]])[0]) / 2]
    tall = tall[np.bincount(rows[tall])[rows[tall]] > 1]
    if len(tall) < 0.8 * np.sum(rows >= 0) or np.sum(np.bincount(rows[tall]) > 2) < 2:
        return [everything]
    rows = rows[tall][np.linalg.norm((middles[:, None] - middles[tall]) * [1, 2.5], axis=2).argmin(axis=1)]
    return sorted((everything[rows == row] for row in np.unique(rows)), key=lambda row: middles[row, 1].mean())


def _around(edges: Floats) -> Box:
    return Box(*edges[:, :2].min(axis=0).tolist(), *edges[:, 2:].max(axis=0).tolist())


def _gap(above: _Band, below: _Band) -> float:
    """The gap between two bands of ink, or infinity if they are separate lines."""
    upper, lower = above.box, below.box
    gap, (low, high) = lower.top - upper.bottom, sorted((upper.height, lower.height))
    narrow, wide = sorted((upper.width, lower.width))
    is_cap_or_base = low < TALL * high and gap < 0.5 * high
    is_equals = len(above.members) == len(below.members) == 1 and high < 0.3 * narrow and gap < narrow
    # The two rings of an 8 stand closer than two lines do, and neither is as wide as a number.
    is_two_rings = gap < 0.15 * high and wide < 1.1 * (lower.bottom - upper.top)
    are_commas = gap < 0.25 * high and lower.height < 0.85 * upper.height and below.filled < 0.25 * above.filled
    has_slipped = gap < 0 and narrow < high and (upper.right < lower.left or lower.right < upper.left)
    are_powers = gap < 0.25 * high and above.is_raised_over(below)
    is_one_line = is_cap_or_base or is_equals or is_two_rings or are_commas or has_slipped or are_powers
    return gap if is_one_line else np.inf


def _nearest_lines(edges: Floats, lines: Sequence[Integers], dots: Integers) -> Integers:
    """For each dot the number of its line, or -1."""
    if not lines or not len(dots):
        return np.full(len(dots), -1)
    boxes = np.array([_around(edges[line]) for line in lines])
    middles = (edges[dots, None, :2] + edges[dots, None, 2:]) / 2
    heights = np.maximum(boxes[:, 3] - boxes[:, 1], [np.ptp(edges[line][:, ::2], axis=1).min() / 2 for line in lines])
    outside = np.maximum(boxes[:, :2] - middles, middles - boxes[:, 2:]) / heights[:, None] / NEAR
    distances = outside.max(axis=2)
    return np.where(distances.min(axis=1) < 1, distances.argmin(axis=1), -1)
