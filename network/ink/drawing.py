"""Ink as polylines: what the canvas, a stroke file and a style template all hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.ink.framing import frame_path
from network.ink.marks import SKETCH_POINTS, Box, Ink, Mark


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
class Drawing(Ink):
    strokes: tuple[Stroke, ...] = ()

    @staticmethod
    def of(polylines: Iterable[ArrayLike]) -> "Drawing":
        return Drawing(tuple(Stroke(points) for points in polylines))

    @property
    def box(self) -> Box:
        return Box.around([stroke.box for stroke in self.strokes] or [Box(0, 0, 0, 0)])

    @cached_property
    def frame(self) -> Floats:
        polylines = [stroke.points for stroke in self.strokes]
        return frame_path(np.concatenate(polylines), list(accumulate(map(len, polylines[:-1]), initial=0)))

    def ready_marks(self) -> None:
        return None

    def pieces(self) -> tuple[Stroke, ...]:
        return self.strokes

    def mark_of(self, pieces: tuple[Stroke, ...], line: int) -> Mark:
        return mark_of_strokes(pieces, line)

    def stored(self) -> dict[str, Any]:
        return {"strokes": [stroke.points.tolist() for stroke in self.strokes]}


@lru_cache(maxsize=1024)  # while the pen moves, every mark but one stays as it was
def mark_of_strokes(strokes: tuple[Stroke, ...], line: int = 0) -> Mark:
    drawing = Drawing(strokes)
    return Mark(drawing, drawing.box, line)
