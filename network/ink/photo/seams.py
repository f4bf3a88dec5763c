"""Offers ways to cut a blot that may be several digits touching. The model chooses among them."""

from itertools import combinations

import numpy as np
from PIL import Image
from scipy import ndimage

from network.arrays import Bytes, Floats, Integers
from network.ink.framing import FIT
from network.ink.marks import Box, Mark, Slice, to_floats
from network.ink.photo.cutout import Cutout, cropped, with_even_pen
from network.ink.photo.paper import resized

HEIGHT = 60  # the work is done at this size
SIDESTEP = 0.06  # what a seam pays for a step sideways; crossing a pixel of ink costs 1
SPACING = 5
SHARED = 2  # where two strokes have merged, each digit gets this much from beyond the seam
SEVERING = 0.4  # the damage done by cutting through one stroke
WIDEST = 1.35  # of one digit, in heights


def slices(mark: Mark, pixels: Bytes) -> list[Slice]:
    """Everything that lies between two seams and could be a digit."""
    original = to_floats(pixels)
    ink = with_even_pen(original, FIT / original.shape[0])
    ink = resized(ink, (HEIGHT, max(1, round(HEIGHT * ink.shape[1] / ink.shape[0]))), Image.Resampling.BOX)
    width = ink.shape[1]
    seams = [np.zeros(HEIGHT, int), *_seams(ink), np.full(HEIGHT, width)]
    columns, scale = np.arange(width), np.array([mark.box.width / width, mark.box.height / HEIGHT] * 2)

    found = []
    for (first, left), (last, right) in combinations(enumerate(seams), 2):
        if (right - left).mean() > WIDEST * HEIGHT or (first, last) == (0, len(seams) - 1):
            continue
        between = ink * ((left[:, None] - SHARED <= columns) & (columns < right[:, None] + SHARED))
        if np.count_nonzero(between.any(axis=1)) < 0.5 * HEIGHT:
            continue
        whole, loose = _without_scraps(between)
        part, box = cropped(whole)
        if box.height >= 0.5 * HEIGHT:
            is_end = last == len(seams) - 1
            severed = 0 if is_end else np.diff(ink[np.arange(HEIGHT), right], prepend=0).clip(0).sum()  # in strokes
            damage = float(SEVERING * severed + 2 * loose + 2 * max(0, 0.7 - box.height / HEIGHT))
            placed = Box(*(np.array(box) * scale + mark.box[:2] * 2).round(1).tolist())
            found.append(Slice(first, -1 if is_end else last, damage, Mark(Cutout.of(part), placed, mark.line)))
    return found


def _without_scraps(ink: Floats) -> tuple[Floats, float]:
    """A cut can leave the tip of a neighbour behind. Also gives the share of ink outside the main piece."""
    regions, count = ndimage.label(ink > 0, np.ones((3, 3)))
    masses = np.bincount(regions.ravel(), ink.ravel(), count + 1)
    return ink * (masses > 0.12 * masses.max())[regions], float(1 - masses.max() / masses.sum())


def _seams(ink: Floats) -> list[Integers]:
    """Paths from top to bottom, as a column for each row, from left to right."""
    # Some seams avoid ink. Others only avoid crossing strokes, and run along the middle of two merged ones.
    rims = np.abs(np.gradient(ink, axis=0))
    found = _seams_avoiding(ink, ink) + _seams_avoiding(0.02 * ink + 0.5 * rims, ink)
    return [seam for _, seam in sorted(found, key=lambda each: each[0])]


def _seams_avoiding(costs: Floats, ink: Floats) -> list[tuple[float, Integers]]:
    """Each with the amount of ink on its left."""
    above, below = _cheapest(costs), _cheapest(costs[::-1])[::-1]
    through = above + below - costs
    before = np.cumsum(ink, axis=1) - ink
    best: dict[int, tuple[float, float, Integers]] = {}
    for row in (HEIGHT // 4, HEIGHT // 2, 3 * HEIGHT // 4):
        for start in range(SPACING, ink.shape[1] - SPACING, SPACING):
            column = start + int(through[row, start : start + SPACING].argmin())
            seam = np.array(_trace(above[row::-1], column)[::-1] + _trace(below[row:], column)[1:])
            left, cost = float(before[np.arange(HEIGHT), seam].sum()), float(through[row, column])
            place = int(left / (1.2 * HEIGHT))  # of near-twins, only the cheapest is kept
            if 2 * HEIGHT < left < ink.sum() - 2 * HEIGHT and cost < best.get(place, (0.45 * HEIGHT,))[0]:
                best[place] = cost, left, seam
    return [(left, seam) for _, left, seam in best.values()]


def _cheapest(ink: Floats) -> Floats:
    """The least cost of reaching each pixel from the top row."""
    cost = np.pad(ink, [(0, 0), (1, 1)], constant_values=np.inf)
    for row in range(1, len(cost)):
        last = cost[row - 1]
        cost[row, 1:-1] += np.minimum(last[1:-1], np.minimum(last[:-2], last[2:]) + SIDESTEP)
    return cost[:, 1:-1]


def _trace(costs: Floats, column: int) -> list[int]:
    path = [column]
    for row in costs[1:].tolist():
        options = [each for each in (column, column - 1, column + 1) if 0 <= each < len(row)]
        column = min((row[each] + SIDESTEP * (each != column), each) for each in options)[1]
        path.append(column)
    return path
