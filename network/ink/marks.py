"""Defines ink, boxes, marks and frames. A mark is the ink of one digit or sign, and a model sees only its frame."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from network.arrays import Bytes, Floats, Mask, Points

SIDE = 28
PIXELS = SIDE * SIDE


class Box(NamedTuple):
    """A box is an upright rectangle in the ink's own coordinates, where y grows downwards."""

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
        """Return the smallest box that holds all of these."""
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


class Ink:
    """Ink is a drawing, a picture, or something that is one mark already. The methods here suit the last kind."""

    strokes: "tuple[Any, ...]" = ()  # of a drawing
    rgb: Bytes | None = None  # of a picture
    part: Box | None = None  # the only part of a picture to be read
    is_picture = False

    @property
    def box(self) -> Box:
        return Box(0, 0, SIDE, SIDE)

    def to_frame(self) -> Floats:
        """Downsample all of the ink to 28x28 values in one row, from 0 for paper to 1 for ink."""
        raise NotImplementedError

    def ready_marks(self) -> "list[Mark] | None":
        """Return the marks, or None if the finder has yet to find them."""
        return [Mark(self, self.box)] if self.to_frame().any() else []

    def as_one_mark(self) -> "list[Mark]":
        """Return all of the ink as one mark, or no mark if it is blank."""
        return self.ready_marks() or []

    def within(self, part: Box | None) -> "Ink":
        """Return the ink with only this part of it to be read."""
        return self

    def stood_up(self, turns: int) -> "Ink":
        """Return the ink turned clockwise by so many quarters. From then on, it is read that way up."""
        return self

    def stored(self) -> dict[str, Any]:
        """Return the ink as the fields of a sample's file."""
        raise NotImplementedError


class Mark(Ink):
    """A mark is ink that counts as one digit or sign, together with its place on the page."""

    def __init__(self, ink: Ink, box: Box, upright: Box | None = None) -> None:
        self.ink = ink
        self.strokes = ink.strokes
        self._box = box
        self._frame: Floats | None = None
        self.upright = upright or box  # its box once the page is flat and the right way up

    @property
    def box(self) -> Box:
        return self._box

    def to_frame(self) -> Floats:
        if self._frame is None:  # the reader and several views all ask for it
            self._frame = self.ink.to_frame()
        return self._frame

    def stored(self) -> dict[str, Any]:
        return self.ink.stored()


@dataclass(frozen=True, eq=False)
class Frame(Ink):
    """This is a row of a table or of an IDX file. It is framed already, so it is never split or moved."""

    pixels: Bytes

    def to_frame(self) -> Floats:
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
