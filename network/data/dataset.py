"""What every kind of data is read into: a `Sample`, or many framed ones in a `Dataset`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from network.arrays import Bytes, Integers
from network.ink.marks import PIXELS, Frame, Ink, to_bytes
from network.stopping import stop_if_asked

NONE = "none"  # the label of what is not a digit
DIGIT_LABELS = [*"0123456789", NONE]
SIGNS = [*".,:-+×÷/=()"]
MAX_ROWS = 300_000  # in one file
VALIDATION_SHARE = 0.1
MAX_VALIDATION = 5_000


class Sample(NamedTuple):
    ink: Ink
    label: str | None = None
    writer: str | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    """Frames in one array, a row each. A row's class is the place of its label in `labels`."""

    pixels: Bytes
    classes: Integers  # empty if the rows have no labels
    labels: list[str] = field(default_factory=DIGIT_LABELS.copy)
    doubt: str | None = None  # about the labels, to be told to whoever uses them

    @staticmethod
    def unlabelled(pixels: Bytes) -> "Dataset":
        return Dataset(pixels, np.zeros(0, np.uint8), [])

    @staticmethod
    def of(samples: Iterable[Sample]) -> "Dataset":
        """From labelled samples that are one mark each."""
        pixels, names = bytearray(), []
        for sample in samples:
            stop_if_asked()
            pixels += to_bytes(sample.ink.frame).tobytes()
            names.append(sample.label)
        labels, classes = np.unique(np.array(names, str), return_inverse=True)
        return Dataset(np.frombuffer(pixels, np.uint8).reshape(-1, PIXELS), classes, labels.tolist())

    def __len__(self) -> int:
        return len(self.pixels)

    def __getitem__(self, row: int) -> Sample:
        return Sample(Frame(self.pixels[row]), self.labels[self.classes[row]] if self.labels else None)

    def __iter__(self) -> Iterator[Sample]:
        return (self[row] for row in range(len(self)))

    def __add__(self, other: "Dataset") -> "Dataset":
        other = other.for_labels(self.labels)
        return Dataset(np.concatenate([self.pixels, other.pixels]), np.append(self.classes, other.classes), self.labels)

    @property
    def truths(self) -> NDArray[np.str_]:
        """Each row's label."""
        return np.array(self.labels, str)[self.classes]

    def take(self, rows: Integers | slice) -> "Dataset":
        return Dataset(self.pixels[rows], self.classes[rows], self.labels)

    def for_labels(self, labels: list[str]) -> "Dataset":
        """The rows that a model with these labels can learn from, with its outputs as their classes."""
        if labels == self.labels:
            return self
        classes = np.array([labels.index(each) if each in labels else -1 for each in self.labels], int)[self.classes]
        return Dataset(self.pixels[classes >= 0], classes[classes >= 0], labels)

    def hold_back(self, most_kept: int | None = None) -> tuple["Dataset", "Dataset"]:
        """Those held back, and the rest. The shuffle is always the same, so that runs can be compared."""
        order = np.random.default_rng(0).permutation(len(self))
        held = min(MAX_VALIDATION, max(1, round(VALIDATION_SHARE * len(order))))
        return self.take(order[:held]), self.take(order[held:][:most_kept])


Samples = Sequence[Sample] | Dataset


def is_label(text: str) -> bool:
    return text == NONE or (text != "" and not set(text) - {*"0123456789 ", *SIGNS})
