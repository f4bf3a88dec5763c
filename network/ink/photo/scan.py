"""What was found in a picture: blots and tables, on a page that is flat and level but may lie on its side."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np

from network.arrays import Floats
from network.ink.marks import Box, Ink, Mark, Table
from network.ink.photo.blot import Blot
from network.ink.photo.cutout import Cutout
from network.ink.photo.geometry import box_round, corners_of, moved

_BACK_A_QUARTER = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Scan(Ink):
    loose: Sequence[Blot]
    tables: Sequence[Table] = field()
    to_file: Floats = field()
    trust: float = 1.0
    turns: int = 0
    is_picture = True

    def ready_marks(self) -> None:
        return None

    def pieces(self) -> list[Blot]:
        held = (cast(Blot, blot) for table in self.tables for row in table for cell in row for blot in cell.pieces)
        return [*self.loose, *held]

    def mark_of(self, pieces: tuple[Blot, ...]) -> Mark:
        box = Box.around(blot.box for blot in pieces)
        ink = np.zeros((int(box.height), int(box.width)), np.float32)
        for blot in pieces:
            top, left = int(blot.box.top - box.top), int(blot.box.left - box.left)
            ink[top : top + blot.ink.shape[0], left : left + blot.ink.shape[1]] += blot.ink
        return Mark(Cutout.of(ink.clip(0, 1)), box_round(moved(self.to_file, corners_of(box)).round(1)), box)

    def turned(self) -> "Scan":
        """By a quarter, clockwise."""
        tables = [
            [
                [cell._replace(pieces=tuple(_turned(cast(Blot, blot)) for blot in cell.pieces)) for cell in row]
                for row in zip(*table[::-1], strict=True)
            ]
            for table in self.tables
        ]
        return replace(
            self,
            loose=list(map(_turned, self.loose)),
            tables=tables,
            to_file=self.to_file @ _BACK_A_QUARTER,
            turns=(self.turns + 1) % 4,
        )


def _turned(blot: Blot) -> Blot:
    left, top, right, bottom = blot.box
    return Blot(Box(-bottom, left, -top, right), np.rot90(blot.ink, -1), blot.strength)
