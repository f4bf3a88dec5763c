"""Turns a grey picture into the finder's page, by measuring how much darker each pixel is than the paper round it."""

import numpy as np

from network.arrays import Floats
from network.ink.photo.pixels import pooled, resized

WIDEST_PEN = 13  # pixels of the page. Anything wider is a shadow or a tint.
DARKEST_PAPER = 0.12  # in deeper shadow, the camera's noise would pass for ink
BLOCK = 8  # pixels
NEARBY = 5  # blocks, among which the strongest ink is looked for
PALEST_PEN = 0.3  # of the picture's strongest ink
FAINTEST_INK = 0.02
BARE_PAPER = 0.3  # the second channel where there is no ink. Beyond the picture's edge it is 0.


def darkness(grey: Floats) -> Floats:
    """Return each pixel's darkness from 0 to 1. A grey closing paints over the ink, which leaves the paper."""
    lightest = _running_maximum(_surrounded(grey, WIDEST_PEN - 1, grey.max()), WIDEST_PEN)  # ink may touch the edge
    paper = -_running_maximum(-lightest, WIDEST_PEN)
    # A shadow dims paper and ink by the same factor, so dividing takes it out.
    dark: Floats = (paper - grey) / np.maximum(paper, DARKEST_PAPER)
    return dark


def page_of_grey(grey: Floats, elsewhere: float = 0) -> Floats:
    """Return the page for a picture that runs from 0 for black to 1 for white.

    If it is only a part of a picture, `elsewhere` is the darkness of the strongest ink in the rest.
    """
    dark = darkness(grey)
    blocks = _surrounded(pooled(dark, BLOCK), NEARBY // 2, 0)
    least = PALEST_PEN * max(blocks.max(), elsewhere)  # or the grain of bare paper would be raised to full ink
    strongest = resized(np.maximum(_running_maximum(blocks, NEARBY), least), dark.shape)
    ink = np.minimum(dark / (strongest + FAINTEST_INK), 1)
    return np.stack([ink, BARE_PAPER + (1 - BARE_PAPER) * np.sqrt(dark)], axis=-1)


def _surrounded(values: Floats, margin: int, by: float) -> Floats:
    roomy = np.full(np.add(values.shape, 2 * margin), by, np.float32)
    roomy[margin:-margin, margin:-margin] = values
    return roomy


def _running_maximum(values: Floats, side: int) -> Floats:
    """Return the maximum of every square that fits. Doubling the square's side is many times quicker than scipy."""
    covered = 1
    while covered < side:
        step = min(covered, side - covered)
        values = np.maximum(values[step:], values[:-step])
        values = np.maximum(values[:, step:], values[:, :-step])
        covered += step
    return values
