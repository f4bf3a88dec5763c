"""Small things that are done to arrays of pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from network.arrays import Floats
from network.ink.marks import Box

TOUCHING = np.ones((3, 3))


def resized(values: Floats, shape: tuple[int, ...], how: Image.Resampling = Image.Resampling.BILINEAR) -> Floats:
    return np.asarray(Image.fromarray(values.astype(np.float32, copy=False)).resize((shape[1], shape[0]), how))


def pooled(values: Floats, factor: int) -> Floats:
    """Shrink, keeping each block's largest value, so that a hairline does not fade."""
    padded = np.pad(values, [(0, -side % factor) for side in values.shape])
    rows = np.maximum.reduce([padded[offset::factor] for offset in range(factor)])
    blocks: Floats = np.maximum.reduce([rows[:, offset::factor] for offset in range(factor)])
    return blocks


def cropped(ink: NDArray[Any]) -> tuple[NDArray[Any], Box]:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    top, bottom, left, right = int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1
    return ink[top:bottom, left:right], Box(left, top, right, bottom)
