"""Holds drawn ink as lines through points, as the canvas, a stroke file and a style template all do."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.ink.framing import Paths, framed
from network.ink.marks import Box, Ink, Mark


class Stroke:
    """A stroke is the points from pen down to pen up. It never changes, so what is worked out about it can be kept."""

    def __init__(self, points: ArrayLike, whole: "Stroke | None" = None) -> None:
        self._whole = whole
        self.points: Floats = np.array(points, float).reshape(-1, 2)
        self.box = Box(*self.points.min(axis=0).tolist(), *self.points.max(axis=0).tolist())

    @property
    def whole(self) -> "Stroke":
        """Return the stroke that it was cut from, or else itself."""
        return self._whole or self


@dataclass(frozen=True)
class Drawing(Ink):
    """A drawing is some strokes, in the order in which they were drawn."""

    strokes: tuple[Stroke, ...] = ()

    @staticmethod
    def of(polylines: Iterable[ArrayLike]) -> "Drawing":
        return Drawing(tuple(Stroke(points) for points in polylines))

    @property
    def box(self) -> Box:
        return Box.around([stroke.box for stroke in self.strokes] or [Box(0, 0, 0, 0)])

    def to_frame(self) -> Floats:
        frame: Floats = framed(Paths.of([[stroke.points for stroke in self.strokes]]))[0]
        return frame

    def ready_marks(self) -> None:
        return None

    def as_one_mark(self) -> list[Mark]:
        return [Mark(self, self.box)] if self.box.size else []

    def stored(self) -> dict[str, Any]:
        return {"strokes": [stroke.points.tolist() for stroke in self.strokes]}


def mark_of_strokes(strokes: tuple[Stroke, ...]) -> Mark:
    drawing = Drawing(strokes)
    return Mark(drawing, drawing.box)
