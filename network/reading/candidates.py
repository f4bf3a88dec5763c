"""Every group of parts that could be one mark, and what the splitter is shown of each.

A frame erases size and place, which are all that tell a comma from a 1. So the splitter sees a candidate three times:
alone and enlarged, at the scale of its line, and missing from among its neighbours.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers
from network.reading.lines import edges_of, runs
from network.reading.parts import Key, Part, keys_in, whole

MOST_PARTS = 9
WIDEST = 1.8  # lengths are in the heights of the digits nearby
WIDEST_DOODLE = 2.6
WIDEST_GAP = 0.45
LOW = 0.45  # a point, a dash or a cap is lower than this
NEIGHBOURS = 5  # parts on each side
CLOSE_UP = 16  # pixels a side
COLUMNS, ROWS, PER_HEIGHT = 26, 16, 8
MEASURES = 27
INPUTS = CLOSE_UP**2 + 2 * COLUMNS * ROWS + MEASURES


class Candidate(NamedTuple):
    """The parts from `first` up to `end`, but for one that belongs elsewhere, such as a point under a 7's bar."""

    first: int
    end: int
    skipped: int = -1

    @property
    def members(self) -> list[int]:
        return [index for index in range(self.first, self.end) if index != self.skipped]


class Line:
    """Parts from left to right. `heights`, `levels` and `slants` say how the writing runs at each."""

    def __init__(self, parts: Sequence[Part], is_picture: bool) -> None:
        self.parts, self.is_picture, self.edges = parts, is_picture, edges_of(parts)
        wholes = [whole(part.key[0]) if part.is_cut else part for part in parts]
        left, top, right, bottom = edges_of(wholes).T
        sizes = np.maximum(bottom - top, np.minimum(right - left, (right - left).min()) / 3) + 1e-12
        near = (np.arange(len(parts))[:, None] + np.arange(-7, 8)).clip(0, len(parts) - 1)
        is_new = np.diff(near, prepend=-1) > 0
        # Tall pieces count far more than low ones, and near ones more than distant ones.
        tallest, middles = sizes[near].max(axis=1, keepdims=True), (left + right) / 2
        weights = (
            is_new
            * np.minimum(sizes[near] / tallest, 0.65) ** 4
            / (3 + ((middles[near] - middles[:, None]) / tallest) ** 2)
        )
        weights /= weights.sum(axis=1, keepdims=True)
        own = sizes, (top + bottom) / 2, np.array([part.slant for part in wholes])
        self.heights, self.levels, self.slants = ((weights * values[near]).sum(axis=1) for values in own)

    @cached_property
    def candidates(self) -> list[Candidate]:
        boxes, found = [part.box for part in self.parts], []
        for first, height in enumerate(self.heights.tolist()):
            left, right, widest = boxes[first].left, boxes[first].right, boxes[first].width
            found.append(Candidate(first, first + 1))
            for last in range(first + 1, min(first + MOST_PARTS, len(boxes))):
                gap, widest = boxes[last].left - right, max(widest, boxes[last].width)
                left, right = min(left, boxes[last].left), max(right, boxes[last].right)
                if right - left > max(WIDEST * height, 1.35 * widest):
                    break
                if gap < WIDEST_GAP * height:
                    found.append(Candidate(first, last + 1))
                    is_cap = boxes[last].height < LOW * height and boxes[last].left < boxes[last - 1].right
                    found += [
                        Candidate(first, last + 1, inner)
                        for inner in range(first + 1, last)
                        if last - first < 4
                        and (
                            (boxes[inner].height < LOW * height and not self.parts[inner].is_cut)
                            or (is_cap and inner == last - 1)
                        )
                    ]
        # A doodle has more strokes than any digit, and a piece need not be cut at all.
        spans = [(int(each.min()), int(each.max()) + 1) for each in runs(self.edges, axis=0)] + self._reaches
        if np.ptp(self.edges[:, ::2]) < WIDEST_DOODLE * np.ptp(self.edges[:, 1::2]):
            spans.append((0, len(boxes)))
        return list(dict.fromkeys(found + [Candidate(*span) for span in spans]))

    @cached_property
    def _reaches(self) -> list[tuple[int, int]]:
        """For each part, where the parts of its piece begin and end."""
        pieces = [part.key[0] if part.is_cut else index for index, part in enumerate(self.parts)]
        ends = {piece: index + 1 for index, piece in enumerate(pieces)}
        firsts = {piece: index for index, piece in reversed(list(enumerate(pieces)))}
        return [(firsts[piece], ends[piece]) for piece in pieces]

    def keys_of(self, candidate: Candidate) -> frozenset[Key]:
        return keys_in(self.parts[index] for index in candidate.members)

    def views(self, candidates: Sequence[Candidate]) -> Floats:
        """A row of INPUTS values from 0 to 1 for each candidate."""
        first, end, skipped = np.array(candidates).T
        counts, number = [len(part.sketch) for part in self.parts], len(candidates)
        starts, (x, y, length) = np.cumsum([0, *counts]), np.concatenate([part.sketch for part in self.parts]).T
        # One entry for each point that each candidate can see.
        low, high = starts[np.maximum(first - NEIGHBOURS, 0)], starts[np.minimum(end + NEIGHBOURS, len(counts))]
        seer, points = _spans(low, high)
        part = np.repeat(np.arange(len(counts)), counts)[points]
        is_own = (first[seer] <= part) & (part < end[seer]) & (part != skipped[seer])
        x, y, length = x[points], y[points], length[points]

        owner, own_x, own_y, own_length = seer[is_own], x[is_own], y[is_own], length[is_own]
        own_starts = np.searchsorted(owner, np.arange(number))
        left, top, right, bottom = (
            ends.reduceat(axis, own_starts) for ends in (np.minimum, np.maximum) for axis in (own_x, own_y)
        )
        height, level = ((values[first] + values[end - 1]) / 2 for values in (self.heights, self.levels))
        middle, size = (left + right) / 2, np.maximum(np.maximum(right - left, bottom - top), 0.3 * height)

        scale = ((CLOSE_UP - 1) / size)[owner]
        across, down = (own_x - middle[owner]) * scale, (own_y - (top + bottom)[owner] / 2) * scale
        close_up = _plot(owner, across, down, own_length * scale, (number, CLOSE_UP, CLOSE_UP))
        scale = (PER_HEIGHT / height)[seer]
        across, down = (x - middle[seer]) * scale, (y - level[seer]) * scale
        in_line = _plot(2 * seer + is_own, across, down, length * scale, (2 * number, ROWS, COLUMNS))

        far = 4 * height
        before = np.where(first > 0, left - np.maximum.accumulate(self.edges[:, 2])[first - 1], far)
        after = np.where(
            end < len(counts), np.minimum.accumulate(self.edges[::-1, 0])[::-1][end % len(counts)] - right, far
        )
        lengths = (
            np.array(
                [
                    right - left,
                    bottom - top,
                    top - level,
                    bottom - level,
                    before,
                    after,
                    np.add.reduceat(own_length, own_starts) / 4,
                ]
            )
            / height
        )
        # A 1, a slash and a bracket differ only a little, in height, slant and bow, so those are magnified.
        rises = [
            edge - self.edges[beside, side]
            for edge, side in ((top, 1), (bottom, 3))
            for beside in (np.maximum(first - 1, 0), np.minimum(end, len(counts) - 1))
        ]
        details = (
            3
            * np.array([bottom - top - height, top - level + height / 2, bottom - level - height / 2, *rises])
            / height
        )
        own_x, own_y = (
            (axis - centre[owner]) / size[owner] for axis, centre in ((own_x, middle), (own_y, (top + bottom) / 2))
        )
        x_sum, xy, yy, xyy = (
            np.add.reduceat(each, own_starts) / np.bincount(owner)
            for each in (own_x, own_x * own_y, own_y**2, own_x * own_y**2)
        )
        slant, usual = xy / (yy + 0.01), self.slants[first]
        details = np.vstack([details, 2 * slant, 2 * usual, 3 * (slant - usual), 250 * (xyy - x_sum * yy)])
        facts = [
            (end - first) / MOST_PARTS,
            skipped >= 0,
            first == 0,
            end == len(counts),
            np.full(number, self.is_picture),
        ]
        measures = np.vstack(
            [
                0.5 + np.tanh(np.vstack([lengths, details])) / 2,
                np.exp(-8 * lengths[:2]),
                *facts,
                np.transpose(list(map(self.severs, candidates))),
            ]
        )
        return np.hstack([close_up, in_line.reshape(number, -1), measures.T.clip(0, 1)], dtype=np.float32)

    def severs(self, candidate: Candidate) -> tuple[bool, bool]:
        """Whether it shares a piece with parts on its left, and on its right."""
        reaches = self._reaches[candidate.first : candidate.end]
        return min(reaches)[0] < candidate.first, max(end for _, end in reaches) > candidate.end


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
