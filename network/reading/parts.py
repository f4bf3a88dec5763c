"""The smallest things that the search arranges into marks: whole pieces, or the parts of a piece that was cut.

A piece that may be several digits is offered in a few parts. The search is free to put them together again.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import accumulate
from typing import TypeVar

import numpy as np

from network.arrays import Floats, Integers
from network.ink.marks import Box, Piece

WHOLE = -1
ROWS = 36  # seams are looked for on a grid this tall
MAX_COLUMNS = 600
THROUGH = [9, 18, 27]  # the cheapest seam through each cell of these rows is considered
RIM, ALONG, SIDESTEP = 0.25, 0.25, 0.07  # what a seam pays at a stroke's rim, within one, and for a step sideways
LEAST_END, LEAST_PART = 0.7, 0.33  # of ink beyond the outermost seam and between two seams, in heights
SEAMS_PER_HEIGHT = 4.2

Key = tuple[Piece, int]  # a piece, and which part of it
T = TypeVar("T")


def _kept_on_the_piece(work: Callable[[Piece], T]) -> Callable[[Piece], T]:
    """Like a cached property, so that what is known of a piece goes when the piece goes."""

    @wraps(work)
    def once(piece: Piece) -> T:
        known: dict[str, T] = vars(piece)
        return known[work.__name__] if work.__name__ in known else known.setdefault(work.__name__, work(piece))

    return once


@dataclass(frozen=True)
class Part:
    keys: frozenset[Key]  # several if the user, or a crowd, has made them one
    sketch: Floats = field(compare=False)

    @cached_property
    def box(self) -> Box:
        x, y, _ = self.sketch.T
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))

    @cached_property
    def slant(self) -> float:
        """How far it runs to the right for each step down."""
        x, y, _ = (self.sketch - self.sketch.mean(axis=0)).T
        return float(np.clip(x @ y / (y @ y + 0.01 * len(y) * self.box.size**2 or 1), -1, 1))

    @cached_property
    def key(self) -> Key:
        """Its only one, or any of them."""
        return next(iter(self.keys))

    @cached_property
    def length(self) -> float:
        return float(self.sketch[:, 2].sum())

    @property
    def is_winding(self) -> bool:
        """As opposed to a plain line, in which there is nothing to cut apart."""
        return self.length > 1.5 * self.box.size

    @property
    def is_cut(self) -> bool:
        return len(self.keys) == 1 and self.key[1] != WHOLE


@_kept_on_the_piece
def whole(piece: Piece) -> Part:
    return Part(frozenset({(piece, WHOLE)}), piece.sketch)


def keys_in(parts: Iterable[Part]) -> frozenset[Key]:
    return frozenset().union(*(part.keys for part in parts))


def fused(parts: Sequence[Part]) -> Part:
    sketch = np.concatenate([part.sketch for part in parts])
    skip = 1 + len(sketch) // 2000
    return Part(keys_in(parts), sketch[::skip] * [1, 1, skip])


@_kept_on_the_piece
def cut(piece: Piece) -> list[Part]:
    """In two at least, if there is anything to cut."""
    numbers = _part_numbers(piece, piece.sketch[:, :2])
    if not numbers.any():
        return [whole(piece)]
    return [
        Part(frozenset({(piece, number)}), piece.sketch[numbers == number]) for number in sorted(set(numbers.tolist()))
    ]


def has_likely_seams(piece: Piece) -> bool:
    return _seams(piece)[1]


def pieces_of(keys: Iterable[Key]) -> tuple[Piece, ...]:
    """The ink that these stand for, from left to right."""
    wanted: dict[Piece, list[int]] = {}
    for piece, number in keys:
        wanted.setdefault(piece, []).append(number)
    found = [each for piece, numbers in wanted.items() for each in _portion(piece, numbers)]
    return tuple(sorted(found, key=lambda piece: piece.box))


def _portion(piece: Piece, numbers: list[int]) -> Sequence[Piece]:
    if WHOLE in numbers or len(numbers) == len(cut(piece)):
        return [piece]
    return piece.portion(lambda points: np.isin(_part_numbers(piece, points), numbers))


def _part_numbers(piece: Piece, points: Floats) -> Integers:
    """How many seams each point has on its left."""
    box = whole(piece).box
    columns, rows = _on_grid(box, points)
    numbers: Integers = (_seams(piece)[0][:, rows.astype(int).clip(0, ROWS - 1)] + 0.5 < columns).sum(axis=0)
    return numbers


def _on_grid(box: Box, points: Floats) -> tuple[Floats, Floats]:
    scale = (ROWS - 0.01) / (max(box.height, box.width * ROWS / MAX_COLUMNS) or 1)
    return (points[:, 0] - box.left) * scale + 1.0123, (points[:, 1] - box.top) * scale


@_kept_on_the_piece
def _seams(piece: Piece) -> tuple[Integers, bool]:
    """Paths from top to bottom that sever little, as a column for each row. And whether any is likely."""
    columns, rows = (axis.astype(int) for axis in _on_grid(whole(piece).box, piece.sketch))
    ink = np.zeros((ROWS, columns.max() + 2))
    np.add.at(ink, (rows, columns), piece.sketch[:, 2] * ROWS / (whole(piece).box.height or 1))
    blurred = np.minimum(0.5 * ink + 0.25 * (np.roll(ink, 1, axis=1) + np.roll(ink, -1, axis=1)), 1)
    # A seam prefers paper. Where it must meet ink, it may also run along it: there two digits have merged.
    rims = np.abs(np.diff(blurred, axis=0, prepend=0, append=0))
    costs = RIM * (rims[1:] + rims[:-1]) + ALONG * blurred
    (above, ways_up), (below, ways_down) = _cheapest(costs), _cheapest(costs[::-1])
    seams = np.hstack(
        [np.vstack([_traced(ways_up[:row])[::-1], _traced(ways_down[: ROWS - 1 - row])[1:]]) for row in THROUGH]
    ).T
    prices = (above + below[::-1] - costs)[THROUGH].ravel().round(6)
    on_left = ink.cumsum(axis=1)[np.arange(ROWS), seams].sum(axis=1)

    chosen: list[int] = []
    is_free = (on_left > LEAST_END * ROWS) & (on_left < ink.sum() - LEAST_END * ROWS)
    while is_free.any() and len(chosen) < SEAMS_PER_HEIGHT * ink.shape[1] / ROWS:
        chosen.append(int(np.where(is_free, prices, np.inf).argmin()))
        is_free &= np.abs(on_left - on_left[chosen[-1]]) > LEAST_PART * ROWS
    return seams[chosen or [np.abs(on_left - ink.sum() / 2).argmin()]], bool(chosen)


def _cheapest(costs: Floats) -> tuple[Floats, Integers]:
    """The least cost of reaching each cell from the first row, and for each later row the column to go back to."""
    padded = np.full((len(costs), costs.shape[1] + 2), np.inf)
    totals = padded[:, 1:-1]
    totals[0] = costs[0]
    for row in range(1, len(costs)):
        last = padded[row - 1]
        totals[row] = costs[row] + np.minimum(last[1:-1], np.minimum(last[:-2], last[2:]) + SIDESTEP)
    steps = np.argmin([totals[:-1], padded[:-1, :-2] + SIDESTEP, padded[:-1, 2:] + SIDESTEP], axis=0)
    return totals, np.arange(costs.shape[1]) + np.array([0, -1, 1])[steps]


def _traced(ways_back: Integers) -> Integers:
    return np.array(list(accumulate(ways_back[::-1], lambda at, way: way[at], initial=np.arange(ways_back.shape[1]))))
