"""A connected patch of ink: the piece that a picture is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Mask
from network.ink.marks import Box
from network.ink.photo.pixels import TOUCHING, cropped, resized
from network.ink.photo.thinning import thinned

SKETCH_HEIGHT = 40  # pixels. A blot is thinned at this size.
SHARED = 0.8  # of the pen's width. Where two digits have merged, each gets this much from beyond the cut.
SCRAP = 0.12  # a cut can leave the tip of a neighbour behind
SCATTERED = 96


@dataclass(frozen=True, eq=False)
class Blot:
    box: Box
    ink: Floats  # within the box, 0 to 1
    strength: float

    @property
    def place(self) -> tuple[slice, slice]:
        """Its rows and columns on the sheet."""
        return slice(int(self.box.top), int(self.box.bottom)), slice(int(self.box.left), int(self.box.right))

    @cached_property
    def scatter(self) -> Floats:
        """Some points from all over the ink."""
        points = np.argwhere(self.ink > 0)[:, ::-1] + np.array(self.box[:2]) + 0.5
        chosen: Floats = np.random.default_rng(0).choice(points, SCATTERED, replace=len(points) < SCATTERED)
        return chosen

    @cached_property
    def mass(self) -> float:
        return float(self.ink.sum())

    @cached_property
    def sketch(self) -> Floats:
        shrink = max(self.box.height, self.box.width / 8) / SKETCH_HEIGHT
        shape = tuple(max(1, round(side / max(shrink, 0.5))) for side in self.ink.shape)
        small, steps = resized(self.ink, shape), np.divide(self.ink.shape, shape)[::-1]
        points = (np.argwhere(thinned(small > 0.35 * small.max()))[:, ::-1] + 0.5) * steps + self.box[:2]
        return np.column_stack([points, np.full(len(points), 1.1 * steps.mean())])

    def portion(self, keeps: Callable[[Floats], Mask]) -> "list[Blot]":
        rows, columns = np.nonzero(self.ink)
        points: Floats = np.column_stack([columns + self.box.left + 0.5, rows + self.box.top + 0.5])
        reach = np.array([SHARED * self.ink.sum() / self.sketch[:, 2].sum(), 0])
        ink = np.zeros_like(self.ink)
        ink[rows, columns] = self.ink[rows, columns] * (keeps(points - reach) | keeps(points + reach) | keeps(points))
        if not ink.any():  # the sketch that was cut is coarser than the ink, and can lie beside it
            return [self]
        regions, _ = ndimage.label(ink > 0, TOUCHING)
        masses = np.bincount(regions.ravel(), ink.ravel())
        ink, box = cropped(ink * (masses > SCRAP * masses.max())[regions])
        return [Blot(Box(*np.add(box, self.box[:2] * 2).tolist()), ink, self.strength)]
