"""Frames ink as MNIST does: fitted into 20x20, aspect kept, centre of mass in the middle of 28x28.

This is why the size and place of a drawing do not matter. It matters more than the network's size:
merely shrinking the whole canvas gets fewer than half of all digits right.
"""

import numpy as np

from network.arrays import Floats
from network.ink.marks import PIXELS, SIDE

FIT = 20
PEN_RADIUS = 0.8  # in frame pixels: thin for MNIST, so that small loops stay open
FINE = 4  # the pen is placed to a quarter of a pixel
BUSY = 135  # spots touched; few digits need more
REACH = 2  # pixels that the pen can touch on each side

_SHEET = FIT + 2 * REACH + 1  # the side of the sheet that is drawn on before centring
_ACROSS, _DOWN = (each.ravel() for each in np.meshgrid(*[np.arange(-REACH, REACH + 1)] * 2))
_NEIGHBOURS = _DOWN * _SHEET + _ACROSS
_WITHIN = (np.arange(FINE) + 0.5) / FINE - 0.5
# [quarter down, quarter across, neighbour]: how far that neighbour's centre is from the pen
_DISTANCES = np.hypot(_DOWN - _WITHIN[:, None, None], _ACROSS - _WITHIN[None, :, None]).astype(np.float32)


def frame_path(points: Floats, starts: list[int], pen_radius: float = PEN_RADIUS) -> Floats:
    """Draw polylines into a frame. They stand end to end in `points`, and `starts` says where each begins."""
    x, y = points.T  # numpy is slow to reduce across rows as short as these
    corner = np.array([x.min(), y.min()])
    size = max(x.max() - corner[0], y.max() - corner[1]) or 1
    # Rounding away float noise lets a moved or scaled copy give the very same frame.
    points = ((points - corner) / size * (FIT - 2 * pen_radius)).round(5) + pen_radius
    return _stamp(_walk(points, starts), pen_radius)


def _walk(points: Floats, starts: list[int]) -> Floats:
    """The points, and more along the lines between them, so that no gap is as wide as half a pixel."""
    moves = np.zeros_like(points)
    moves[:-1] = points[1:] - points[:-1]
    moves[np.subtract(starts, 1)] = 0  # the pen is lifted here
    counts = (np.hypot(moves[:, 0], moves[:, 1]) * 2).astype(int) + 1
    nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    walked: Floats = np.repeat(moves / counts[:, None], counts, axis=0) * nth[:, None]
    return walked + np.repeat(points, counts, axis=0)


def _stamp(points: Floats, pen_radius: float) -> Floats:
    """Press a round pen down at each point."""
    side = FIT * FINE
    spots = (points * FINE + 1e-4).astype(int)
    pressed = np.zeros(side * side, bool)  # however long the ink, each spot is stamped once
    pressed[spots[:, 1] * side + spots[:, 0]] = True
    down, across = np.divmod(np.flatnonzero(pressed), side)
    pixels = (down // FINE + REACH) * _SHEET + across // FINE + REACH
    # Busy ink gets a finer pen. Otherwise a doodle clots into something like a digit written with a marker.
    pen_radius *= min(max((BUSY / len(pixels)) ** 2, 0.3), 1)
    ink = pen_radius + 0.5 - _DISTANCES[down % FINE, across % FINE]
    sheet = np.zeros(_SHEET * _SHEET, np.float32)
    np.maximum.at(sheet, (pixels[:, None] + _NEIGHBOURS).ravel(), ink.ravel())
    return centred(np.minimum(sheet, 1).reshape(_SHEET, _SHEET))


def centred(sheet: Floats) -> Floats:
    """Move a small picture by whole pixels so that its centre of mass is on pixel (14, 14) of a frame."""
    rows, columns = sheet.sum(axis=1), sheet.sum(axis=0)
    mass = rows.sum() or 1
    top = round(SIDE // 2 - float(rows @ np.arange(len(rows)) / mass) + 1e-3)
    left = round(SIDE // 2 - float(columns @ np.arange(len(columns)) / mass) + 1e-3)
    roomy = np.zeros((3 * SIDE, 3 * SIDE), np.float32)
    roomy[SIDE + top : SIDE + top + len(rows), SIDE + left : SIDE + left + len(columns)] = sheet
    return roomy[SIDE : 2 * SIDE, SIDE : 2 * SIDE].reshape(PIXELS)
