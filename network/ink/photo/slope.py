"""How far a page is turned. Seen along its rules or its rows, the ink falls into the sharpest stripes."""

from collections.abc import Sequence

import numpy as np

from network.ink.photo.blot import Blot
from network.ink.photo.blots import usual_size
from network.ink.photo.pixels import pooled
from network.ink.photo.sheet import Sheet

FOLLOWED = np.radians(3)  # lines that slope less are followed as they are
LEAST_RULES = 4
IN_A_ROW = 0.25  # of the writing's size: how far two marks of a row differ in level
LEAST_GAIN = 2.5  # pairs of marks that levelling must bring into a row, and more for a steep slope
MOST_POINTS, MOST_MARKS = 5000, 200


def slope_of_rules(sheet: Sheet) -> float:
    """In radians, within an eighth of a turn. 0 if there are no rules, or they are level enough."""
    ink = pooled(sheet.ink, -(-sheet.side // 320))
    points = np.argwhere(ink > sheet.faintest)[:, ::-1]
    if not len(points):
        return 0
    share = min(1, MOST_POINTS / len(points))
    random = np.random.default_rng(0)
    points = points[random.random(len(points)) < share]
    x, y = (points + random.random(points.shape)).T  # or the pixels' own rows would be the sharpest
    angles, bins = np.radians(np.arange(-45, 135, 1.5))[:, None], 3 * max(ink.shape)
    levels = ((y * np.cos(angles) - x * np.sin(angles)) / 2 + bins / 2).astype(int)
    levels += bins * np.arange(len(angles))[:, None]  # so that one count serves all the angles
    stripes = np.bincount(levels.ravel(), minlength=bins * len(angles)).reshape(-1, bins) / share
    peaks = (stripes - np.maximum(np.roll(stripes, 3, axis=1), np.roll(stripes, -3, axis=1))).clip(0)
    best = int((peaks**2).sum(axis=1).reshape(2, -1).sum(axis=0).argmax())
    is_rule = (peaks > np.maximum(0.45 * max(ink.shape), 0.4 * stripes))[best :: len(angles) // 2]
    slope = float(angles[best, 0])
    return slope if abs(slope) > FOLLOWED and np.diff(is_rule, axis=1).sum() >= 2 * LEAST_RULES else 0


def slope_of_rows(blots: Sequence[Blot]) -> float:
    size = usual_size(blots)
    marks = [blot.box for blot in blots if 0.5 * size < blot.box.size < 3 * size]
    boxes = np.reshape(marks[:MOST_MARKS], (-1, 2, 2))
    first, second = np.triu_indices(len(boxes), 1)
    x, y = ((boxes[first] - boxes[second]).mean(axis=1) / (IN_A_ROW * size)).T
    angles = np.radians(np.arange(-45, 135))[:, None]
    # A page on its side has its rows upright, so both ways count.
    pairs = np.exp(-((y * np.cos(angles) - x * np.sin(angles)) ** 2) / 2).sum(axis=1).reshape(2, -1).max(axis=0)
    slope, gain = float(angles[pairs.argmax(), 0]), pairs.max() - pairs[45]
    return slope if gain > max(0.15 * pairs.max(), LEAST_GAIN * max(1, 3 * abs(slope))) else 0
