"""The ink of a page as the steps hand it on, and the way back to the file's own pixels."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Mask
from network.ink.marks import Box
from network.ink.photo.contrast import Contrast, is_close_up
from network.ink.photo.geometry import box_round, corners_of, moved, shift, warped
from network.ink.photo.pixels import resized

FAINTEST = 0.06  # contrast; anything less is a blank page
FAINTEST_ON_A_SCREEN = 0.04


@dataclass(frozen=True, eq=False)
class Sheet:
    ink: Floats  # 0 for paper, up to 1
    is_paper: Mask
    grain: float  # the most that bare paper reaches
    is_flat: bool
    to_file: Floats
    was_ruled: Mask | None = None  # where rules have been rubbed out

    @staticmethod
    def of(found: Contrast, is_paper: Mask, to_file: Floats) -> "Sheet":
        if found.is_flat:
            return Sheet(found.values, is_paper, 0.02, True, to_file)
        ink = ndimage.gaussian_filter(found.values, max(0.5, max(is_paper.shape) / 1600))
        step = max(1, max(ink.shape) // 36)
        # Bare paper has more contrast in a shadow, where the camera's noise counts for more.
        ink = ink - resized(ndimage.percentile_filter(ink[::step, ::step], 30, size=9), ink.shape)
        low, usual = np.percentile(ink[::3, ::3][is_paper[::3, ::3]], [15, 45])  # both are paper, even under bold ink
        grain = max(0.015, 3.5 * float(usual - low))
        if is_close_up(ink) and (pen := float(np.percentile(ink, 97) - usual)) > 2.5 * FAINTEST:
            grain = min(grain, 0.25 * pen)  # it is full of writing, however busy the pattern behind that is
        return Sheet((ink - np.float32(usual)).clip(0) * is_paper, is_paper, grain, False, to_file)

    @property
    def faintest(self) -> float:
        """The least contrast that counts as ink."""
        return FAINTEST_ON_A_SCREEN if self.is_flat else max(FAINTEST, 2 * self.grain)

    @property
    def side(self) -> int:
        return int(max(self.ink.shape))

    def is_near_edge(self, reach: int) -> Mask:
        return np.asarray(ndimage.minimum_filter(self.is_paper, 2 * reach + 1, mode="constant") == 0)

    @cached_property
    def is_rim(self) -> Mask:
        return self.is_near_edge(2)

    def without_tints(self, widest: float) -> "Sheet":
        """Coloured cells and the shadows of folds are wider than any pen."""
        ink = self.ink - ndimage.grey_opening(self.ink, int(widest) | 1)
        return replace(
            self,
            ink=ink,
            grain=min(self.grain, max(0.02, 3 * float(np.percentile(ink[::3, ::3][self.is_paper[::3, ::3]], 55)))),
        )

    def flattened(self, matrix: Floats) -> "Sheet":
        height, width = self.ink.shape
        box = box_round(moved(matrix, corners_of(Box(0, 0, width, height))))
        # Perspective flings what is near the horizon far away, so only so much is kept round the middle.
        middle = np.tile(moved(matrix, [(width / 2, height / 2)])[0], 2)
        box = Box(*np.clip(box, middle - 0.75 * self.side, middle + 0.75 * self.side))
        matrix, size = shift(-box.left, -box.top) @ matrix, (int(box.width) + 1, int(box.height) + 1)
        is_paper = warped(self.is_paper.view(np.uint8), matrix, size) > 0
        ink = warped(self.ink.astype(np.float32, copy=False), matrix, size)
        was_ruled = None if self.was_ruled is None else warped(self.was_ruled.view(np.uint8), matrix, size) > 0
        return replace(
            self, ink=ink, is_paper=is_paper, was_ruled=was_ruled, to_file=self.to_file @ np.linalg.inv(matrix)
        )
