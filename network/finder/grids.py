"""Follows the ruled lines that the finder has seen, and finds those that cross each other in rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from network.arrays import Floats, Integers, Mask, Points
from network.finder import outputs as out
from network.finder.look import Look, sigmoid
from network.finder.outputs import CELL
from network.ink.page import DIGIT_HEIGHT

# Lengths are in the heights of digits.
SHORTEST = 0.6  # of a stretch of a rule
LONGEST_GAP = 1  # in a rule
ASIDE = 0.3  # how far two stretches of one rule may be out of line, and how far a rule may stop short of another
CLOSEST = 0.6  # two rules that are closer are one double rule
RULED = 0.15  # the chance from which a cell is part of a rule
THROUGH = 0.5  # a rule that meets more than this share of the others parts a grid's rows or columns
FOLDED = 6  # rules, from which their usual step shows a fold among them
OPEN = 0.45  # of a cell: rules that run on this far have cells between them


@dataclass(frozen=True, eq=False)
class Rule:
    """A nearly level line: how far down it is, at places along it. For an upright one, x and y change roles."""

    along: Floats
    across: Floats

    @property
    def length(self) -> float:
        return float(self.along[-1] - self.along[0])

    @cached_property
    def slope(self) -> float:
        return float(self.across[-1] - self.across[0]) / max(self.length, 2 * DIGIT_HEIGHT)

    def at(self, along: ArrayLike) -> Floats:
        """Return how far down it is there. It runs straight on beyond its ends."""
        beyond = along - np.clip(along, self.along[0], self.along[-1])
        across: Floats = np.interp(np.asarray(along), self.along, self.across) + self.slope * beyond
        return across


@dataclass(frozen=True, eq=False)
class Grid:
    """Its lengths are in the pixels of a page."""

    level: list[Rule]  # from the top
    upright: list[Rule]  # from the left
    is_open: tuple[bool, ...] = ()  # for each side, from the left round: it had no border, and was given one

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.level) - 1, len(self.upright) - 1

    @cached_property
    def crossings(self) -> Points:
        """Return the point for each [level rule, upright rule]."""
        x, y = _crossings(self.level, self.upright)
        return x + 1j * y

    @cached_property
    def step(self) -> tuple[float, float]:
        """Return a usual cell's width and height."""
        return float(np.median(np.diff(self.crossings.real))), float(np.median(np.diff(self.crossings.imag.T)))

    def places(self, points: Points) -> tuple[Integers, Integers]:
        """Return the row and column of each point. Outside, they run from -1 to one past the last."""
        rows = np.sum([rule.at(points.real) < points.imag for rule in self.level], axis=0) - 1
        return rows, np.sum([rule.at(points.imag) < points.real for rule in self.upright], axis=0) - 1

    def holds(self, points: Points) -> Mask:
        rows, columns = self.places(points)
        return (rows >= 0) & (rows < self.shape[0]) & (columns >= 0) & (columns < self.shape[1])


def grids_in(look: Look) -> list[Grid]:
    """Return the grids, the largest first."""
    chances = sigmoid(look.outputs[..., out.RULES])
    level, upright = _rules_in(chances[..., 0]), _rules_in(chances[..., 1].T)
    if min(len(level), len(upright)) < 2:
        return []
    x, y = _crossings(level, upright)
    meets = _without_loose_ends(_reaches(level, x) & _reaches(upright, y.T).T)
    grids = []
    while meets.any():
        rows, columns = _block(meets)
        families = _single([*compress(level, rows)]), _single([*compress(upright, columns)])
        if min(map(len, families)) >= 2:
            grids.append(_with_borders(Grid(*families)))
        meets = _without_loose_ends(meets & ~(rows[:, None] & columns))
    return sorted(grids, key=lambda grid: -np.ptp(grid.crossings.real) * np.ptp(grid.crossings.imag))


def _rules_in(chances: Floats) -> list[Rule]:
    """Return the level rules. Stretches that are in line with each other are joined."""
    regions, _ = ndimage.label(chances > RULED, np.ones((3, 3)))
    stretches = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(regions), start=1):
        if (columns.stop - columns.start) * CELL > SHORTEST * DIGIT_HEIGHT:
            own = chances[rows, columns] * (regions[rows, columns] == number)
            middles = np.arange(rows.start, rows.stop) @ own / own.sum(axis=0)
            smooth = ndimage.median_filter(middles, 2 * DIGIT_HEIGHT // CELL, mode="nearest")
            stretches.append(Rule((np.arange(columns.start, columns.stop) + 0.5) * CELL, (smooth + 0.5) * CELL))
    rules: list[Rule] = []
    for stretch in sorted(stretches, key=lambda each: each.along[0]):
        for place, rule in enumerate(rules):
            gap = stretch.along[0] - rule.along[-1]
            is_near = -DIGIT_HEIGHT < gap < min(LONGEST_GAP * DIGIT_HEIGHT, max(rule.length, stretch.length))
            if is_near and abs(rule.at(stretch.along[0]) - stretch.across[0]) < ASIDE * DIGIT_HEIGHT:
                is_new = stretch.along > rule.along[-1]
                rules[place] = Rule(
                    np.append(rule.along, stretch.along[is_new]), np.append(rule.across, stretch.across[is_new])
                )
                break
        else:
            rules.append(stretch)
    return rules


def _crossings(level: Sequence[Rule], upright: Sequence[Rule]) -> tuple[Floats, Floats]:
    """Return x and y, for each level rule and each upright one, of where they cross or would."""
    x = np.tile([rule.across.mean() for rule in upright], (len(level), 1))
    for _ in range(2):
        y = np.array([rule.at(row) for rule, row in zip(level, x, strict=True)])
        x = np.transpose([rule.at(column) for rule, column in zip(upright, y.T, strict=True)])
    return x, y


def _reaches(rules: Sequence[Rule], places: Floats) -> Mask:
    starts, ends = np.array([rule.along[[0, -1]] for rule in rules]).T[..., None]
    reaches: Mask = (starts - ASIDE * DIGIT_HEIGHT < places) & (places < ends + ASIDE * DIGIT_HEIGHT)
    return reaches


def _without_loose_ends(meets: Mask) -> Mask:
    """Keep only the rules that meet two others at least, as every rule of a grid does."""
    while ((kept := meets & (meets.sum(axis=1) > 1)[:, None] & (meets.sum(axis=0) > 1)) != meets).any():
        meets = kept
    return meets


def _block(meets: Mask) -> tuple[Mask, Mask]:
    """Return rules that nearly all meet each other.

    They are those round the busiest crossing, less the loosest one by one, and then any others that meet most of them.
    """
    row, column = np.unravel_index((meets * meets.sum(axis=0) * meets.sum(axis=1)[:, None]).argmax(), meets.shape)
    rows, columns = meets @ meets[row], meets[:, column] @ meets
    while True:
        shares = meets[:, columns].mean(axis=1), meets[rows].mean(axis=0)
        own = np.where(rows, shares[0], np.inf), np.where(columns, shares[1], np.inf)
        loosest = int(own[1].min() < own[0].min())
        if own[loosest].min() > THROUGH:
            return shares[0] > THROUGH, shares[1] > THROUGH
        (rows, columns)[loosest][own[loosest].argmin()] = False


def _single(rules: list[Rule]) -> list[Rule]:
    """Return the rules in order, with only the longer of any two that run close together."""
    middle = np.median([rule.along.mean() for rule in rules])
    kept: list[Rule] = []
    for rule in sorted(rules, key=lambda each: -each.length):
        if all(abs(rule.at(middle) - other.at(middle)) > CLOSEST * DIGIT_HEIGHT for other in kept):
            kept.append(rule)
    kept.sort(key=lambda each: float(each.at(middle)))
    if len(kept) < FOLDED:
        return kept
    # A fold in the paper cuts a row in two, and does not end where the grid does.
    steps = np.diff([rule.at(middle) for rule in kept])
    ends = np.array([rule.along[[0, -1]] for rule in kept])
    is_halving = np.pad(steps[1:] + steps[:-1] < (1 + ASIDE) * np.median(steps), 1)
    is_astray = np.abs(ends - np.median(ends, axis=0)).max(axis=1) > DIGIT_HEIGHT
    return list(compress(kept, ~(is_halving & is_astray)))


def _with_borders(grid: Grid) -> Grid:
    """Close each side on which the rules run on, since many tables have no outer lines or are cut off."""
    families = [list(grid.upright), list(grid.level)]
    is_open = []
    for end in (0, -1):
        for axis, places in enumerate((grid.crossings.real, grid.crossings.imag.T)):
            ends = [rule.along[end] for rule in (grid.level, grid.upright)[axis]]
            overhang = float(np.median(ends - places[:, end]))
            is_open.append(overhang * (1 if end else -1) > OPEN * min(grid.step))
            if is_open[-1]:
                outermost = families[axis][end]
                families[axis].insert(
                    len(families[axis]) if end else 0, replace(outermost, across=outermost.across + overhang)
                )
    return Grid(families[1], families[0], tuple(is_open))
