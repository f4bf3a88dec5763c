"""Ink as polylines: what the canvas, a stroke file and a style template all hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.ink.framing import PEN_RADIUS, frame_path
from network.ink.marks import Box, Mark
from network.ink.splitting import SKETCH_POINTS, split


class Stroke:
    """The points from pen down to pen up. It never changes, so what is worked out about it can be kept."""

    def __init__(self, points: ArrayLike) -> None:
        self.points: Floats = np.array(points, float).reshape(-1, 2)
        self.box = Box(*self.points.min(axis=0).tolist(), *self.points.max(axis=0).tolist())

    @cached_property
    def sketch(self) -> Floats:
        along = np.append(0, np.hypot(*np.diff(self.points, axis=0).T).cumsum())
        even = np.linspace(0, along[-1], SKETCH_POINTS)
        return np.column_stack([np.interp(even, along, axis) for axis in self.points.T])


@dataclass(frozen=True)
class Drawing:
    strokes: tuple[Stroke, ...] = ()

    @staticmethod
    def of(polylines: Iterable[ArrayLike]) -> "Drawing":
        return Drawing(tuple(Stroke(points) for points in polylines))

    def marks(self) -> list[Mark]:
        return [_mark(strokes, number) for number, line in enumerate(split(self.strokes)) for strokes in line]

    def as_one_mark(self, line: int = 0) -> Mark:
        return _mark(self.strokes, line)


@lru_cache(maxsize=1024)  # while the pen moves, every mark but one stays as it was
def _mark(strokes: tuple[Stroke, ...], line: int) -> Mark:
    frame = frame_polylines([stroke.points for stroke in strokes])
    return Mark(frame, Box.around(stroke.box for stroke in strokes), Drawing(strokes), line)


def frame_polylines(polylines: Sequence[Floats], pen_radius: float = PEN_RADIUS) -> Floats:
    starts = list(accumulate((len(points) for points in polylines[:-1]), initial=0))
    return frame_path(np.concatenate(polylines), starts, pen_radius)
