"""What every kind of data is read into: a `Sample`, or many framed ones in a `Dataset`."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from network.arrays import Bytes, Integers
from network.ink.marks import PIXELS, SIDE, Frame, Ink, to_bytes
from network.stopping import stop_if_asked

NONE = "none"  # the label of what is not a digit
ME = "me"  # the writer of a sample that names none
DIGIT_LABELS = [*"0123456789", NONE]
SIGNS = [*".,:-+×÷/=()"]
MAX_ROWS = 1_000_000  # in one file, of which as many are taken as fit
VALIDATION_SHARE = 0.1
MAX_VALIDATION = 5_000
MAX_LABELS = 100  # in one model
LONGEST_LABEL = 40  # characters


class Sample(NamedTuple):
    ink: Ink
    label: str | None = None
    writer: str | None = None
    source: str | None = None  # its file, where it is one of a folder's

    @property
    def whose(self) -> str:
        return self.writer or ME


@dataclass(frozen=True, eq=False)
class Dataset:
    """Frames in one array, a row each. A row's class is the place of its label in `labels`."""

    pixels: Bytes
    classes: Integers  # empty if the rows have no labels
    labels: list[str] = field(default_factory=DIGIT_LABELS.copy)
    doubt: str | None = None  # about the labels, to be told to whoever uses them
    total: int = 0  # the records in its file, if only some of them were taken

    @staticmethod
    def unlabelled(pixels: Bytes) -> "Dataset":
        return Dataset(pixels, np.zeros(0, np.uint8), [])

    @staticmethod
    def named(pixels: Bytes, names: Sequence[str] | NDArray[np.str_]) -> "Dataset":
        """With a label for each row."""
        labels, classes = np.unique(np.array(names, str), return_inverse=True)
        return Dataset(pixels, classes, labels.tolist())

    @staticmethod
    def of(samples: Iterable[Sample]) -> "Dataset":
        """From labelled samples that are one mark each."""
        pixels, names = bytearray(), []
        for sample in samples:
            stop_if_asked()
            pixels += to_bytes(sample.ink.frame).tobytes()
            names.append(str(sample.label))
        return Dataset.named(np.frombuffer(pixels, np.uint8).reshape(-1, PIXELS), names)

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

    @property
    def labels_in_use(self) -> list[str]:
        return in_order(self.labels[each] for each in np.unique(self.classes).tolist())

    def transposed(self) -> "Dataset":
        return replace(self, pixels=self.pixels.reshape(-1, SIDE, SIDE).transpose(0, 2, 1).reshape(-1, PIXELS))

    def spread(self, count: int) -> "Dataset":
        """At most so many rows, from all over."""
        rows = np.random.default_rng(0).permutation(len(self))[:count]
        return self.take(rows) if self.labels else Dataset.unlabelled(self.pixels[rows])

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

    def split_each_label(self, count: Callable[[int], int]) -> tuple["Dataset", "Dataset"]:
        """Of a label with n rows, `count(n)` go into the first. The shuffle is always the same."""
        order, is_first = np.random.default_rng(0).permutation(len(self)), np.zeros(len(self), bool)
        for each in np.unique(self.classes):
            places = np.flatnonzero(self.classes[order] == each)
            is_first[places[: count(len(places))]] = True
        return self.take(order[is_first]), self.take(order[~is_first])


Samples = Sequence[Sample] | Dataset


def is_a_number(label: str) -> bool:
    """Whether a reader of digits and signs could give it."""
    return label == NONE or (label != "" and not set(label) - {*"0123456789 ", *SIGNS})


def as_label(text: str) -> str:
    """Any text, on one line. macOS spells an é in a folder's name in two characters, and a keyboard in one."""
    label = " ".join(unicodedata.normalize("NFC", text).split())
    return NONE if label.lower() == NONE else label


def as_writer(text: str) -> str:
    """Make a name that fits on one short line."""
    return " ".join(unicodedata.normalize("NFC", text).split())[:LONGEST_LABEL].strip()


def in_order(labels: Iterable[str]) -> list[str]:
    """Numbers by their size, then words, and last what is none of them."""
    return sorted(
        set(labels), key=lambda label: (label == NONE, not label.isdecimal(), label.zfill(9 * label.isdecimal()))
    )
