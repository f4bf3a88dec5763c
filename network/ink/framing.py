"""Frames ink as MNIST does: fitted into 20x20, aspect kept, centre of mass in the middle of 28x28.

This is why the size and place of a drawing do not matter. It matters more than the network's size:
merely shrinking the whole canvas gets fewer than half of all digits right.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from network.arrays import Floats, Integers, Mask
from network.ink.marks import PIXELS, SIDE

FIT = 20
PEN_RADIUS = 0.8  # in frame pixels: thin for MNIST, so that small loops stay open
FINE = 4  # the pen is placed to a quarter of a pixel
BUSY = 135  # spots touched; few digits need more
REACH = 1  # pixels that the pen can touch on each side

_SHEET = FIT + 2 * REACH  # the side of the sheet that is drawn on before centring
_ACROSS, _DOWN = (each.ravel() for each in np.meshgrid(*[np.arange(-REACH, REACH + 1)] * 2))
_NEIGHBOURS = _DOWN * _SHEET + _ACROSS
_WITHIN = (np.arange(FINE) + 0.5) / FINE - 0.5
# [quarter down, quarter across, neighbour]: how far that neighbour's centre is from the pen
_DISTANCES = np.hypot(_DOWN - _WITHIN[:, None, None], _ACROSS - _WITHIN[None, :, None]).astype(np.float32)


class Paths(NamedTuple):
    """Many drawings, end to end, so that one numpy call can work on them all."""

    x: Floats
    y: Floats
    is_lifted: Mask  # the pen leaves the paper after this point
    counts: Integers  # of each drawing's points

    @staticmethod
    def of(drawings: Sequence[Sequence[Floats]]) -> "Paths":
        strokes = [stroke for drawing in drawings for stroke in drawing]
        x, y = np.concatenate(strokes).T
        is_lifted = np.zeros(len(x), bool)
        is_lifted[np.cumsum([len(stroke) for stroke in strokes]) - 1] = True
        return Paths(x, y, is_lifted, np.array([sum(map(len, drawing)) for drawing in drawings]))

    def edges(self) -> list[Floats]:
        """For each point the left, top, right and bottom of its drawing."""
        starts = self.counts.cumsum() - self.counts
        return [end.reduceat(axis, starts).repeat(self.counts) for end in (np.minimum, np.maximum) for axis in self[:2]]

    def strokes(self) -> list[Floats]:
        return np.split(np.column_stack(self[:2]), np.flatnonzero(self.is_lifted)[:-1] + 1)


def framed(paths: Paths, pen_radius: float | Floats = PEN_RADIUS) -> Floats:
    """A frame for each drawing."""
    radii = np.broadcast_to(pen_radius, len(paths.counts))
    left, top, right, bottom = paths.edges()
    size, margin = np.maximum(right - left, bottom - top), radii.repeat(paths.counts)
    scale = (FIT - 2 * margin) / np.where(size > 0, size, 1)
    # Rounding away float noise lets a moved or scaled copy give the very same frame.
    x, y = (((axis - low) * scale).round(5) + margin for axis, low in ((paths.x, left), (paths.y, top)))
    return centred(_stamp(_walk(Paths(x, y, paths.is_lifted, paths.counts)), radii))


def _walk(paths: Paths) -> Mask:
    """For each drawing, the spots that the pen passes, in steps of under half a pixel."""
    moves = [np.diff(axis, append=0) * ~paths.is_lifted for axis in paths[:2]]
    steps = (np.hypot(*moves) * 2).astype(int) + 1
    nth = np.arange(steps.sum()) - (steps.cumsum() - steps).repeat(steps)
    across, down = (
        (((move / steps).repeat(steps) * nth + axis.repeat(steps)) * FINE + 1e-4).astype(int)
        for move, axis in zip(moves, paths[:2], strict=True)
    )
    pressed = np.zeros((len(paths.counts), FIT * FINE, FIT * FINE), bool)
    pressed[np.arange(len(pressed)).repeat(paths.counts).repeat(steps), down, across] = True
    return pressed


def _stamp(pressed: Mask, radii: Floats) -> Floats:
    """Press a round pen down at each spot."""
    rows, across = np.divmod(np.flatnonzero(pressed), FIT * FINE)
    drawing, down = np.divmod(rows, FIT * FINE)
    pixels = (drawing * _SHEET + down // FINE + REACH) * _SHEET + across // FINE + REACH
    # Busy ink gets a finer pen. Otherwise a doodle clots into something like a digit written with a marker.
    reach = (radii * ((BUSY / np.bincount(drawing)) ** 2).clip(0.3, 1) + 0.5).astype(np.float32)
    ink = reach[drawing, None] - _DISTANCES[down % FINE, across % FINE]
    sheets = np.zeros(len(pressed) * _SHEET * _SHEET, np.float32)
    np.maximum.at(sheets, (pixels[:, None] + _NEIGHBOURS).ravel(), ink.ravel())
    return np.minimum(sheets, 1).reshape(-1, _SHEET, _SHEET)


def centred(sheets: Floats) -> Floats:
    """Move small pictures by whole pixels, so that each one's centre of mass is on pixel (14, 14) of a frame."""
    count, height, width = sheets.shape
    roomy = np.zeros((count, height + SIDE, width + SIDE), np.float32)
    roomy[:, SIDE // 2 : SIDE // 2 + height, SIDE // 2 : SIDE // 2 + width] = sheets
    top, left = (
        np.rint(profile @ np.arange(profile.shape[1]) / np.maximum(profile.sum(axis=1), 1e-9) - 1e-3).astype(int)
        for profile in (sheets.sum(axis=2), sheets.sum(axis=1))
    )
    frames: Floats = sliding_window_view(roomy, (SIDE, SIDE), axis=(1, 2))[np.arange(count), top, left]
    return frames.reshape(count, PIXELS)
