"""The page that the finder looks at. Strokes and photos both become one, so that one network serves both.

A page has two channels. The first is the ink, from 0 for paper to 1 for the strongest ink nearby. In a picture, the
second says where the picture is and how dark its ink really is. In a drawing it is below 0 where a stroke ends, which
tells an = from a dash that was gone over twice.
"""

import numpy as np

from network.arrays import Floats, Integers, Mask, Points

DIGIT_HEIGHT = 26  # pixels: a page is scaled so that its digits are about this tall
FIRST_SIGHT = 31  # pixels: the height of a drawn line, with all that it holds, until the size of its digits is known
PEN_RADIUS = 0.65  # pixels. With a bolder pen, the bars of a narrow = would merge.
END = 0.4  # what each end of a stroke takes from the second channel
STEP = 0.6  # pixels between two spots of the pen


def walk(points: Points, is_lifted: Mask, step: float = STEP) -> tuple[Points, Integers]:
    """Return closely spaced spots along some strokes, and for each spot the number of the point that it follows."""
    moves = np.diff(points, append=points[-1:]) * ~is_lifted
    steps = (np.abs(moves) / step).astype(int) + 1
    sources = np.arange(len(points)).repeat(steps)
    nth = np.arange(len(sources)) - (steps.cumsum() - steps)[sources]
    return points[sources] + (moves / steps)[sources] * nth, sources


def stamp(spots: Points, shape: tuple[int, int], radius: float | Floats, strength: float | Floats = 1) -> Floats:
    """Press a round pen down at each spot, and return the ink. All the spots must lie on the page."""
    reach = int(np.max(radius, initial=0) + 0.99)
    width = shape[1] + 2 * reach
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1, 1)
    rows, columns = spots.imag.astype(int), spots.real.astype(int)
    dy = down.astype(np.float32) + (rows + 0.5 - spots.imag).astype(np.float32)
    dx = across.astype(np.float32) + (columns + 0.5 - spots.real).astype(np.float32)
    cover = np.minimum(np.float32(radius + 0.5) - np.sqrt(dx * dx + dy * dy), 1) * np.float32(strength)
    pixels = (rows + reach) * width + columns + reach + (down * width + across)
    ink = np.zeros((shape[0] + 2 * reach, width), np.float32)
    np.maximum.at(ink.ravel(), pixels.ravel(), cover.ravel())
    return ink[reach : reach + shape[0], reach : reach + shape[1]]


def page_of_ink(ink: Floats, ends: Points) -> Floats:
    """Return the page for ink that was drawn on the canvas, given the points where its strokes begin and end."""
    page = np.stack([ink, np.zeros_like(ink)], axis=-1)
    corners = (ends[:, None] + np.array([-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j]) / 2).ravel()
    rows = corners.imag.astype(int).clip(0, len(ink) - 1)
    np.add.at(page[..., 1], (rows, corners.real.astype(int).clip(0, ink.shape[1] - 1)), -END)
    return page.clip(-1, 1)


def ends_of(is_lifted: Mask) -> Integers:
    """Return the numbers of the first and the last point of each stroke. A click's one point is both."""
    lasts = np.flatnonzero(is_lifted)
    return np.concatenate([[0], lasts[:-1] + 1, lasts])
