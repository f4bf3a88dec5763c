"""All that the finder has made of some ink. It does not depend on the user's model, nor on their corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers, Mask, Points
from network.finder.look import NO_OWNER, Traits
from network.ink.drawing import Stroke
from network.ink.marks import Mark


class Spots(NamedTuple):
    """Ink as points, a row for each: places along a drawing's strokes, or a picture's pixels."""

    points: Points  # with the page upright and level
    owners: Integers  # the number of its mark, or `NO_OWNER`
    writing: Floats  # the chance that it belongs to any mark
    pieces: Integers  # the number of its stroke, or of its connected blot
    values: Floats  # how dark it is

    def is_in_writing(self, pieces: Integers) -> Mask:
        """Return whether each of these pieces is mostly writing, and no mark has any of it."""
        is_written = np.bincount(self.pieces, self.writing - 0.5) > 0
        is_free: Mask = is_written & (np.bincount(self.pieces, self.owners != NO_OWNER) == 0)
        return is_free[pieces]


def weighted_median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    sums = weights[order].cumsum()
    return float(values[order[np.searchsorted(sums, sums[-1] / 2)]])


def groups_of(labels: Integers) -> Iterator[tuple[int, Integers]]:
    """Yield each label with the places that have it."""
    order = np.argsort(labels, kind="stable")
    for own in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else ():
        yield int(labels[own[0]]), own


@dataclass(frozen=True, eq=False)
class Survey:
    spots: Spots
    spot_traits: Traits
    boxes: Floats  # of the marks, as are the next two
    chances: Floats
    traits: Traits
    strokes: Sequence[Stroke]  # of a drawing

    def mark_of(self, spots: Integers) -> Mark:
        """Return the ink of these spots, as the model will see it."""
        raise NotImplementedError

    def on_the_ink(self, points: Points) -> Points:
        """Return where points of the upright page lie in the drawing or the file."""
        return points
