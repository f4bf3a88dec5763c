"""Turns a scene into pixels of ink, and notes where each mark has landed."""

from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers, Mask, Points, rows_of
from network.data.pages.dice import Dice
from network.data.pages.glyphs import OTHER, Glyph
from network.data.pages.scenes import Rule
from network.ink.page import stamp, walk

Size = tuple[int, int]  # rows and columns


class Placement(NamedTuple):
    """Where a scene lands on a page: a point of the scene is multiplied by `turn`, and moved by `shift`."""

    turn: complex
    shift: complex

    def of(self, points: Points) -> Points:
        return points * self.turn + self.shift


class Spots(NamedTuple):
    """All the places where writing leaves ink, glyph after glyph."""

    points: Points
    owners: Integers  # the number of each one's glyph
    areas: Floats  # that each fills in print, or 0 for a pen


def spots_of(glyphs: list[Glyph], placement: Placement) -> Spots:
    if not glyphs:
        return Spots(np.zeros(0, complex), np.zeros(0, int), np.zeros(0))
    owners = np.arange(len(glyphs)).repeat([len(glyph.shape.points) for glyph in glyphs])
    points = np.concatenate([glyph.points for glyph in glyphs])
    slants, levels, areas = np.array([(glyph.slant, glyph.level, glyph.area) for glyph in glyphs], np.float32).T
    points = points - slants[owners] * (points.imag - levels[owners])
    spots, sources = walk(placement.of(points), np.concatenate([glyph.shape.is_lifted for glyph in glyphs]))
    owners = owners[sources]
    return Spots(spots, owners, areas[owners] * abs(placement.turn) ** 2)


def stroke_ends(glyphs: list[Glyph], placement: Placement, dice: Dice) -> Points:
    """Return where the strokes begin and end. People lift the pen in a digit in more ways than the templates know."""
    ends = [np.zeros(0, complex)]
    for glyph in glyphs:
        numbers = glyph.shape.ends
        if glyph.kind.isdigit() or glyph.kind == OTHER:
            numbers = numbers[2:] if dice.chance(0.15) else numbers
            numbers = np.append(numbers, [dice.randrange(len(glyph.shape.points))] * 2) if dice.chance(0.2) else numbers
        points = glyph.points[numbers]
        ends.append(points - glyph.slant * (points.imag - glyph.level))
    return placement.of(np.concatenate(ends))


def is_on(points: Points, size: Size) -> Mask:
    return (points.real >= 0) & (points.real < size[1]) & (points.imag >= 0) & (points.imag < size[0])


def inked(spots: Spots, size: Size, radius: float, unevenness: float, dice: Dice) -> Floats:
    """Return the ink of some writing. An uneven pen swells and fades along its way."""
    is_pen = spots.areas == 0
    points = spots.points[is_pen]
    swell = unevenness * _wave(points, dice)
    fade = np.clip(1 - unevenness * (1 + _wave(points, dice)), 0.1, 1)
    ink = stamp(points, size, radius * (1 + 0.6 * swell), fade)
    return ink if is_pen.all() else np.maximum(ink, _filled(rows_of(spots, ~is_pen), size))


def _wave(points: Points, dice: Dice) -> Floats:
    """Return values from -1 to 1 that change smoothly over the page."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    waves = (np.sin(dice.gauss(0, 0.25) * x + dice.gauss(0, 0.25) * y + dice.uniform(0, 7)) for _ in range(2))
    return np.mean(list(waves), axis=0)


def _filled(spots: Spots, size: Size) -> Floats:
    """Share each spot's area among the four pixels round it."""
    width = size[1] + 2
    x, y = spots.points.real + 0.5, spots.points.imag + 0.5
    columns, rows = x.astype(int), y.astype(int)
    right, down = x - columns, y - rows
    ink = np.zeros((size[0] + 2) * width)
    for offset, share in enumerate(((1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down)):
        pixels = (rows + offset // 2) * width + columns + offset % 2
        ink += np.bincount(pixels, share * spots.areas, len(ink))
    return ink.reshape(-1, width)[1:-1, 1:-1].clip(0, 1).astype(np.float32)


class Ruling(NamedTuple):
    """The ruled lines of a page, as ink and as the spots along them. Those of a dashed line run on through its gaps."""

    ink: Floats
    level: Points
    upright: Points


def ruled(rules: list[Rule], placement: Placement, size: Size, radius: float, dice: Dice) -> Ruling:
    if not rules:
        return Ruling(np.zeros(size, np.float32), np.zeros(0, complex), np.zeros(0, complex))
    ends = placement.of(np.array([rule[:2] for rule in rules]))
    if dice.chance(0.3):  # ruled by hand, or seen in perspective
        ends += dice.arrays.normal(0, 0.008 * np.abs(np.diff(ends)), (len(ends), 2)) * (1 + 1j)
    points, sources = walk(ends.ravel(), np.arange(ends.size) % 2 == 1, step=0.8)
    points += dice.choice([0, 0, 0.5, 1.2]) * (1 + 1j) * _wave(points / 5, dice)  # paper is seldom flat
    is_seen = is_on(points, size)
    points, owners = points[is_seen], sources[is_seen] // 2
    weights = np.array([rule.weight for rule in rules])[owners]
    is_gap = np.abs(points - ends[owners, 0]) / dice.uniform(4, 14) % 1 > dice.uniform(0.2, 0.7)
    is_gap &= np.array([rule.is_dashed for rule in rules])[owners]
    fade = 1 - dice.choice([0, 0.15, 0.45]) * (1 + _wave(points, dice))
    strength = fade * ~is_gap * np.where(weights > 1, 1, dice.uniform(0.35, 1) if weights.max(initial=1) > 1 else 1)
    ink = stamp(points, size, np.minimum(radius * weights, 2.5), strength)
    directions = np.diff(ends)[owners, 0]
    is_upright = np.abs(directions.imag) > np.abs(directions.real)
    return Ruling(ink, points[~is_upright], points[is_upright])
