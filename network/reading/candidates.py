"""Every group of a line's parts that could be one mark."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from network.reading.lines import edges_of, runs
from network.reading.parts import Key, Part, keys_in, whole

MOST_PARTS = 9
LONGEST_SKIPPING = 4  # parts
WIDEST = 1.8  # lengths are in the heights of the digits nearby
WIDEST_DOODLE = 2.6
WIDEST_GAP = 0.45
LOW = 0.45  # a point, a dash or a cap is lower than this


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
        distances = (middles[near] - middles[:, None]) / tallest
        weights = is_new * np.minimum(sizes[near] / tallest, 0.65) ** 4 / (3 + distances**2)
        weights /= weights.sum(axis=1, keepdims=True)
        own = sizes, (top + bottom) / 2, np.array([part.slant for part in wholes])
        self.heights, self.levels, self.slants = ((weights * values[near]).sum(axis=1) for values in own)

    @cached_property
    def candidates(self) -> list[Candidate]:
        boxes, found = [part.box for part in self.parts], []
        for first, height in enumerate(self.heights.tolist()):
            left, right, widest = boxes[first].left, boxes[first].right, boxes[first].width
            found.append(Candidate(first, first + 1))
            for last in range(first + 1, min(first + 3 * MOST_PARTS, len(boxes))):
                gap, widest = boxes[last].left - right, max(widest, boxes[last].width)
                left, right = min(left, boxes[last].left), max(right, boxes[last].right)
                if right - left > max(WIDEST * height, 1.35 * widest):
                    break
                if gap < WIDEST_GAP * height and self._has_few_parts(Candidate(first, last + 1)):
                    found.append(Candidate(first, last + 1))
                    found += [Candidate(first, last + 1, inner) for inner in self._may_be_skipped(first, last)]
        # A doodle has more strokes than any digit, and a piece need not be cut at all.
        spans = [(int(each.min()), int(each.max()) + 1) for each in runs(self.edges, axis=0)] + self._reaches
        if np.ptp(self.edges[:, ::2]) < WIDEST_DOODLE * np.ptp(self.edges[:, 1::2]):
            spans.append((0, len(boxes)))
        return list(dict.fromkeys(found + [Candidate(*span) for span in spans]))

    def _has_few_parts(self, candidate: Candidate) -> bool:
        """Pieces that are taken whole count once, however they were cut: each ring of a flat 8 has many seams."""
        first, end, _ = candidate
        return end - first <= MOST_PARTS or (
            len(set(self._reaches[first:end])) <= MOST_PARTS and not any(self.severs(candidate))
        )

    def _may_be_skipped(self, first: int, last: int) -> list[int]:
        """Within a short run: a low piece, or whatever stands under the last one if that is a cap."""
        if last - first >= LONGEST_SKIPPING:
            return []
        low, cap = LOW * self.heights[first], self.parts[last].box
        is_cap = cap.height < low and cap.left < self.parts[last - 1].box.right
        return [
            inner
            for inner, part in enumerate(self.parts[first + 1 : last], start=first + 1)
            if (part.box.height < low and not part.is_cut) or (is_cap and inner == last - 1)
        ]

    @cached_property
    def _reaches(self) -> list[tuple[int, int]]:
        """For each part, where the parts of its piece begin and end."""
        pieces = [part.key[0] if part.is_cut else index for index, part in enumerate(self.parts)]
        ends = {piece: index + 1 for index, piece in enumerate(pieces)}
        firsts = {piece: index for index, piece in reversed(list(enumerate(pieces)))}
        return [(firsts[piece], ends[piece]) for piece in pieces]

    def keys_of(self, candidate: Candidate) -> frozenset[Key]:
        return keys_in(self.parts[index] for index in candidate.members)

    def severs(self, candidate: Candidate) -> tuple[bool, bool]:
        """Whether it shares a piece with parts on its left, and on its right."""
        reaches = self._reaches[candidate.first : candidate.end]
        return min(reaches)[0] < candidate.first, max(end for _, end in reaches) > candidate.end
