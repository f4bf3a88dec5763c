"""Holds ink as pixels: a photo, a scan or a screenshot."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy import ndimage

from network.arrays import Bytes, Floats
from network.ink.marks import Box, Ink, Mark
from network.ink.photo.cutout import Cutout
from network.ink.photo.darkness import page_of_grey
from network.ink.photo.pixels import cropped, resized

THUMBNAIL = 32  # a square this small is one digit, however broken its strokes
FLAT = 0.3  # a picture that was made on a screen has this share of its pixels in the very colour of its ground
SYMBOL_SIDE = 120  # pixels, at which a photographed symbol is told from its paper
PALEST_INK = 0.1  # of the strongest
PALEST_BLOT = 0.35  # likewise, in a photo, whose paper is never clean
SPECK = 0.02  # of the largest blot's ink


@dataclass(frozen=True, eq=False)
class Picture(Ink):
    """A picture is the colours of a file, perhaps shrunk, with what the user has said about how to read it."""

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

    def chosen_part(self) -> tuple[Bytes, complex]:
        """Return the pixels that are to be read, and where their top left corner is in the file."""
        left, top, right, bottom = (max(0, round(edge / self.scale)) for edge in self.part or self.box)
        return self.rgb[top:bottom, left:right], complex(left, top) * self.scale

    def ready_marks(self) -> list[Mark] | None:
        rgb, _ = self.chosen_part()
        if min(rgb.shape[:2]) < 3:
            return []
        is_thumbnail = rgb.shape[0] == rgb.shape[1] <= THUMBNAIL
        return self._all_ink if is_thumbnail and _away_from_flat_ground(rgb) is not None else None

    def as_one_mark(self) -> list[Mark]:
        """Return all of the ink. Nothing is taken for a rule, since a symbol may well be a box or a cross."""
        return [] if self.ready_marks() == [] else self._all_ink

    @cached_property
    def _all_ink(self) -> list[Mark]:
        rgb, corner = self.chosen_part()
        away = _away_from_flat_ground(rgb)
        ink = _photographed_ink(rgb) if away is None else away
        if ink.max() <= PALEST_INK:
            return []
        ink = ink / ink.max()
        _, box = cropped(ink > PALEST_INK)
        pixel = self.scale * len(rgb) / len(ink)
        in_the_file = Box(*(np.multiply(box, pixel) + [corner.real, corner.imag] * 2).round(1).tolist())
        return [Mark(Cutout.of(ink[int(box.top) : int(box.bottom), int(box.left) : int(box.right)]), in_the_file)]


def _away_from_flat_ground(rgb: Bytes) -> Floats | None:
    """Return how far each pixel is from the one colour behind the ink, if there is no shading."""
    ground = np.median(np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]]), axis=0).astype(np.float32)
    away: Floats = np.maximum.reduce([np.abs(rgb[..., channel] - ground[channel]) for channel in range(3)]) / 255
    return away if np.mean(away < 0.01) > FLAT else None


def _photographed_ink(rgb: Bytes) -> Floats:
    """Return the ink of a photo that shows one symbol, without its shadows and specks."""
    zoom = SYMBOL_SIDE / max(rgb.shape)
    grey = resized(rgb.mean(axis=2, dtype=np.float32) / 255, tuple(round(side * zoom) + 1 for side in rgb.shape[:2]))
    is_light = np.mean((grey - np.median(grey)) ** 3) > 0 and np.median(grey) < 0.5  # chalk on a board
    ink = page_of_grey(1 - grey if is_light else grey)[..., 0]
    blots, _ = ndimage.label(ink > PALEST_BLOT, np.ones((3, 3)))
    masses = np.bincount(blots.ravel(), (ink * (blots > 0)).ravel())
    kept: Floats = ink * (masses > SPECK * masses.max())[blots]
    return kept
