"""Tells rules from strokes. The stem of a 1 is straight too, so a line is judged beside the writing round it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Mask
from network.ink.marks import Box
from network.ink.photo.grid_search import MOST_KINKS, grids_among
from network.ink.photo.grids import OPEN, Grid
from network.ink.photo.pixels import TOUCHING, pooled
from network.ink.photo.sheet import Sheet
from network.ink.photo.straight import Straight, covered_by, straight_lines

# How long a line must be to be a rule, in the heights of the writing.
IF_FROM_EDGE_TO_EDGE, OTHERWISE = 1.4, 2.2
MOST_WIGGLE = 0.1  # the tops of joined zeros make a line too, but a wavy one
FEW_PIECES = 5
FAINT = 0.6  # of the writing's strength
UNSEEN = 0.18  # likewise. Such a line makes no blot, so it may as well stay.
LONG_STROKE = 0.2  # of the sheet. Shorter lines are left in while the writing is measured.
CROSSING = 11  # coarse pixels: the widest gap that a line leaves in a stroke
SLENDER = 12  # times its thickness: the least length of a rule
SMALLEST_GRID = 32  # pixels. Nothing legible fits in less, and its perspective would warp the whole page.
COARSE = 480


class Ruling(NamedTuple):
    rules: list[Straight]
    grids: list[Grid]
    writing: float  # its usual height


class _Writing(NamedTuple):
    """Roughly what would be left without some lines."""

    edges: Floats  # a box in each row
    height: float
    size: float
    strength: float

    def is_within(self, box: Box, margin: float) -> Mask:
        starts, ends = self.edges[:, :2] > np.add(box[:2], margin), self.edges[:, 2:] < np.subtract(box[2:], margin)
        return np.asarray((starts & ends).all(axis=1))


def find_rules(sheet: Sheet) -> Ruling:
    lines = straight_lines(sheet)
    grids = [grid for grid in grids_among(lines, sheet) if _is_ruled(grid, sheet)]
    rules = [line for grid in grids for line in grid.lines]
    level, upright = (
        [line for line in lines if line.is_upright == wanted and line not in rules] for wanted in (False, True)
    )
    long = [line for line in level if line.length > LONG_STROKE * len(sheet.ink.T)]
    writing = _writing_without(rules + long, sheet)
    rules += [line for line in level if _is_rule(line, writing, sheet, long)]
    rules += [line for line in level if line not in rules and any(_continues(line, rule) for rule in rules)]
    # Digits are mostly uprights, and would fall to pieces without them.
    if long := [line for line in upright if line.length > OTHERWISE * writing.size or _edges_reached(line, sheet) == 2]:
        left = _writing_without(rules + long, sheet)
        if found := [line for line in upright if _is_rule(line, left, sheet, long)]:
            rules, writing = rules + found, left
    for _ in range(2):
        rules += [line for line in lines if line not in rules and _joins_two(line, rules)]
    loose = [line for line in rules if not line.is_upright and not any(line in grid.lines for grid in grids)]
    return Ruling(rules + [tooth for line in loose for tooth in _teeth(line, sheet, writing)], grids, writing.height)


def widest_pen(sheet: Sheet) -> float:
    """More than any stroke on this sheet can be wide."""
    writing = _writing_without([], sheet)
    is_inner = writing.is_within(Box(0, 0, *sheet.ink.shape[::-1]), margin=2)
    return max(0.5 * writing.height or sheet.side, 0.3 * np.ptp(writing.edges[is_inner, 1::2], axis=1).max(initial=0))


def _writing_without(lines: Sequence[Straight], sheet: Sheet) -> _Writing:
    factor = -(-sheet.side // COARSE)
    ink = pooled(sheet.ink, factor)
    is_line = covered_by(lines, ink.shape, factor)
    strength = float(np.partition((ink * ~is_line).ravel(), -min(20, ink.size))[-min(20, ink.size)])
    is_ink = (ink > max(sheet.faintest, 0.4 * strength)) & ~is_line
    # A stroke that crossed a line is in one piece still.
    regions, count = ndimage.label(is_ink | (is_line & ndimage.grey_closing(is_ink, CROSSING)), TOUCHING)
    masses = np.bincount(regions.ravel(), minlength=count + 1)[1:]
    boxes = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(regions)]
    edges = np.array(boxes, float).reshape(-1, 4)[masses > 8] * factor
    if not len(edges):
        return _Writing(edges, 0, 0, 0)
    spans = edges[:, 2:] - edges[:, :2]
    weights = np.sqrt(masses[masses > 8]) * spans.min(axis=1) ** 0.5
    height, size = (
        np.quantile(each, 0.6, method="inverted_cdf", weights=weights) for each in (spans[:, 1], spans.max(1))
    )
    return _Writing(edges, float(height), float(size), strength)


def _continues(line: Straight, rule: Straight) -> bool:
    """A digit that stands on a rule may break it in two."""
    gap = max(line.start - rule.end, rule.start - line.end)
    if rule.is_upright or not 0 < gap < rule.length or line.strength > 1.4 * rule.strength:
        return False
    is_in_line = np.abs(rule.at(line.along) - line.across).max() < 2 + 0.02 * (gap + line.length)
    return bool(is_in_line and line.length > SLENDER * line.thickness)


def _joins_two(line: Straight, rules: Sequence[Straight]) -> bool:
    """The side of a box runs from one rule to another, in the same pen."""
    alike = [rule for rule in rules if rule.is_upright != line.is_upright and 0.6 < line.weight / rule.weight < 1.5]
    slack = line.thickness + 2
    is_joined = all(
        any(
            rule.start - slack < across < rule.end + slack
            and abs(rule.at(across) - along) < slack
            and abs(line.slope + rule.slope) < 0.04
            for rule in alike
        )
        for along, across in ((line.start, line.across[0]), (line.end, line.across[-1]))
    )
    return is_joined and line.kinks < MOST_KINKS


def _edges_reached(line: Straight, sheet: Sheet) -> int:
    is_paper = sheet.is_paper.T if line.is_upright else sheet.is_paper
    beyond = np.array([line.start, line.end]) + np.array([-0.04, 0.04]) * is_paper.shape[1]
    return int(2 - ndimage.map_coordinates(is_paper, [line.at(beyond), beyond], order=0).sum())


def _is_rule(line: Straight, writing: _Writing, sheet: Sheet, long: Sequence[Straight]) -> bool:
    unit = writing.size if line.is_upright else writing.height
    room, edges = len(sheet.ink if line.is_upright else sheet.ink.T), _edges_reached(line, sheet)
    lows, highs = writing.edges[:, int(line.is_upright) :: 2].T[..., None]
    places = np.linspace(line.start, line.end, 50)
    covered = ((lows < places) & (places < highs)).any(axis=0).mean()  # the share of it that has writing beside it
    looks_written = line.wiggle > MOST_WIGGLE or (covered > 0.93 and len(writing.edges) < 20)
    is_strong = line.strength > FAINT * writing.strength
    if line.length < SLENDER * line.thickness or (looks_written and is_strong and edges < 2):
        return False
    if not unit:  # an empty page, or a lone 1, - or =
        return len(long) > 2 and (edges > 0 or len(long) > 4)
    if line.strength < UNSEEN * writing.strength:
        return False
    if line.strength < FAINT * writing.strength:
        if edges:
            return line.length > 0.15 * room
        if not line.is_upright and line.length > max(0.3 * room, unit):
            return True
    if edges == 2 or (edges and not sheet.is_flat and line.length > 0.6 * room):
        # A digit that is cropped closely reaches the edges too.
        if line.is_upright:
            return min(line.length, len(sheet.ink.T)) > OTHERWISE * unit
        is_one_of_many = edges == 2 and sum(_edges_reached(each, sheet) == 2 for each in long) > 2
        tallest = np.ptp(writing.edges[:, 1::2], axis=1).max()
        return max(line.length, len(sheet.ink)) > IF_FROM_EDGE_TO_EDGE * (unit if is_one_of_many else tallest)
    # Writing stands along a rule, but not along a long dash.
    is_long = line.length > (1 + line.is_upright) * OTHERWISE * unit
    # Without its long strokes a lone digit falls to pieces, which would pass for small writing along them.
    is_apart = len(writing.edges) > FEW_PIECES or line.length > 1.3 * np.ptp(writing.edges[:, 1 - line.is_upright :: 2])
    return bool(is_long and is_apart and covered * line.length > 1.2 * unit)


def _is_ruled(grid: Grid, sheet: Sheet) -> bool:
    """As opposed to a speck, a square 0, an H, or two tall digits that cross the lines of a notebook."""
    if grid.box.size < SMALLEST_GRID:
        return False
    level, upright = (np.median([line.strength for line in family]) for family in (grid.level, grid.upright))
    is_one_pen = 0.45 < level / upright < 2.2
    is_fine = min(grid.box.width, grid.box.height) > SLENDER * np.median([line.thickness for line in grid.lines])
    is_open = grid.overhangs.min() > OPEN * min(grid.step)
    if is_one_pen and is_open and is_fine and len(_writing_without(grid.lines, sheet).edges) > 1:
        return True
    is_a_box = is_fine and grid.box.height < 1.3 * grid.box.width
    if is_one_pen and (grid.cells >= 6 or (is_a_box and grid.is_closed(sheet))):
        return True
    if grid.box.size < 0.1 * sheet.side or not is_fine:
        return False
    writing = _writing_without(grid.lines, sheet)
    is_inside = writing.is_within(grid.box, margin=0.04 * min(grid.box.width, grid.box.height))
    holds_writing = (np.ptp(writing.edges[is_inside, 1::2], axis=1) > 0.7 * writing.height).any()
    has_rows = len(grid.level) > 3 and grid.box.height > OTHERWISE * writing.height
    return bool(holds_writing and (has_rows or grid.is_closed(sheet)))


def _teeth(rule: Straight, sheet: Sheet, writing: _Writing) -> list[Straight]:
    """The short uprights of a comb, which stand on its rule at even steps from one end to the other."""
    slack, tallest = int(rule.thickness + 3), int(2 * writing.height or rule.length / 4)
    columns = np.arange(max(0, int(rule.start) - slack), min(int(rule.end) + slack, sheet.ink.shape[1]))
    rows = (rule.at(columns) - rule.thickness / 2).astype(int) - np.arange(1, tallest + 2)[:, None]
    is_ink = (sheet.ink[rows.clip(0), columns] > 0.5 * rule.strength) & (rows >= 0)
    heights = is_ink.cumprod(axis=0).sum(axis=0)
    regions, count = ndimage.label(heights > 1.5 * rule.thickness + 2)
    if count < 3:
        return []
    numbers = np.arange(1, count + 1)
    places, heights = ndimage.mean(columns + 0.5, regions, numbers), ndimage.maximum(heights, regions, numbers)
    for steps in range(min(count, 60), 1, -1):
        expected = np.linspace(rule.start, rule.end, steps + 1)
        misses = np.abs(places - expected[:, None])
        is_there = misses.min(axis=1) < slack + 0.03 * rule.length / steps
        tall = np.median(heights[misses.argmin(axis=1)])
        has_ends = is_there[[0, -1]].all()
        if is_there[1:-1].mean() > 0.8 and (has_ends or (steps > 3 and tall < 0.6 * writing.height)):
            # A digit may stand on a tooth, but the two at the ends may be the tall sides of a box.
            return [
                _tooth(rule, places[index], heights[index] if step in (0, steps) else min(heights[index], tall + 2))
                for step, index in enumerate(misses.argmin(axis=1))
                if is_there[step]
            ]
    return []


def _tooth(rule: Straight, x: float, height: float) -> Straight:
    along = rule.at(x) - np.array([height + rule.thickness / 2, 0])
    return Straight(True, along, np.array([x, x]), rule.strength, rule.thickness)
