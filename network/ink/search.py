"""From a picture to its marks: contrast, then blots, then lines and digits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
from PIL import Image

from network.arrays import Floats
from network.ink.blots import Blot, find_blots
from network.ink.cutout import Cutout, cropped
from network.ink.marks import Box, Mark
from network.ink.paper import contrast, panel
from network.ink.picture import Picture
from network.ink.seams import slices
from network.ink.splitting import split

SEARCHED_SIDE = 1400
MAX_CUT = 40  # marks that may be tried as touching digits, which is slow
THUMBNAIL = 32  # a square this small is one digit, however broken its strokes


def find_marks(picture: Picture) -> list[Mark]:
    left, top, right, bottom = (max(0, round(edge / picture.scale)) for edge in picture.part or picture.box)
    rgb = picture.rgb[top:bottom, left:right]
    if min(rgb.shape[:2]) < 3:
        return []
    shrink = -(-max(rgb.shape) // SEARCHED_SIDE)
    found = contrast(np.asarray(Image.fromarray(rgb).reduce(shrink)))

    def in_original(box: Box) -> Box:
        return Box(*((np.array(box) * shrink + [left, top, left, top]) * picture.scale).round(1).tolist())

    def placed(ink: Floats, box: Box, line: int) -> Mark:
        cutout = Cutout.of(ink)
        return Mark(cutout.frame(), in_original(box), cutout, line)

    if rgb.shape[0] == rgb.shape[1] <= THUMBNAIL and found.is_flat and found.values.max() > 0.1:
        ink = found.values / found.values.max()
        _, box = cropped(ink * (ink > 0.1))
        return [placed(ink[int(box.top) : int(box.bottom), int(box.left) : int(box.right)], box, 0)]
    if inner := panel(found):
        return find_marks(replace(picture, part=in_original(inner)))
    lines = split(find_blots(found))
    marks = [placed(*_together(blots), number) for number, line in enumerate(lines) for blots in line]
    wide = [mark for mark in marks if 0.55 < mark.box.width / mark.box.height < 6]
    suspects = sorted(wide, key=lambda mark: mark.box.height / mark.box.width)[:MAX_CUT]
    return [replace(mark, slices=cache(partial(slices, mark))) if mark in suspects else mark for mark in marks]


def _together(blots: Sequence[Blot]) -> tuple[Floats, Box]:
    box = Box.around(blot.box for blot in blots)
    ink = np.zeros((int(box.height), int(box.width)), np.float32)
    for blot in blots:
        top, left = int(blot.box.top - box.top), int(blot.box.left - box.left)
        ink[top : top + blot.ink.shape[0], left : left + blot.ink.shape[1]] += blot.ink
    return ink.clip(0, 1), box
