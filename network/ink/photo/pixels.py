"""Resizes, shrinks and crops arrays of pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from network.arrays import Floats
from network.ink.marks import Box


def resized(values: Floats, shape: tuple[int, ...], how: Image.Resampling = Image.Resampling.BILINEAR) -> Floats:
    return np.asarray(Image.fromarray(values.astype(np.float32, copy=False)).resize((shape[1], shape[0]), how))


def pooled(values: Floats, factor: int) -> Floats:
    """Shrink by max pooling, which keeps each block's largest value, so that a hairline does not fade."""
    padded = np.pad(values, [(0, -side % factor) for side in values.shape])
    rows = np.maximum.reduce([padded[offset::factor] for offset in range(factor)])
    blocks: Floats = np.maximum.reduce([rows[:, offset::factor] for offset in range(factor)])
    return blocks


def cropped(ink: NDArray[Any]) -> tuple[NDArray[Any], Box]:
    """Return the part that has ink, and its box."""
    top, bottom = np.flatnonzero(ink.any(axis=1))[[0, -1]].tolist()
    left, right = np.flatnonzero(ink.any(axis=0))[[0, -1]].tolist()
    return ink[top : bottom + 1, left : right + 1], Box(left, top, right + 1, bottom + 1)
