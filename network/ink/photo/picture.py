"""Ink as pixels: a photo, a scan or a screenshot. Its pieces are found by contrast, and then as blots."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image

from network.arrays import Bytes
from network.ink.marks import Box, Ink, Mark
from network.ink.photo.blot import Blot
from network.ink.photo.blots import find_blots
from network.ink.photo.cutout import Cutout, cropped
from network.ink.photo.paper import contrast, panel

SEARCHED_SIDE = 1400
THUMBNAIL = 32  # a square this small is one digit, however broken its strokes


class _Search(NamedTuple):
    blots: list[Blot]
    in_original: Callable[[Box], Box]
    is_one_mark: bool = False


@dataclass(frozen=True, eq=False)
class Picture(Ink):
    rgb: Bytes = field()
    scale: float = 1.0  # the original's pixels to one of these. Boxes are in the original's.
    part: Box | None = None

    @property
    def box(self) -> Box:
        return Box(0, 0, self.rgb.shape[1] * self.scale, self.rgb.shape[0] * self.scale)

    def within(self, part: Box | None) -> "Picture":
        return self if part == self.part else replace(self, part=part)

    def ready_marks(self) -> list[Mark] | None:
        return [self.mark_of(tuple(self.pieces()))] if self._search.is_one_mark else None

    def pieces(self) -> list[Blot]:
        return self._search.blots

    def mark_of(self, pieces: tuple[Blot, ...]) -> Mark:
        box = Box.around(blot.box for blot in pieces)
        ink = np.zeros((int(box.height), int(box.width)), np.float32)
        for blot in pieces:
            top, left = int(blot.box.top - box.top), int(blot.box.left - box.left)
            ink[top : top + blot.ink.shape[0], left : left + blot.ink.shape[1]] += blot.ink
        return Mark(Cutout.of(ink.clip(0, 1)), self._search.in_original(box))

    @cached_property
    def _search(self) -> _Search:
        left, top, right, bottom = (max(0, round(edge / self.scale)) for edge in self.part or self.box)
        rgb = self.rgb[top:bottom, left:right]
        shrink = -(-max(rgb.shape) // SEARCHED_SIDE)

        def in_original(box: Box) -> Box:
            return Box(*((np.array(box) * shrink + [left, top, left, top]) * self.scale).round(1).tolist())

        if min(rgb.shape[:2]) < 3:
            return _Search([], in_original)
        found = contrast(np.asarray(Image.fromarray(rgb).reduce(shrink)))
        if rgb.shape[0] == rgb.shape[1] <= THUMBNAIL and found.is_flat and found.values.max() > 0.1:
            ink = found.values / found.values.max()
            _, box = cropped(ink * (ink > 0.1))
            whole = Blot(box, ink[int(box.top) : int(box.bottom), int(box.left) : int(box.right)], 1)
            return _Search([whole], in_original, is_one_mark=True)
        if inner := panel(found):
            return self.within(in_original(inner))._search
        return _Search(find_blots(found), in_original)
