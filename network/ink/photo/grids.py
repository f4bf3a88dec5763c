"""Lines that cross each other in rows and columns, and the cells between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Integers, Mask
from network.ink.marks import Box
from network.ink.photo.geometry import box_round
from network.ink.photo.sheet import Sheet
from network.ink.photo.straight import Straight

REACH = 0.006  # of the sheet: a line that stops this far short of another meets it all the same
THROUGH = 0.5  # a line that meets more than this share of the others parts a grid's rows or columns
SHOWING_THROUGH = 0.25  # of its fellows' strength: a fainter line is on the back of the page
CREASE = 2.5  # times as thick for its strength as its fellows
ASKEW = 0.16  # a slope beside its fellows': such a line is a stroke
DOUBLE = 0.3  # of the usual step: lines that are closer are one double line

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
        return np.dstack(_crossings(self.level, self.upright))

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

    def with_borders(self, least: float) -> tuple["Grid", Mask]:
        """Many tables have no outer lines. Also which sides, from the left round to the bottom, were given one."""
        is_open, families = self.overhangs > least, [list(self.upright), list(self.level)]
        for side in np.flatnonzero(is_open):
            lines, is_last = families[side % 2], side > 1
            outermost = lines[-1 if is_last else 0]
            border = replace(outermost, across=outermost.across + self.overhangs[side] * (1 if is_last else -1))
            lines.insert(len(lines) * is_last, border)
        return Grid(families[1], families[0], self.lines), is_open

    def places(self, points: Floats) -> tuple[Integers, Integers]:
        """The row and column of each point. Outside, they run from -1 to one past the last."""
        x, y = points.T
        return (
            np.sum([line.at(x) < y for line in self.level], axis=0) - 1,
            np.sum([line.at(y) < x for line in self.upright], axis=0) - 1,
        )


def grids_among(lines: Sequence[Straight], sheet: Sheet) -> list[Grid]:
    """The largest first."""
    level, upright = ([line for line in lines if line.is_upright == wanted] for wanted in (False, True))
    if min(len(level), len(upright)) < 2:
        return []
    x, y = _crossings(level, upright)
    meets = _without_loose_ends(_reaches(level, x, sheet.side) & _reaches(upright, y.T, sheet.side).T)
    grids = []
    while meets.any():
        rows, columns = _block(meets)
        # A tall 1 may touch two of a grid's lines, but not three.
        long = [*compress(level, meets[:, columns].sum(axis=1) > 2), *compress(upright, meets[rows].sum(axis=0) > 2)]
        if min(rows.sum(), columns.sum()) >= 2:
            across, down = _single([*compress(level, rows)]), _single([*compress(upright, columns)])
            grids.append(_without_neighbours(Grid(across, down, list(dict.fromkeys(across + down + long))), sheet))
        meets = _without_loose_ends(meets & ~(rows[:, None] & columns))
    return sorted((grid for grid in grids if grid.cells), key=lambda grid: -grid.box.width * grid.box.height)


def _block(meets: Mask) -> tuple[Mask, Mask]:
    """Lines that nearly all meet each other: those round the busiest crossing, less the loosest, one by one."""
    row, column = np.unravel_index((meets * meets.sum(axis=0) * meets.sum(axis=1)[:, None]).argmax(), meets.shape)
    rows, columns = meets @ meets[row], meets[:, column] @ meets
    while True:
        shares = np.where(rows, meets[:, columns].mean(axis=1), 2), np.where(columns, meets[rows].mean(axis=0), 2)
        shares[0][row] = shares[1][column] = 2
        loosest = int(shares[1].min() < shares[0].min())
        if shares[loosest].min() > THROUGH:
            return rows, columns
        (rows, columns)[loosest][shares[loosest].argmin()] = False


def _without_neighbours(grid: Grid, sheet: Sheet) -> Grid:
    """A line that runs close beside a grid is its border only if the other lines really reach it."""
    for side in range(4) if grid.cells else ():
        families, axis, is_last = [list(grid.upright), list(grid.level)], side % 2, side > 1
        places = np.moveaxis(grid.crossings[..., axis], axis, 0)
        spans = places[:, -2:] if is_last else places[:, :2]
        reaching = [
            np.percentile(line.ink_between(min(span), max(span), sheet), 25) > 0.35 * line.strength
            for line, span in zip(families[1 - axis], spans, strict=True)
        ]
        if len(families[axis]) > 2 and np.mean(reaching) <= THROUGH:
            del families[axis][-1 if is_last else 0]
            return _without_neighbours(Grid(families[1], families[0], grid.lines), sheet)
    return grid


def _crossings(level: Sequence[Straight], upright: Sequence[Straight]) -> tuple[Floats, Floats]:
    """x and y, for each level line and each upright one, of where they cross or would."""
    x = np.tile([line.across.mean() for line in upright], (len(level), 1))
    for _ in range(2):
        y = np.array([line.at(row) for line, row in zip(level, x, strict=True)])
        x = np.transpose([line.at(column) for line, column in zip(upright, y.T, strict=True)])
    return x, y


def _reaches(lines: Sequence[Straight], places: Floats, side: int) -> Mask:
    starts, ends, thicknesses = np.array([(line.start, line.end, line.thickness) for line in lines]).T[..., None]
    slack = thicknesses + np.minimum(REACH * side + 1, 0.1 * (ends - starts))
    reaches: Mask = (starts - slack < places) & (places < ends + slack)
    return reaches


def _without_loose_ends(meets: Mask) -> Mask:
    """Every line of a grid meets two others at least."""
    while ((kept := meets & (meets.sum(axis=1) > 1)[:, None] & (meets.sum(axis=0) > 1)) != meets).any():
        meets = kept
    return meets


def _single(lines: list[Straight]) -> list[Straight]:
    """Without creases and strokes, and with one line for each double."""
    looks = np.array([(line.strength, line.thickness / line.strength, line.slope) for line in lines])
    (strengths, blurs, slopes), (strength, blur, slope) = looks.T, np.median(looks, axis=0)
    is_alike = (strengths > SHOWING_THROUGH * strength) & (blurs < CREASE * blur) & (np.abs(slopes - slope) < ASKEW)
    if not (lines := list(compress(lines, is_alike))):
        return []
    middle = np.median([(line.start + line.end) / 2 for line in lines])
    lines = sorted(lines, key=lambda line: float(line.at(middle)))
    steps = np.diff([line.at(middle) for line in lines])
    if len(steps) > 4:  # a fold cuts a row in two, and runs on beyond the grid
        is_halving = np.pad(np.maximum(steps[1:], steps[:-1]) < 0.75 * np.median(steps), 1)
        lengths = np.array([line.length for line in lines])
        lines = list(compress(lines, ~is_halving | (lengths < 1.1 * np.median(lengths))))
        steps = np.diff([line.at(middle) for line in lines])
    usual = np.quantile(steps, 0.7, method="higher") if len(steps) else 0
    groups = np.append(0, (steps > min(DOUBLE * usual, 5 * np.median([line.thickness for line in lines]) + 3)).cumsum())
    return [
        max((line for line, own in zip(lines, groups, strict=True) if own == group), key=lambda line: line.length)
        for group in np.unique(groups)
    ]
