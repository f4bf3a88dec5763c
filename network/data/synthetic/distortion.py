"""Bends frames a little, so that a network never sees the same sample twice and cannot learn it by heart."""

import numpy as np

from network.arrays import Bytes, Floats
from network.ink.marks import PIXELS, SIDE

# The spread of each change at strength 1.
TURN = 0.15  # radians
SLANT = 0.12
STRETCH = 0.08
SHIFT = 0.6  # pixels
WOBBLE = 0.95  # pixels
BOLDNESS = 0.15
ALIKE = 64
STEPS = 16  # places between two pixels. Whole numbers blend twice as fast.
_FULL = 255 * STEPS**2

_MARGIN = 2
_PADDED = SIDE + 2 * _MARGIN
_Y, _X = np.indices((SIDE, SIDE)).reshape(2, PIXELS) - SIDE // 2
_BUMPS = np.array([np.exp(-((_X - x) ** 2 + (_Y - y) ** 2) / 40) for x in range(-12, 13, 4) for y in range(-12, 13, 4)])
# Where each pixel takes its ink from is a blend of these fields: three affine ones and the elastic bumps.
_FIELDS = np.vstack([_X, _Y, np.ones(PIXELS), _BUMPS / np.linalg.norm(_BUMPS, axis=0)]).astype(np.float32)


def distort(pixels: Bytes, strength: float | Floats, random: np.random.Generator, alike: int = ALIKE) -> Floats:
    """Frames that are turned, slanted, stretched, shifted and wobbled, each with another pen.

    Working out a warp costs far more than applying it, so each serves `alike` frames in a row.
    """
    count, groups = len(pixels), -(-len(pixels) // alike)
    strengths = np.resize(np.broadcast_to(strength, count), (groups, alike))
    amounts = strengths.mean(axis=1) * random.uniform(0.2, 1.3, groups)  # some stay nearly as they were
    moved = _between_pixels(np.resize(pixels, (groups, alike, SIDE, SIDE)), *_warps(amounts, random))

    # Blending pixels blurs. Raising the contrast round a random grey sharpens, and thins or fattens the line.
    bolder = (BOLDNESS * amounts.repeat(alike) * random.standard_normal(groups * alike)).astype(np.float32)
    cut = (0.1 - bolder).clip(0, 0.5)
    moved -= cut * _FULL
    moved *= (1.1 + 2 * bolder).clip(1.1, 3) / (1 - cut) / _FULL
    return moved.clip(0, 1, out=moved).T[:count]


def _warps(amounts: Floats, random: np.random.Generator) -> Floats:
    """x and y: for each warp and pixel, where its ink comes from."""
    turn, slant, wider, taller, right, down = random.standard_normal((6, len(amounts))) * amounts
    blend = random.standard_normal((2, len(amounts), len(_FIELDS))) * (WOBBLE * amounts[:, None])
    middle = SIDE // 2 + _MARGIN
    blend[0, :, :3] = np.transpose([1 + 1.5 * STRETCH * wider, SLANT * slant - TURN * turn, middle + SHIFT * right])
    blend[1, :, :3] = np.transpose([TURN * turn, 1 + STRETCH * taller, middle + SHIFT * down])
    return (blend.astype(np.float32) @ _FIELDS).clip(0, _PADDED - 2)


def _between_pixels(groups: Bytes, x: Floats, y: Floats) -> Floats:
    """Bilinear interpolation: the ink at (x, y) is a blend of the four pixels round it. Each frame is a column."""
    count, alike = groups.shape[:2]
    padded = np.zeros((count, _PADDED, _PADDED, alike), np.uint16)  # so that a pixel of a whole group is one row
    padded[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = groups.transpose(0, 2, 3, 1)
    (column, right), (row, down) = (np.divmod((axis.T * STEPS + 0.5).astype(np.int32), STEPS) for axis in (x, y))
    corner, left, up = (np.arange(count) * _PADDED + row) * _PADDED + column, STEPS - right, STEPS - down
    blended = np.zeros((PIXELS, count, alike), np.uint16)
    for offset, share in ((0, left * up), (1, right * up), (_PADDED, left * down), (_PADDED + 1, right * down)):
        ink = padded.reshape(-1, alike).take(corner + offset, axis=0)
        ink *= share.astype(np.uint16)[..., None]
        blended += ink
    return blended.reshape(PIXELS, -1).astype(np.float32)
