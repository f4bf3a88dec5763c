"""What every kind of data file is read into."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from network.arrays import Bytes, Integers
from network.ink.marks import Frame, Ink

NOT_A_DIGIT = 10  # the eleventh output
CLASS_LABELS = [*"0123456789", "none"]
MAX_ROWS = 300_000  # in one file


class Record(NamedTuple):
    ink: Ink
    label: str | None = None  # digits, or "none" for something that is not a digit
    writer: str | None = None


class Records(Protocol):
    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Record]: ...

    def __getitem__(self, row: int, /) -> Record: ...


@dataclass(frozen=True, eq=False)
class FrameTable:
    """Many frames in one array, a row each, with their classes if those are known."""

    pixels: Bytes
    labels: Bytes | None = None
    doubt: str | None = None  # about the labels, to be told to whoever uses them

    def __len__(self) -> int:
        return len(self.pixels)

    def __iter__(self) -> Iterator[Record]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, row: int, /) -> Record:
        return Record(Frame(self.pixels[row]), None if self.labels is None else CLASS_LABELS[self.labels[row]])


class Labelled(NamedTuple):
    """Frames with their classes: what training needs."""

    pixels: Bytes
    labels: Bytes

    def take(self, rows: Integers) -> "Labelled":
        return Labelled(self.pixels[rows], self.labels[rows])

    def learnable_by(self, outputs: int) -> "Labelled":
        """A network with ten outputs has no use for non-digits."""
        return self.take(np.flatnonzero(self.labels < outputs))

    @staticmethod
    def join(parts: list["Labelled"]) -> "Labelled":
        return Labelled(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def is_label(text: str) -> bool:
    return text == "none" or (text.isascii() and text.replace(" ", "").isdigit())
