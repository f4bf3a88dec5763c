"""A mark is one would-be digit. Every kind of ink can be cut into marks, and the network sees only those."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from network.arrays import Bytes, Floats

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


class Ink(Protocol):
    """A drawing, a picture or a ready-made frame."""

    def marks(self) -> "Sequence[Mark]":
        """In reading order."""


@dataclass(frozen=True, eq=False)
class Mark:
    frame: Floats  # 784 values, from 0 for paper to 1 for ink
    box: Box
    ink: Ink  # this mark alone, as it was before framing
    line: int = 0
    slices: "Callable[[], Sequence[Slice]] | None" = None  # for what may be several digits touching


class Slice(NamedTuple):
    """The part of a mark between two numbered seams. Seam 0 is its left edge, and -1 its right."""

    first: int
    last: int
    damage: float  # from 0 up: how cut through, broken or stunted it looks
    mark: Mark


@dataclass(frozen=True, eq=False)
class Frame:
    """A row of a table or an IDX file. It is framed already, so it is never split or moved."""

    pixels: Bytes

    def marks(self) -> list[Mark]:
        return [Mark(to_floats(self.pixels), Box(0, 0, SIDE, SIDE), self)] if self.pixels.any() else []


def to_floats(pixels: Bytes) -> Floats:
    return np.divide(pixels, 255, dtype=np.float32)


def to_bytes(frames: Floats) -> Bytes:
    return (frames * 255 + 0.5).astype(np.uint8)
