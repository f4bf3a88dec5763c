"""The eraser cuts strokes, so that a drawing is always a list of polylines. A frame has its pixels painted over."""

import numpy as np

from network.arrays import Floats
from network.ink.drawing import Drawing, Stroke
from network.ink.marks import SIDE, Frame, to_bytes

Point = tuple[float, float]


def erase(drawing: Drawing, start: Point, end: Point, radius: float) -> Drawing:
    """What is left after a round eraser has moved from `start` to `end`."""
    left, top = np.minimum(start, end) - radius
    right, bottom = np.maximum(start, end) + radius
    kept: list[Stroke] = []
    for stroke in drawing.strokes:
        box = stroke.box
        if box.right < left or box.left > right or box.bottom < top or box.top > bottom:
            kept.append(stroke)
        else:
            kept += _cut(stroke, np.array(start, float), np.array(end, float), radius)
    return Drawing(tuple(kept))


def _cut(stroke: Stroke, start: Floats, end: Floats, radius: float) -> list[Stroke]:
    # A fast pen leaves its points far apart, and the eraser may pass between two of them.
    lengths = np.hypot(*np.diff(stroke.points, axis=0).T)
    along = np.append(0, lengths.cumsum())
    stops = np.union1d(along, np.arange(0, along[-1], radius / 8))
    points = np.column_stack([np.interp(stops, along, axis) for axis in stroke.points.T])

    survives = _distances(points, start, end) > radius
    if survives.all():
        return [stroke]

    needed = np.isin(stops, along)  # of the added points, only the new ends are kept
    edges = np.flatnonzero(np.diff(survives, prepend=False, append=False)).reshape(-1, 2)
    needed[edges[:, 0]] = needed[edges[:, 1] - 1] = True
    return [Stroke(points[first:last][needed[first:last]]) for first, last in edges]


def painted(frame: Floats, start: Point, end: Point, radius: float, is_ink: bool) -> Frame:
    """After a round brush of ink, or else of paper, has moved from `start` to `end`."""
    middles = np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T + 0.5
    covered = (radius + 0.5 - _distances(middles, np.array(start), np.array(end))).clip(0, 1)
    return Frame(to_bytes(np.maximum(frame, covered) if is_ink else np.minimum(frame, 1 - covered)))


def _distances(points: Floats, start: Floats, end: Floats) -> Floats:
    move = end - start
    nearest = start + ((points - start) @ move / (move @ move or 1)).clip(0, 1)[:, None] * move
    distances: Floats = np.hypot(*(points - nearest).T)
    return distances
