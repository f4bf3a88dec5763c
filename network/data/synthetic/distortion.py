"""Bends frames a little, so that a network never sees the same sample twice and cannot learn it by heart."""

import numpy as np

from network.arrays import Floats
from network.ink.marks import PIXELS, SIDE

# The spread of each change at strength 1.
TURN = 0.15  # radians
SLANT = 0.12
STRETCH = 0.08
SHIFT = 0.6  # pixels
WOBBLE = 0.95  # pixels
BOLDNESS = 0.15

_MARGIN = 2
_PADDED = SIDE + 2 * _MARGIN
_Y, _X = np.indices((SIDE, SIDE)).reshape(2, PIXELS) - SIDE // 2
_BUMPS = np.array([np.exp(-((_X - x) ** 2 + (_Y - y) ** 2) / 40) for x in range(-12, 13, 4) for y in range(-12, 13, 4)])
# Where each pixel takes its ink from is a blend of these fields: three affine ones and the elastic bumps.
_FIELDS = np.vstack([_X, _Y, np.ones(PIXELS), _BUMPS / np.linalg.norm(_BUMPS, axis=0)]).astype(np.float32)


def distort(frames: Floats, strength: float | Floats, random: np.random.Generator) -> Floats:
    """Turn, slant, stretch, shift and wobble each frame, and vary its pen's width."""
    amounts = strength * random.uniform(0.2, 1.3, len(frames))  # some stay nearly as they were
    # Small groups keep the working arrays in the processor's cache.
    groups = [slice(first, first + 32) for first in range(0, len(frames), 32)]
    return np.concatenate([_distort(frames[group], amounts[group], random) for group in groups])


def _distort(frames: Floats, amount: Floats, random: np.random.Generator) -> Floats:
    count = len(frames)
    turn, slant, wider, taller, right, down, bolder = random.standard_normal((7, count)) * amount
    blend = random.standard_normal((2, count, len(_FIELDS))) * (WOBBLE * amount[:, None])
    middle = SIDE // 2 + _MARGIN
    blend[0, :, :3] = np.transpose([1 + 1.5 * STRETCH * wider, SLANT * slant - TURN * turn, middle + SHIFT * right])
    blend[1, :, :3] = np.transpose([TURN * turn, 1 + STRETCH * taller, middle + SHIFT * down])
    x, y = (blend.astype(np.float32) @ _FIELDS).clip(0, _PADDED - 2)

    moved = _between_pixels(frames, x, y)
    # Blending pixels blurs. Raising the contrast round a random grey sharpens, and thins or fattens the line.
    cut = np.clip(0.1 - BOLDNESS * bolder, 0, 0.5).astype(np.float32)[:, None]
    gain = (np.clip(1.1 + 2 * BOLDNESS * bolder, 1.1, 3) / (1 - cut[:, 0])).astype(np.float32)[:, None]
    sharpened: Floats = (moved - cut) * gain
    return sharpened.clip(0, 1, out=sharpened)


def _between_pixels(frames: Floats, x: Floats, y: Floats) -> Floats:
    """Bilinear interpolation: the ink at (x, y) is a blend of the four pixels round it."""
    padded = np.zeros((len(frames), _PADDED, _PADDED), np.float32)
    padded[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = frames.reshape(-1, SIDE, SIDE)
    column, row = np.floor(x), np.floor(y)
    index = (row * _PADDED + column).astype(np.intp) + np.arange(len(frames))[:, None] * _PADDED**2
    a, b, c, d = (padded.ravel()[offset:].take(index, mode="clip") for offset in (0, 1, _PADDED, _PADDED + 1))
    x -= column
    y -= row
    return _blend(_blend(a, b, x), _blend(c, d, x), y)


def _blend(start: Floats, end: Floats, share: Floats) -> Floats:
    """start + (end − start) · share, worked out within `end`."""
    end -= start
    end *= share
    end += start
    return end
