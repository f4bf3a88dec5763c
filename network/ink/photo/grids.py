"""A grid: lines that cross each other in rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Integers, Mask
from network.ink.marks import Box
from network.ink.photo.geometry import box_round
from network.ink.photo.sheet import Sheet
from network.ink.photo.straight import Straight

OPEN = 0.45  # of a step: lines that run on this far have cells between them
_AROUND = np.argwhere(np.ones((3, 3))) - 1


@dataclass(frozen=True, eq=False)
class Grid:
    level: list[Straight]  # from the top
    upright: list[Straight]  # from the left
    lines: list[Straight]  # those, and what else belongs to it: short lines, and the doubles

    @property
    def cells(self) -> int:
        return len(self.level[1:]) * len(self.upright[1:])

    @cached_property
    def crossings(self) -> Floats:
        """[row, column] is a point."""
        return np.dstack(crossings_of(self.level, self.upright))

    @property
    def corners(self) -> Floats:
        return self.crossings[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def box(self) -> Box:
        return box_round(self.corners)

    @cached_property
    def step(self) -> tuple[float, float]:
        """A usual cell's width and height."""
        return float(np.median(np.diff(self.crossings[..., 0]))), float(np.median(np.diff(self.crossings[..., 1].T)))

    @cached_property
    def overhangs(self) -> Floats:
        """How far its lines usually run on beyond the left, top, right and bottom one."""
        x, y = self.crossings[..., 0], self.crossings[..., 1].T
        starts = [
            np.median(at[:, 0] - [line.start for line in lines]) for at, lines in ((x, self.level), (y, self.upright))
        ]
        ends = [
            np.median([line.end for line in lines] - at[:, -1]) for at, lines in ((x, self.level), (y, self.upright))
        ]
        return np.array(starts + ends)

    def is_closed(self, sheet: Sheet) -> bool:
        """Like a box: its lines meet in sharp corners, and go no further."""
        sides, box = (self.level[0], self.level[-1], self.upright[0], self.upright[-1]), self.box
        lengths = np.array([side.length for side in sides]) / [box.width, box.width, box.height, box.height]
        near = ndimage.map_coordinates(
            sheet.ink, (self.corners[:, None] + _AROUND).reshape(-1, 2).T[::-1] - 0.5, order=0
        )
        corners = near.reshape(4, -1).max(axis=1)
        return bool(lengths.max() < 1.25 and corners.min() > 0.4 * min(side.strength for side in sides))

    def with_borders(self, sheet: Sheet) -> tuple["Grid", Mask]:
        """Many tables have no outer lines, or are cut off. Also which sides, from the left round, were given one."""
        runs_on, families = self.overhangs > OPEN * min(self.step), [list(self.upright), list(self.level)]
        room = np.array([*self.box[:2], *np.subtract(sheet.ink.shape[::-1], self.box[2:])])
        is_open = runs_on & (np.roll(runs_on, 2) | (room - self.overhangs < 0.03 * sheet.side))
        for side in np.flatnonzero(is_open):
            lines, is_last = families[side % 2], side > 1
            outermost = lines[-1 if is_last else 0]
            border = replace(outermost, across=outermost.across + self.overhangs[side] * (1 if is_last else -1))
            lines.insert(len(lines) * is_last, border)
        return Grid(families[1], families[0], self.lines), is_open

    def holds(self, points: Floats) -> Mask:
        rows, columns = self.places(points)
        return (rows >= 0) & (rows < len(self.level) - 1) & (columns >= 0) & (columns < len(self.upright) - 1)

    def places(self, points: Floats) -> tuple[Integers, Integers]:
        """The row and column of each point. Outside, they run from -1 to one past the last."""
        x, y = points.T
        return (
            np.sum([line.at(x) < y for line in self.level], axis=0) - 1,
            np.sum([line.at(y) < x for line in self.upright], axis=0) - 1,
        )


def crossings_of(level: Sequence[Straight], upright: Sequence[Straight]) -> tuple[Floats, Floats]:
    """x and y, for each level line and each upright one, of where they cross or would."""
    x = np.tile([line.across.mean() for line in upright], (len(level), 1))
    for _ in range(2):
        y = np.array([line.at(row) for line, row in zip(level, x, strict=True)])
        x = np.transpose([line.at(column) for line, column in zip(upright, y.T, strict=True)])
    return x, y
