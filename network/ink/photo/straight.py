"""Follows the straight lines in a sheet, whether they are rules or strokes, and rubs out those that it is told to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from network.arrays import Floats, Mask
from network.ink.photo.pixels import TOUCHING, pooled
from network.ink.photo.sheet import Sheet

COARSE = 720  # lines are followed at about this size
SHORTEST = 1 / 28  # of the sheet's longer side, like the next
THICKEST = 1 / 50
MOST_LINES = 1500
FLICKER = 0.15  # how much a line's ink may usually change from step to step
THICKENED = 1.2  # a rule with this much of its usual ink has a stroke lying along it


@dataclass(frozen=True, eq=False)
class Straight:
    """A nearly level line: how far down it is, at places along it. For an upright one, x and y change roles."""

    is_upright: bool
    along: Floats
    across: Floats
    strength: float
    thickness: float
    wiggle: float = 0  # how far it often strays from a smooth course, in its thicknesses

    @cached_property
    def start(self) -> float:
        return float(self.along[0])

    @cached_property
    def end(self) -> float:
        return float(self.along[-1])

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def weight(self) -> float:
        return self.strength * self.thickness

    @cached_property
    def slope(self) -> float:
        return float(self.across[-1] - self.across[0]) / (self.length or 1)

    @cached_property
    def kinks(self) -> float:
        """How far it often strays from a smooth curve."""
        curve = np.polynomial.Polynomial.fit(self.along, self.across, min(3, len(self.along) - 1))
        return float(np.percentile(np.abs(self.across - curve(self.along)), 85))

    def at(self, along: ArrayLike) -> Floats:
        """It runs straight on beyond its ends."""
        beyond = along - np.clip(along, self.start, self.end)
        across: Floats = np.interp(np.asarray(along), self.along, self.across) + self.slope * beyond
        return across

    def ink_between(self, start: float, end: float, sheet: Sheet) -> Floats:
        level, columns = sheet.ink.T if self.is_upright else sheet.ink, np.arange(int(start), int(end) + 1)
        rows = self.at(columns).astype(int) + np.arange(-2, 3)[:, None]
        ink: Floats = level[rows.clip(0, len(level) - 1), columns.clip(0, level.shape[1] - 1)].max(axis=0)
        return ink


def straight_lines(sheet: Sheet) -> list[Straight]:
    factor = -(-sheet.side // COARSE)
    coarse = pooled(sheet.ink, factor)
    shortest = max(13, int(SHORTEST * max(coarse.shape))) | 1
    return [
        line
        for is_upright, ink in enumerate((coarse, np.ascontiguousarray(coarse.T)))
        for line in _joined(_stretches(ink, bool(is_upright), shortest, sheet.grain, factor), shortest * factor, sheet)
    ]


def _stretches(ink: Floats, is_upright: bool, shortest: int, grain: float, factor: int) -> list[Straight]:
    evened = ndimage.uniform_filter1d(ink, 3, axis=1)
    widened = ndimage.maximum_filter1d(evened, 3, axis=0)  # paper is never quite flat, nor quite level
    lasting = ndimage.grey_opening(widened, (1, shortest), mode="constant")
    ridges = lasting - ndimage.grey_opening(lasting, (6 + int(THICKEST * max(ink.shape)), 1), mode="constant")
    is_ridge = ridges > np.maximum(0.7 * grain, 0.45 * ndimage.maximum_filter1d(lasting, 5, axis=0))
    regions, _ = ndimage.label(is_ridge, TOUCHING)
    places = sorted(
        enumerate(ndimage.find_objects(regions), start=1), key=lambda each: each[1][1].start - each[1][1].stop
    )
    found = []
    for number, (rows, columns) in places[:MOST_LINES]:
        if columns.stop - columns.start < shortest:
            break
        own = ink[rows, columns] * (regions[rows, columns] == number) + 1e-6
        masses, peaks = own.sum(axis=0), own.max(axis=0)
        measures = peaks[2:], masses[2:] / peaks[2:], np.abs(masses[2:] - masses[:-2])
        strength, thickness, flicker = np.sort(measures)[:, len(peaks) // 2 - 1].tolist()
        if flicker > FLICKER * strength * thickness + grain:  # a row of small print
            continue
        inked = np.flatnonzero(peaks > 0.4 * strength)
        middles = np.interp(np.arange(len(peaks)), inked, (np.arange(rows.start, rows.stop) @ own / masses)[inked])
        along, across = np.arange(columns.start, columns.stop), ndimage.median_filter(middles, shortest, mode="nearest")
        smooth = ndimage.uniform_filter1d(middles, shortest, mode="nearest")
        wiggle = float(np.sort(np.abs(middles - smooth))[len(middles) * 2 // 3] / thickness)
        found.append(
            Straight(is_upright, (along + 0.5) * factor, (across + 0.5) * factor, strength, thickness * factor, wiggle)
        )
    return found


def _joined(stretches: list[Straight], shortest: int, sheet: Sheet) -> list[Straight]:
    """A faint or bent line comes in stretches, with a trace of it between them."""
    stretches = sorted(stretches, key=lambda each: each.start)
    starts, levels, lengths = (
        np.array([(each.start, each.across[0], each.length) for each in stretches]).reshape(-1, 3).T
    )
    is_free, lines = np.ones(len(stretches), bool), []
    for index, line in enumerate(stretches):
        if not is_free[index]:
            continue
        is_free[index] = False
        while True:
            gaps = starts - line.end
            aside = np.abs(levels - line.across[-1] - line.slope * gaps)
            is_near = (gaps > -shortest) & (gaps < np.minimum(np.maximum(lengths, line.length), 4 * shortest))
            ahead = np.flatnonzero(
                is_free & is_near & (starts + lengths > line.end) & (aside < 0.1 * shortest + 0.06 * abs(gaps))
            )
            if (next_one := next((each for each in ahead if _is_traced(line, stretches[each], sheet)), None)) is None:
                break
            is_free[next_one], other = False, stretches[next_one]
            longer, is_new = max(line, other, key=lambda each: each.length), other.along > line.end
            along, across = np.append(line.along, other.along[is_new]), np.append(line.across, other.across[is_new])
            line = Straight(line.is_upright, along, across, longer.strength, longer.thickness, longer.wiggle)
        lines.append(line)
    return lines


def _is_traced(one: Straight, other: Straight, sheet: Sheet) -> bool:
    if other.start - one.end < 4:
        return True
    gap = replace(one, along=np.array([one.end, other.start]), across=np.array([one.across[-1], other.across[0]]))
    least = max(0.3 * min(one.strength, other.strength), sheet.grain)
    return bool(np.mean(gap.ink_between(gap.start, gap.end, sheet) > least) > 0.8)


def covered_by(lines: Sequence[Straight], shape: tuple[int, ...], factor: int = 1) -> Mask:
    """The pixels that they lie on, in a picture that is `factor` times smaller than the sheet."""
    is_line = np.zeros(shape, bool)
    for line in lines:
        level, half = is_line.T if line.is_upright else is_line, int(0.6 * line.thickness / factor + 1.6)
        columns = np.arange(line.start / factor - half, line.end / factor + half).astype(int)
        rows = (line.at(columns * factor) / factor).astype(int) + np.arange(-half, half + 1)[:, None]
        level[rows.clip(0, len(level) - 1), columns.clip(0, level.shape[1] - 1)] = True
    return is_line


def rubbed_out(sheet: Sheet, rules: Sequence[Straight], writing: float) -> Sheet:
    """Where a stroke meets a rule or runs along it, the rule stays, as part of the stroke. `writing` is its height."""
    if not rules:
        return sheet
    ink = sheet.ink.copy()
    for rule in sorted(rules, key=lambda each: each.is_upright):
        level, half = ink.T if rule.is_upright else ink, int(0.6 * rule.thickness + 1.5)
        columns = np.arange(max(0, int(rule.start) - half), min(int(rule.end) + half + 1, level.shape[1]))
        rows = rule.at(columns + 0.5).astype(int) + np.arange(-half - 1, half + 2)[:, None]
        is_inside, rows = (rows >= 0) & (rows < len(level)), rows.clip(0, len(level) - 1)
        band = level[rows, columns] * is_inside
        above, below, mass, _ = measures = np.array([band[0], band[-1], band.sum(axis=0), band.max(axis=0)])
        window = int(max(3 * writing, 30))
        usual = [ndimage.percentile_filter(each, 28, window) for each in measures]
        stroke = np.maximum.reduce([above - usual[0], below - usual[1], (mass - THICKENED * usual[2])]).clip(0)
        stroke = ndimage.grey_closing(stroke, int(0.2 * writing + 2), mode="constant")
        level[rows[1:-1], columns] = np.minimum(band[1:-1], np.maximum(stroke, 3 * (band[1:-1] - 1.8 * usual[3])))
        level[rows[[0, -1]], columns] = np.minimum(band[[0, -1]], 2 * stroke)
    return replace(sheet, ink=ink, was_ruled=ndimage.maximum_filter(covered_by(rules, ink.shape), 3))
