"""One mark cut out of a picture, and how it becomes a frame."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image
from scipy import ndimage

from network.arrays import Bytes, Floats
from network.ink.framing import FINE, FIT, PEN_RADIUS, centred
from network.ink.marks import Ink, stored_pixels, to_bytes, to_floats
from network.ink.photo.pixels import cropped, pooled, resized

KEPT_SIDE = 160
THINNEST = 2 * PEN_RADIUS  # pen widths, in frame pixels, that are left as they are
THICKEST = 2.4


@dataclass(frozen=True, eq=False)
class Cutout(Ink):
    """The ink alone, cropped: 0 for paper and 255 for full ink."""

    pixels: Bytes

    @staticmethod
    def of(ink: Floats) -> "Cutout":
        return Cutout(to_bytes(pooled(ink, -(-max(ink.shape) // KEPT_SIDE))))

    def stored(self) -> dict[str, Any]:
        return stored_pixels(self.pixels, framed=False)

    @cached_property
    def frame(self) -> Floats:
        ink = to_floats(self.pixels)
        if max(ink.shape) > FIT:
            ink = with_even_pen(ink, FIT / max(ink.shape))
        how = Image.Resampling.BOX if max(ink.shape) >= 2 * FIT else Image.Resampling.BICUBIC
        frame: Floats = centred(_scaled(ink, FIT / max(ink.shape), how).clip(0, 1)[None])[0]
        return frame


def _scaled(ink: Floats, factor: float, how: Image.Resampling) -> Floats:
    return resized(ink, tuple(max(1, round(side * factor)) for side in ink.shape), how)


def with_even_pen(ink: Floats, to_frame: float) -> Floats:
    """Thicken a hairline or thin a marker. `to_frame` is how much the ink will be shrunk to fit a frame."""
    fine = _scaled(ink, to_frame * FINE, Image.Resampling.BILINEAR)
    mask = np.pad(fine > 0.45 * fine.max(), 2 * FINE)
    rim = np.hypot(*np.gradient(ndimage.gaussian_filter(mask.astype(np.float32), 0.7))).sum()
    pen = 2 * fine.sum() / max(rim, 1) / FINE  # a long stroke's area is its width times half its outline
    if pen < THINNEST:
        mask = np.pad(fine > 0.25 * fine.max(), 2 * FINE)
        missing = (2 * PEN_RADIUS * FINE - 2 * mask.sum() / max(rim, 1)) / 2
        changed = max(missing, 0) + 1 - ndimage.distance_transform_edt(~mask)
    elif pen > THICKEST:
        depth = ndimage.distance_transform_edt(mask)
        # Each stroke is pared down to the same width, so that the hairlines of printed digits survive.
        changed = depth - (ndimage.maximum_filter(depth, 3 * FINE + 1) - THICKEST / 2 * FINE).clip(0, 0.8 * FINE)
    else:
        return ink
    return cropped(changed.clip(0, 1).astype(np.float32))[0] if changed.max() > 0 else ink
