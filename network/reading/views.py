"""What the splitter is shown of each candidate.

A frame erases size and place, which are all that tell a comma from a 1. So the splitter sees a candidate three times:
alone and enlarged, at the scale of its line, and missing from among its neighbours. It also gets some measures.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.reading.candidates import MOST_PARTS, Candidate, Line

NEIGHBOURS = 5  # parts on each side
CLOSE_UP = 16  # pixels a side
COLUMNS, ROWS, PER_HEIGHT = 26, 16, 8
MEASURES = 27
INPUTS = CLOSE_UP**2 + 2 * COLUMNS * ROWS + MEASURES
FAR = 4  # heights: the gap at the end of a line


def views(line: Line, candidates: Sequence[Candidate]) -> Floats:
    """A row of INPUTS values from 0 to 1 for each candidate."""
    seen = _Scenes(line, candidates)
    lengths = seen.lengths()
    measures = [
        0.5 + np.tanh(np.vstack([lengths, seen.details()])) / 2,
        np.exp(-8 * lengths[:2]),  # tells a speck from a point
        seen.facts(),
        np.transpose([line.severs(each) for each in candidates]),
    ]
    return np.hstack([seen.close_up(), seen.in_line(), np.vstack(measures).T.clip(0, 1)], dtype=np.float32)


class _Points(NamedTuple):
    seer: Integers  # the candidate that sees each
    x: Floats
    y: Floats
    length: Floats  # of the ink that it stands for

    def where(self, is_kept: Mask) -> "_Points":
        return _Points(self.seer[is_kept], self.x[is_kept], self.y[is_kept], self.length[is_kept])


class _Scenes:
    """All the candidates at once, since a loop over them would not keep up with the pen."""

    def __init__(self, line: Line, candidates: Sequence[Candidate]) -> None:
        self.line, self.count = line, len(candidates)
        first, end, skipped = self.first, self.end, self.skipped = np.array(candidates).T
        sizes = [len(part.sketch) for part in line.parts]
        starts = np.cumsum([0, *sizes])
        low, high = np.maximum(first - NEIGHBOURS, 0), np.minimum(end + NEIGHBOURS, len(sizes))
        seer, points = _spans(starts[low], starts[high])
        x, y, length = np.concatenate([part.sketch for part in line.parts]).T
        part = np.repeat(np.arange(len(sizes)), sizes)[points]
        self.is_own = (first[seer] <= part) & (part < end[seer]) & (part != skipped[seer])
        self.all = _Points(seer, x[points], y[points], length[points])
        self.own = self.all.where(self.is_own)

        self._starts = np.searchsorted(self.own.seer, np.arange(self.count))
        self.left, self.top = (np.minimum.reduceat(axis, self._starts) for axis in (self.own.x, self.own.y))
        self.right, self.bottom = (np.maximum.reduceat(axis, self._starts) for axis in (self.own.x, self.own.y))
        self.height, self.level = ((values[first] + values[end - 1]) / 2 for values in (line.heights, line.levels))
        self.middle = (self.left + self.right) / 2
        self.size = np.maximum(np.maximum(self.right - self.left, self.bottom - self.top), 0.3 * self.height)
        self.across = self.own.x - self.middle[self.own.seer]
        self.down = self.own.y - (self.top + self.bottom)[self.own.seer] / 2

    def close_up(self) -> Floats:
        scale, shape = ((CLOSE_UP - 1) / self.size)[self.own.seer], (self.count, CLOSE_UP, CLOSE_UP)
        return _plot(self.own.seer, self.across * scale, self.down * scale, self.own.length * scale, shape)

    def in_line(self) -> Floats:
        """Two pictures: of the neighbours, and of its own ink."""
        seer, x, y, length = self.all
        scale = (PER_HEIGHT / self.height)[seer]
        across, down = (x - self.middle[seer]) * scale, (y - self.level[seer]) * scale
        pictures = _plot(2 * seer + self.is_own, across, down, length * scale, (2 * self.count, ROWS, COLUMNS))
        return pictures.reshape(self.count, -1)

    def lengths(self) -> Floats:
        """Its width, height, top and bottom, the gaps on each side, and its ink, in the heights of the writing."""
        edges, first, end = self.line.edges, self.first, self.end
        ends_before = np.maximum.accumulate(edges[:, 2])[first - 1]
        starts_after = np.minimum.accumulate(edges[::-1, 0])[::-1][end % len(edges)]
        before = np.where(first > 0, self.left - ends_before, FAR * self.height)
        after = np.where(end < len(edges), starts_after - self.right, FAR * self.height)
        box = self.right - self.left, self.bottom - self.top, self.top - self.level, self.bottom - self.level
        lengths: Floats = np.array([*box, before, after, self._summed(self.own.length) / 4]) / self.height
        return lengths

    def details(self) -> Floats:
        """A 1, a slash and a bracket differ only a little, in height, slant and bow, so those are magnified."""
        edges, top, bottom, level, height = self.line.edges, self.top, self.bottom, self.level, self.height
        beside = np.maximum(self.first - 1, 0), np.minimum(self.end, len(edges) - 1)
        excess = bottom - top - height, top - level + height / 2, bottom - level - height / 2
        rises = [edge - edges[part, side] for edge, side in ((top, 1), (bottom, 3)) for part in beside]

        x, y = self.across / self.size[self.own.seer], self.down / self.size[self.own.seer]
        points = np.bincount(self.own.seer)
        mean_x, xy, yy, xyy = (self._summed(each) / points for each in (x, x * y, y**2, x * y**2))
        slant, usual, bow = xy / (yy + 0.01), self.line.slants[self.first], xyy - mean_x * yy
        heights = 3 * np.array([*excess, *rises]) / height
        return np.vstack([heights, 2 * slant, 2 * usual, 3 * (slant - usual), 250 * bow])

    def facts(self) -> Floats:
        parts, is_picture = (self.end - self.first) / MOST_PARTS, np.full(self.count, self.line.is_picture)
        return np.array([parts, self.skipped >= 0, self.first == 0, self.end == len(self.line.parts), is_picture])

    def _summed(self, values: Floats) -> Floats:
        """Over each candidate's own points."""
        return np.add.reduceat(values, self._starts)


def _spans(starts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """All the numbers of all these ranges, and before them which range each is from."""
    which = np.repeat(np.arange(len(starts)), ends - starts)
    return which, np.arange(len(which)) + (ends - (ends - starts).cumsum())[which]


def _plot(picture: Integers, across: Floats, down: Floats, ink: Floats, shape: tuple[int, int, int]) -> Floats:
    """Add up the ink in each pixel of many pictures. Points are counted from the middle, and pile up at the rim."""
    count, rows, columns = shape
    row, column = (
        (values + (side / 2 + 0.0123)).clip(0, side - 1).astype(int)
        for values, side in ((down, rows), (across, columns))
    )
    sums = np.bincount((picture * rows + row) * columns + column, ink + 1e-9, count * rows * columns).astype(np.float32)
    return np.minimum(0.3 * (sums > 0) + 0.6 * sums, 1, dtype=np.float32).reshape(count, -1)  # even a click shows
