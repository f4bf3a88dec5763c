"""Finds fractions that are written one above the other. Inkling does not read them, so each is one "?".

Left to the splitter, a 1 over a bar over a 2 would be a fair 6, or the two lines 1 and 2.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Mask
from network.ink.marks import Box, Ink, Piece
from network.reading.edits import Edit, Verdict
from network.reading.parts import WHOLE, Key

NEEDS_A_SLASH = "a fraction is read only with a slash, as in 1/2"
FLAT = 4  # a bar is this many times as wide as it is tall
OVERHANG = 0.08  # of the bar: how far a digit may stick out
LOWEST = 0.3  # of the bar's length, and of the tallest piece: the dots of a ÷ are lower than digits
# These are in the heights of the digits.
CLOSE = 0.55  # to the bar
EVEN = 0.17  # a bar lies midway, but the cap of a 5 or an underline is far closer to its own digits
BESIDE = 1.0  # writing goes on level with the bar, and not with the digits
NARROW, NEXT_LINE = 1.5, 2.0  # a wider bar with more lines above it is that of a column sum


class Stack(NamedTuple):
    """Digits above and below a bar. Unless it lies midway, the bar may as well belong to the nearer ones."""

    keys: frozenset[Key]
    is_even: bool

    @property
    def as_fraction(self) -> Edit:
        """As if the user had said so, and could say otherwise."""
        return Edit(self.keys, Verdict.ONE_MARK, "?", NEEDS_A_SLASH)

    def is_open(self, said: Container[Key]) -> bool:
        return not any(key in said for key in self.keys)


def stacks_in(ink: Ink) -> list[Stack]:
    cells = [cell.pieces for table in ink.tables for row in table for cell in row]
    held = {piece for pieces in cells for piece in pieces}
    return [
        stack
        for pieces in (*cells, [piece for piece in ink.pieces() if piece not in held])
        for stack in _stacks_among(pieces)
    ]


def _stacks_among(pieces: Sequence[Piece]) -> Iterator[Stack]:
    boxes = [piece.box for piece in pieces]
    highest_bottom = min((box.bottom for box in boxes), default=0)
    lowest_top = max((box.top for box in boxes), default=0)
    bars = [
        box for box in boxes if box.width > FLAT * box.height and highest_bottom < box.bottom and box.top < lowest_top
    ]
    if not bars:
        return
    edges = np.array(boxes)
    for bar in bars:
        above, below = (_term(edges, bar, side) for side in (-1, 1))
        if above and below:
            members = compress(pieces, above.members | below.members | [box == bar for box in boxes])
            is_even = abs(above.gap - below.gap) < EVEN * max(above.height, below.height)
            yield Stack(frozenset((piece, WHOLE) for piece in members), is_even)


class _Term(NamedTuple):
    members: Mask
    gap: float
    height: float


def _term(edges: Floats, bar: Box, side: int) -> _Term | None:
    """The numerator (-1) or the denominator (1), if there is one."""
    left, right = edges[:, 0] - bar.left, edges[:, 2] - bar.right
    near, far = np.sort(side * (edges[:, 1::2] - (bar.top + bar.bottom) / 2)).T
    is_along, heights = (left > -OVERHANG * bar.width) & (right < OVERHANG * bar.width), far - near
    is_close = is_along & (near > 0) & (near < CLOSE * heights)
    height = heights[is_close].max(initial=0)
    if heights[is_close].sum() < LOWEST * bar.width or height < LOWEST * heights.max():
        return None
    reach = far[is_close].max()
    is_level = (near > 0) & (near + far < 2 * reach)
    is_beside = np.maximum(left, -right) - bar.width < BESIDE * height
    is_in_a_line = is_level & ~is_along & is_beside & (near + far > reach / 2)
    is_in_a_column = is_along & (near > 0) & ~is_level & (near < reach + NEXT_LINE * height)
    if is_in_a_line.any() or (is_in_a_column.any() and side < 0 and bar.width > NARROW * height):
        return None
    return _Term(is_along & is_level, near[is_close].min(), height)
