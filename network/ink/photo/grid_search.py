"""Finds the grids among a sheet's straight lines, and the faint lines that they lack."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Mask
from network.ink.photo.grids import Grid, crossings_of
from network.ink.photo.sheet import Sheet
from network.ink.photo.straight import Straight

REACH = 0.006  # of the sheet: a line that stops this far short of another meets it all the same
THROUGH = 0.5  # a line that meets more than this share of the others parts a grid's rows or columns
SHOWING_THROUGH = 0.25  # of its fellows' strength: a fainter line is on the back of the page
CREASE = 2.5  # times as thick for its strength as its fellows
FAINTER = 0.3  # of its weaker fellows' strength: the least for a line that is looked for
MOST_KINKS = 0.8  # pixels
ASKEW = 0.16  # a slope beside its fellows': such a line is a stroke
DOUBLE = 0.3  # of the usual step: lines that are closer are one double line


def grids_among(lines: Sequence[Straight], sheet: Sheet) -> list[Grid]:
    """The largest first."""
    level, upright = ([line for line in lines if line.is_upright == wanted] for wanted in (False, True))
    if min(len(level), len(upright)) < 2:
        return []
    x, y = crossings_of(level, upright)
    meets = _without_loose_ends(_reaches(level, x, sheet.side) & _reaches(upright, y.T, sheet.side).T)
    grids = []
    while meets.any():
        rows, columns = _block(meets)
        # A tall 1 may touch two of a grid's lines, but not three.
        long = [*compress(level, meets[:, columns].sum(axis=1) > 2), *compress(upright, meets[rows].sum(axis=0) > 2)]
        if min(rows.sum(), columns.sum()) >= 2:
            block = [*compress(level, rows)], [*compress(upright, columns)]
            across, down = _alike(*block), _alike(*block[::-1])
            strokes = {
                line for line in block[0] + block[1] if line.kinks > MOST_KINKS or line.length < 0.2 * sheet.side
            } - {*across, *down}
            own = [line for line in dict.fromkeys(across + down + long) if line not in strokes]
            grids.append(Grid(_single(across), _single(down), own))
        meets = _without_loose_ends(meets & ~(rows[:, None] & columns))
    found: list[Grid] = []
    for grid in (_completed(_without_neighbours(grid, sheet), sheet) for grid in grids if grid.cells):
        if not any(_is_part_of(grid, other) for other in found):
            found.append(grid)
    return sorted(found, key=lambda grid: -grid.box.width * grid.box.height)


def _is_part_of(grid: Grid, other: Grid) -> bool:
    is_inside = other.holds(grid.crossings[:-1, :-1].reshape(-1, 2) + np.array(grid.step) / 2)
    return bool(is_inside.mean() > 0.5 and min(grid.step) > 0.7 * min(other.step))


def _completed(grid: Grid, sheet: Sheet) -> Grid:
    """A line that is too faint or broken to follow by itself still shows when it is looked for beside its fellows."""
    for axis in (1, 0) * 2 if grid.cells >= 6 else ():
        families = [list(grid.upright), list(grid.level)]
        own, step = families[axis], grid.step[axis]
        places = np.moveaxis(grid.crossings[..., 1 - axis], 1 - axis, 0)[0]
        before, after = (
            replace(own[end], across=own[end].across + way * 1.4 * step, strength=0) for end, way in ((0, -1), (-1, 1))
        )
        weakest = np.percentile([line.strength for line in own], 25)
        families[axis] = [
            line
            for one, other in pairwise([before, *own, after])
            for line in (*_between(one, other, places, sheet, max(FAINTER * weakest, 0.4 * sheet.grain), step), other)
        ][:-1]
        grid = _without_neighbours(Grid(families[1], families[0], grid.lines), sheet)
    return replace(grid, lines=list(dict.fromkeys(grid.lines + grid.level + grid.upright)))


def _between(one: Straight, other: Straight, places: Floats, sheet: Sheet, least: float, step: float) -> list[Straight]:
    """The lines that run through most of the cells between these two. `places` is where other lines cross them."""
    along = np.linspace(places[:-1], places[1:], 14, axis=1)[:, 1:-1]
    near, far = one.at(along), other.at(along)
    if (distance := int(np.median(far - near))) < 1.3 * step:
        return []
    across = near + (far - near) * np.linspace(0, 1, distance)[:, None, None]
    ink = ndimage.map_coordinates(
        sheet.ink.T if one.is_upright else sheet.ink, np.broadcast_arrays(across, along), order=0
    )
    ridges = ndimage.maximum_filter1d(ink - ndimage.grey_opening(ink, (int(step / 4) + 3, 1, 1)), 3, axis=0)
    lasting = np.percentile(ridges, 20, axis=2)  # a digit does not reach across its cell
    profile = ndimage.uniform_filter1d(np.percentile(ndimage.maximum_filter1d(lasting, 5, axis=0), 40, axis=1), 7)
    room = int(0.6 * step)
    profile[: room * (one.strength > 0)] = profile[len(profile) - room * (other.strength > 0) :] = 0
    found = []
    while profile.max(initial=0) > least:
        row = int(profile.argmax())
        best = max(0, row - 4) + lasting[max(0, row - 4) : row + 5].argmax(axis=0)
        course = across[best, np.arange(len(best))].mean(axis=1)
        ends = np.array([places[0], *along.mean(axis=1), places[-1]]), np.pad(course, 1, "reflect", reflect_type="odd")
        ends[1][[0, -1]] = (ends[1][[0, -1]] + course[[0, -1]]) / 2
        found.append(Straight(one.is_upright, *ends, float(profile[row]), min(one.thickness, other.thickness)))
        profile[max(0, row - room) : row + room + 1] = 0
    return sorted(found, key=lambda line: line.across.mean())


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
        usual = np.median([line.strength for line in families[1 - axis]])
        reaching = [
            np.percentile(line.ink_between(min(span), max(span), sheet), 25) > FAINTER * min(line.strength, usual)
            for line, span in zip(families[1 - axis], spans, strict=True)
        ]
        steps = np.abs(np.diff(places)).mean(axis=0)
        is_odd = np.abs(steps / np.median(steps) - 1) > 0.12
        is_the_odd_one = is_odd[-1 if is_last else 0] and is_odd.mean() < 0.3
        is_suspect = is_the_odd_one or grid.overhangs[side] < -0.9 * steps[-1 if is_last else 0]
        if len(families[axis]) > 2 and np.mean(reaching) <= (0.8 if is_suspect else THROUGH):
            del families[axis][-1 if is_last else 0]
            return _without_neighbours(Grid(families[1], families[0], grid.lines), sheet)
    return grid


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


def _alike(lines: list[Straight], crossing: list[Straight]) -> list[Straight]:
    """Without creases, and without strokes, such as a column of tall 1s."""
    looks = np.array([(line.strength, line.thickness / line.strength, line.slope) for line in lines])
    (strengths, blurs, slopes), (strength, blur, slope) = looks.T, np.median(looks, axis=0)
    is_alike = (strengths > SHOWING_THROUGH * strength) & (blurs < CREASE * blur) & (np.abs(slopes - slope) < ASKEW)
    weight, kinks, length = np.median([(line.weight, line.kinks, line.length) for line in crossing], axis=0)
    least = max(0.85 * np.median([line.length for line in lines]), 0.25 * length)
    is_a_stroke = [
        line.weight > 1.6 * weight and (line.kinks > MOST_KINKS + 2 * kinks or line.length < least) for line in lines
    ]
    return list(compress(lines, is_alike & ~np.array(is_a_stroke)))


def _single(lines: list[Straight]) -> list[Straight]:
    """In order, with one line for each double."""
    if not lines:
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
