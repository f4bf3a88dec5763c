"""What generated writing is made of. Lengths are in the heights of digits, and a line's middle is at y = 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from network.arrays import Floats, Integers, Mask, Points
from network.ink.marks import Box, box_of
from network.ink.page import ends_of

OTHER = "?"  # a letter, a doodle or any other mark that Inkling does not read
WORD = "word"
BAR = "bar"  # of a stacked fraction, or under a sum
STRAY = "stray"  # ink that is no mark, such as a speck or the trail between two digits


class Shape(NamedTuple):
    """Ink whose box is centred on 0: the path of a pen, or the pixels that print fills."""

    points: Points
    is_lifted: Mask  # the pen leaves the paper after this point
    width: float
    height: float
    area: float = 0  # that each point fills, in print
    tips: Integers | None = None  # of a traced shape, the points at which its strokes may have ended

    @property
    def ends(self) -> Integers:
        return ends_of(self.is_lifted) if self.tips is None else self.tips

    @staticmethod
    def centred(points: Points, is_lifted: Mask, area: float = 0) -> "Shape":
        box = box_of(points)
        middle = complex(box.left + box.right, box.top + box.bottom) / 2
        return Shape((points - middle).astype(np.complex64), is_lifted, box.width, box.height, area)

    @staticmethod
    def of_strokes(strokes: Sequence[Floats]) -> "Shape":
        is_lifted = np.concatenate([np.arange(len(stroke)) == len(stroke) - 1 for stroke in strokes])
        return Shape.centred(np.concatenate(strokes) @ np.array([1, 1j]), is_lifted)

    @staticmethod
    def of_pixels(pixels: Mask, is_filled: bool) -> "Shape":
        points = np.argwhere(pixels) @ np.array([1j, 1])
        neighbours = sliding_window_view(np.pad(pixels, 1), (3, 3))[pixels].sum(axis=(1, 2)) - 1
        tips = np.flatnonzero(neighbours <= 1) if (neighbours <= 1).any() else np.zeros(2, int)  # a ring begins on top
        return Shape.centred(points, np.ones(len(points), bool), area=float(is_filled))._replace(tips=tips)


@dataclass(slots=True)
class Glyph:
    """A shape in its place, with what the finder should say of it."""

    shape: Shape
    kind: str
    middle: complex = 0j
    scale: float = 1
    stretch: float = 1  # a further scale from side to side
    slant: float = 0  # how far an upright stroke will run to the right for each step up
    level: float = 0  # the y of the middle of its line
    size: float = 1  # the height of the digits in its line
    is_raised: bool = False  # as a power is

    @staticmethod
    def through(points: Sequence[complex] | Points, kind: str) -> "Glyph":
        """Return one stroke of the pen through these points."""
        path = np.asarray(points, complex)
        shape = Shape.centred(path, np.arange(len(path)) == len(path) - 1)
        return Glyph(shape, kind, complex(path[0] - shape.points[0]))

    @staticmethod
    def joined(glyphs: Sequence["Glyph"], kind: str) -> "Glyph":
        """Return several glyphs of one size as a single mark."""
        points = np.concatenate([each.points for each in glyphs])
        is_lifted = np.concatenate([each.shape.is_lifted for each in glyphs])
        firsts = accumulate((len(each.shape.points) for each in glyphs), initial=0)
        tips = np.concatenate([each.shape.ends + first for each, first in zip(glyphs, firsts, strict=False)])
        shape = Shape.centred(points, is_lifted, glyphs[0].area)._replace(tips=tips)
        return Glyph(shape, kind, complex(points[0] - shape.points[0]))

    @property
    def points(self) -> Points:
        points = self.shape.points
        return (points + (self.stretch - 1) * points.real) * self.scale + self.middle

    @property
    def area(self) -> float:
        return self.shape.area * self.scale**2 * self.stretch

    @property
    def box(self) -> Box:
        across = self.shape.width * self.scale * self.stretch / 2
        down = self.shape.height * self.scale / 2
        return Box(
            self.middle.real - across, self.middle.imag - down, self.middle.real + across, self.middle.imag + down
        )


def box_round(glyphs: Iterable[Glyph]) -> Box:
    return Box.around(glyph.box for glyph in glyphs)


def move(glyphs: list[Glyph], by: complex = 0j, scale: float = 1) -> list[Glyph]:
    """Scale the glyphs about 0 and then shift them, in place. They are returned for convenience."""
    for glyph in glyphs:
        glyph.middle = glyph.middle * scale + by
        glyph.level = glyph.level * scale + by.imag
        glyph.scale *= scale
        glyph.size *= scale
    return glyphs
