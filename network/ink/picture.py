"""Ink as pixels: a photo, a scan or a screenshot."""

from dataclasses import dataclass
from functools import cached_property

from network.arrays import Bytes
from network.ink.marks import Box, Mark


@dataclass(frozen=True, eq=False)
class Picture:
    rgb: Bytes
    scale: float = 1.0  # the original's pixels to one of these. Boxes are in the original's.
    part: Box | None = None  # the only part to be read

    @property
    def box(self) -> Box:
        return Box(0, 0, self.rgb.shape[1] * self.scale, self.rgb.shape[0] * self.scale)

    def marks(self) -> list[Mark]:
        return self._marks

    @cached_property
    def _marks(self) -> list[Mark]:
        from network.ink.search import find_marks  # scipy takes half a second to import

        return find_marks(self)
