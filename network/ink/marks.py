"""Ink comes in pieces. A mark is the pieces of one would-be digit, and a model sees only its frame."""

import base64
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from network.arrays import Bytes, Floats, Mask, Points

SIDE = 28
PIXELS = SIDE * SIDE


class Box(NamedTuple):
    """In the ink's own coordinates, where y grows downwards."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def size(self) -> float:
        return max(self.right - self.left, self.bottom - self.top)

    @staticmethod
    def around(boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))


def middles_of(boxes: Floats) -> Points:
    """Return the middle of the box in each row, as x + iy."""
    middles: Points = (boxes[:, :2] + boxes[:, 2:]) / 2 @ np.array([1, 1j])
    return middles


def is_in_each(points: Points, boxes: Floats) -> Mask:
    """Return whether each point is in the box of each row, as [box, point]."""
    left, top, right, bottom = boxes.T[..., None]
    is_in: Mask = (left <= points.real) & (points.real <= right) & (top <= points.imag) & (points.imag <= bottom)
    return is_in


def overlaps(boxes: Floats, others: Floats, margin: float = 0) -> Floats:
    """Return the intersection over union of boxes and others, which broadcast, once each has been given a margin."""

    def area(starts: Floats, ends: Floats) -> Floats:
        areas: Floats = np.maximum(ends - starts + 2 * margin, 0).prod(axis=-1)
        return areas

    shared = area(np.maximum(boxes[..., :2], others[..., :2]), np.minimum(boxes[..., 2:], others[..., 2:]))
    return shared / (area(boxes[..., :2], boxes[..., 2:]) + area(others[..., :2], others[..., 2:]) - shared)


def box_of(points: Points) -> Box:
    """Return the box round some points, each of which is x + iy."""
    return Box(float(points.real.min()), float(points.imag.min()), float(points.real.max()), float(points.imag.max()))


class Piece(Hashable, Protocol):
    """A stroke, or a connected blot in a picture."""

    @property
    def box(self) -> Box: ...

    @property
    def sketch(self) -> Floats:
        """Points along the middle of the ink. A row is x, y and the length that the point stands for."""

    def portion(self, keeps: Callable[[Floats], Mask]) -> "Sequence[Piece]":
        """What is left of it when it is cut down to the (x, y) points that `keeps` says yes to."""


class Cell(NamedTuple):
    box: Box
    pieces: tuple[Piece, ...]
    has_lost_ink: bool = False


Table = list[list[Cell]]  # its rows


class Ink:
    """A drawing, a picture, or something that is one mark already. The defaults suit the last kind."""

    strokes: "tuple[Any, ...]" = ()  # of a drawing
    rgb: Bytes | None = None  # of a picture
    part: Box | None = None  # the only part of a picture to be read
    is_picture = False
    tables: Sequence[Table] = ()  # the largest first
    trust = 1.0  # the chance that no writing was lost in finding its pieces
    turns = 0  # the quarters by which it was turned clockwise

    @property
    def box(self) -> Box:
        return Box(0, 0, SIDE, SIDE)

    @cached_property
    def frame(self) -> Floats:
        """All of the ink in 784 values, from 0 for paper to 1 for ink."""
        raise NotImplementedError

    def ready_marks(self) -> "list[Mark] | None":
        """None if the marks have yet to be found among the pieces."""
        return [Mark(self, self.box)] if self.frame.any() else []

    def as_one_mark(self) -> "list[Mark]":
        """All of it, if there is any."""
        return self.ready_marks() or []

    def ways_up(self) -> "Sequence[Ink]":
        """Itself as it lies, and then turned by each further quarter if it could be lying wrong."""
        return (self,)

    def pieces(self) -> Sequence[Piece]:
        return ()

    def mark_of(self, pieces: tuple[Any, ...]) -> "Mark":
        raise NotImplementedError

    def within(self, part: Box | None) -> "Ink":
        return self

    def stood_up(self, turns: int) -> "Ink":
        """Turned clockwise by so many quarters, and from then on read that way up."""
        return self

    def stored(self) -> dict[str, Any]:
        """As the fields of a sample's file."""
        raise NotImplementedError


class Mark(Ink):
    """Ink that counts as one sign, and where it stands on its page."""

    def __init__(self, ink: Ink, box: Box, upright: Box | None = None) -> None:
        self.ink, self.strokes, self._box = ink, ink.strokes, box
        self.upright = upright or box  # its box once the page is flat and the right way up

    @property
    def box(self) -> Box:
        return self._box

    @cached_property
    def frame(self) -> Floats:
        return self.ink.frame

    def stored(self) -> dict[str, Any]:
        return self.ink.stored()


@dataclass(frozen=True, eq=False)
class Frame(Ink):
    """A row of a table or an IDX file. It is framed already, so it is never split or moved."""

    pixels: Bytes

    @cached_property
    def frame(self) -> Floats:
        return to_floats(self.pixels)

    def stored(self) -> dict[str, Any]:
        return stored_pixels(self.pixels.reshape(SIDE, SIDE), framed=True)


def stored_pixels(pixels: Bytes, framed: bool) -> dict[str, Any]:
    packed = base64.b64encode(pixels.tobytes()).decode()
    return {"picture": {"width": pixels.shape[1], "pixels": packed, "framed": framed}}


def to_floats(pixels: Bytes) -> Floats:
    return np.divide(pixels, 255, dtype=np.float32)


def to_bytes(frames: Floats) -> Bytes:
    return (frames * 255 + 0.5).astype(np.uint8)
