"""Ink as pixels: a photo, a scan or a screenshot."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from network.arrays import Bytes, Floats
from network.ink.marks import Box, Ink, Mark
from network.ink.photo.blot import Blot
from network.ink.photo.contrast import contrast
from network.ink.photo.geometry import shift, zoom
from network.ink.photo.pixels import cropped
from network.ink.photo.scan import Scan
from network.ink.photo.steps import scan

THUMBNAIL = 32  # a square this small is one digit, however broken its strokes
SPECK = 0.06  # of the largest blot


@dataclass(frozen=True, eq=False)
class Picture(Ink):
    rgb: Bytes = field()
    scale: float = 1.0  # the file's pixels to one of these. Boxes are in the file's.
    part: Box | None = None
    is_upright: bool = False  # the user has said so
    is_picture = True

    @property
    def box(self) -> Box:
        return Box(0, 0, self.rgb.shape[1] * self.scale, self.rgb.shape[0] * self.scale)

    def within(self, part: Box | None) -> "Picture":
        return self if part == self.part else replace(self, part=part)

    def stood_up(self, turns: int) -> "Picture":
        return Picture(np.ascontiguousarray(np.rot90(self.rgb, -turns)), self.scale, is_upright=True)

    def ready_marks(self) -> list[Mark] | None:
        return self._as_a_thumbnail

    def ways_up(self) -> list[Scan]:
        return self._scans

    @cached_property
    def _scans(self) -> list[Scan]:
        rgb, to_file = self.chosen_part()
        found = scan(rgb, to_file) if min(rgb.shape[:2]) >= 3 else Scan([], [], to_file)
        return list(accumulate(range(0 if self.is_upright else 3), lambda last, _: last.turned(), initial=found))

    @cached_property
    def _as_a_thumbnail(self) -> list[Mark] | None:
        rgb, to_file = self.chosen_part()
        return _all_ink_on_flat_paper(rgb, to_file) if 3 <= rgb.shape[0] == rgb.shape[1] <= THUMBNAIL else None

    def as_one_mark(self) -> list[Mark]:
        """On plain paper nothing is taken for a rule, since a symbol may well be a box or a cross."""
        rgb, to_file = self.chosen_part()
        if min(rgb.shape[:2]) >= 3 and (marks := _all_ink_on_flat_paper(rgb, to_file)):
            return marks
        pieces = self._scans[0].pieces()
        largest = max((piece.box.size for piece in pieces), default=0)
        return (
            [self._scans[0].mark_of(tuple(each for each in pieces if each.box.size > SPECK * largest))]
            if pieces
            else []
        )

    def chosen_part(self) -> tuple[Bytes, Floats]:
        left, top, right, bottom = (max(0, round(edge / self.scale)) for edge in self.part or self.box)
        return self.rgb[top:bottom, left:right], zoom(self.scale) @ shift(left, top)


def _all_ink_on_flat_paper(rgb: Bytes, to_file: Floats) -> list[Mark] | None:
    found = contrast(rgb)
    if not found.is_flat or found.values.max() <= 0.1:
        return None
    ink = found.values / found.values.max()
    _, box = cropped(ink * (ink > 0.1))
    blot = Blot(box, ink[int(box.top) : int(box.bottom), int(box.left) : int(box.right)], 1)
    return [Scan([blot], [], to_file).mark_of((blot,))]
