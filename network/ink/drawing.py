"""Ink as polylines: what the canvas, a stroke file and a style template all hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats, Mask
from network.ink.framing import Paths, framed
from network.ink.marks import Box, Ink, Mark

SKETCH_DETAIL = 32  # points to each height of a stroke
MAX_SKETCH = 500
SCRAP = 0.15  # a cut can leave the tip of a neighbour behind


class Stroke:
    """The points from pen down to pen up. It never changes, so what is worked out about it can be kept."""

    def __init__(self, points: ArrayLike, whole: "Stroke | None" = None) -> None:
        self._whole = whole
        self.points: Floats = np.array(points, float).reshape(-1, 2)
        self.box = Box(*self.points.min(axis=0).tolist(), *self.points.max(axis=0).tolist())

    @property
    def whole(self) -> "Stroke":
        """Return the stroke that it was cut from, or else itself."""
        return self._whole or self

    @cached_property
    def sketch(self) -> Floats:
        return sketch_of(self.points)

    def portion(self, keeps: Callable[[Floats], Mask]) -> "list[Stroke]":
        points = self.sketch[:, :2]
        edges = np.flatnonzero(np.diff(keeps(points), prepend=False, append=False)).reshape(-1, 2)
        longest = np.diff(edges).max(initial=0)
        return [Stroke(points[first:last]) for first, last in edges if last - first > SCRAP * longest]


def sketch_of(polyline: Floats) -> Floats:
    x, y = polyline.T
    along = np.append(0, np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]).cumsum())
    height = max(y.max() - y.min(), (x.max() - x.min()) / 3) or 1
    count = min(int(SKETCH_DETAIL * along[-1] / height + 1.4321), MAX_SKETCH)  # no round number, which noise could tip
    even = (np.arange(count) + 0.5) * (along[-1] / count)
    return np.column_stack([np.interp(even, along, x), np.interp(even, along, y), np.full(count, along[-1] / count)])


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
        frame: Floats = framed(Paths.of([[stroke.points for stroke in self.strokes]]))[0]
        return frame

    def ready_marks(self) -> None:
        return None

    def as_one_mark(self) -> list[Mark]:
        return [Mark(self, self.box)] if self.box.size else []

    def pieces(self) -> tuple[Stroke, ...]:
        return self.strokes

    def mark_of(self, pieces: tuple[Stroke, ...]) -> Mark:
        return mark_of_strokes(pieces)

    def stored(self) -> dict[str, Any]:
        return {"strokes": [stroke.points.tolist() for stroke in self.strokes]}


def mark_of_strokes(strokes: tuple[Stroke, ...]) -> Mark:
    drawing = Drawing(strokes)
    return Mark(drawing, drawing.box)
