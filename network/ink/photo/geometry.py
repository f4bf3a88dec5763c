"""Turning and perspective. Each is a 3x3 matrix, so any chain of them is one matrix, and can be undone."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from network.arrays import Floats
from network.ink.marks import Box


def moved(matrix: Floats, points: ArrayLike) -> Floats:
    x, y, depth = matrix @ np.vstack([np.transpose(points), np.ones(np.shape(points)[0])])
    return np.column_stack([x / depth, y / depth])


def corners_of(box: Box) -> Floats:
    """Clockwise from the top left, as all corners are."""
    return np.array([box[:2], (box.right, box.top), box[2:], (box.left, box.bottom)], float)


def box_round(points: Floats) -> Box:
    return Box(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def shift(right: float, down: float) -> Floats:
    return np.array([[1, 0, right], [0, 1, down], [0, 0, 1]], float)


def zoom(factor: float) -> Floats:
    return np.diag([factor, factor, 1.0])


def rotation(angle: float) -> Floats:
    """What levels a line that falls to the right by this many radians."""
    return np.array([[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]])


def squared_up(corners: Floats) -> tuple[Floats, Box]:
    """The perspective that makes these corners a rectangle of about their size, and that rectangle."""
    top, right, bottom, left = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T)
    box = Box(0, 0, (top + bottom) / 2, (left + right) / 2)
    equations = [
        row
        for (x, y), (u, v) in zip(corners, corners_of(box), strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    return np.append(np.linalg.lstsq(np.array(equations), corners_of(box).ravel())[0], 1).reshape(3, 3), box


def skew_of(corners: Floats) -> float:
    """The most that any side is off level or upright, in radians."""
    across, down = (np.roll(corners, -1, axis=0) - corners).T
    return float(np.abs(np.angle((across + 1j * down) / 1j ** np.arange(4))).max())


def warped(pixels: NDArray[Any], matrix: Floats, size: tuple[int, int]) -> NDArray[Any]:
    back = np.linalg.inv(matrix)
    coefficients = (back / back[2, 2]).ravel()[:8].tolist()
    how = Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR
    return np.asarray(Image.fromarray(pixels).transform(size, *how))
