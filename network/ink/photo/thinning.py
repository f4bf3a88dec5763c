"""Pares ink down to the line along its middle, so that a marker and a pencil give the same sketch."""

import numpy as np
from scipy import ndimage

from network.arrays import Mask

_RING = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]], np.uint8)  # a bit for each neighbour, round from the east


def _can_go(neighbours: int, turn: int) -> bool:
    """Guo and Hall's test: the pixel is on one side's edge, ends no line, and holds nothing together."""
    x = [neighbours >> (place + turn) % 8 & 1 for place in range(9)]
    crossings = sum(not x[i] and (x[i + 1] or x[i + 2]) for i in (0, 2, 4, 6))
    arms = min(sum(x[i] or x[i + 1] for i in starts) for starts in ((0, 2, 4, 6), (1, 3, 5, 7)))
    return crossings == 1 and 2 <= arms <= 3 and not ((x[1] or x[2] or not x[7]) and x[0])


_CAN_GO = [np.array([_can_go(neighbours, turn) for neighbours in range(256)]) for turn in (0, 4)]


def thinned(ink: Mask) -> Mask:
    ink, before = ink.copy(), -1
    while (count := int(np.count_nonzero(ink))) != before:
        before = count
        for can_go in _CAN_GO:
            ink &= ~can_go[ndimage.correlate(ink.view(np.uint8), _RING, mode="constant")]
    return ink
