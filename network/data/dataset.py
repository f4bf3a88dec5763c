"""All data is read into these two types: a `Sample` holds some ink, and a `Dataset` holds many frames."""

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
SIGNS = [*".,:-+×÷/=()%"]
NOTATION = [*"^√"]  # the signs for a power and a root
MAX_ROWS = 1_000_000  # in one file, of which as many are taken as fit
VALIDATION_SHARE = 0.1
MAX_VALIDATION = 5_000
MAX_LABELS = 100  # in one model
LONGEST_LABEL = 40  # characters


class Sample(NamedTuple):
    """A sample is some ink, with what it says and who wrote it if those are known."""

    ink: Ink
    label: str | None = None
    writer: str | None = None
    source: str | None = None  # the name of its file, if it came from a folder

    @property
    def whose(self) -> str:
        """Return the writer's name, which is "me" for the user's own samples."""
        return self.writer or ME


@dataclass(frozen=True, eq=False)
class Dataset:
    """A dataset holds frames in one array, one in each row. A row's class is the index of its label in `labels`."""

    pixels: Bytes
    classes: Integers  # empty if the rows have no labels
    labels: list[str] = field(default_factory=DIGIT_LABELS.copy)
    doubt: str | None = None  # a warning about the labels, for the user
    total: int = 0  # how many records its file has, if only some of them were taken

    @staticmethod
    def unlabelled(pixels: Bytes) -> "Dataset":
        return Dataset(pixels, np.zeros(0, np.uint8), [])

    @staticmethod
    def named(pixels: Bytes, names: Sequence[str] | NDArray[np.str_]) -> "Dataset":
        """Make a dataset from frames, and the label of each as text."""
        labels, classes = np.unique(np.array(names, str), return_inverse=True)
        return Dataset(pixels, classes, labels.tolist())

    @staticmethod
    def of(samples: Iterable[Sample]) -> "Dataset":
        """Make a dataset from labelled samples that are one mark each."""
        pixels = bytearray()
        names = []
        for sample in samples:
            stop_if_asked()
            pixels += to_bytes(sample.ink.to_frame()).tobytes()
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
        pixels = np.concatenate([self.pixels, other.pixels])
        return Dataset(pixels, np.append(self.classes, other.classes), self.labels)

    @property
    def truths(self) -> NDArray[np.str_]:
        """Return the true label of each row, as text."""
        return np.array(self.labels, str)[self.classes]

    @property
    def labels_in_use(self) -> list[str]:
        return in_order(self.labels[each] for each in np.unique(self.classes).tolist())

    def transposed(self) -> "Dataset":
        """Return a copy in which each frame's rows and columns are swapped."""
        return replace(self, pixels=self.pixels.reshape(-1, SIDE, SIDE).transpose(0, 2, 1).reshape(-1, PIXELS))

    def spread(self, count: int) -> "Dataset":
        """Return at most `count` rows, in a random order that is always the same."""
        rows = self._shuffled_rows()[:count]
        return self.take(rows) if self.labels else Dataset.unlabelled(self.pixels[rows])

    def _shuffled_rows(self) -> Integers:
        """Shuffle the row numbers. The seed is fixed, so that runs can be compared."""
        return np.random.default_rng(0).permutation(len(self))

    def take(self, rows: Integers | slice) -> "Dataset":
        """Return a dataset of only these rows."""
        return Dataset(self.pixels[rows], self.classes[rows], self.labels)

    def for_labels(self, labels: list[str]) -> "Dataset":
        """Keep the rows that have one of a model's labels, and number their classes like that model's outputs."""
        if labels == self.labels:
            return self
        new_class_of = np.array([labels.index(each) if each in labels else -1 for each in self.labels], int)
        classes = new_class_of[self.classes]
        is_kept = classes >= 0
        return Dataset(self.pixels[is_kept], classes[is_kept], labels)

    def hold_back(self, most_kept: int | None = None) -> tuple["Dataset", "Dataset"]:
        """Split the rows into a validation set, and a training set of at most `most_kept`."""
        order = self._shuffled_rows()
        held = min(MAX_VALIDATION, max(1, round(VALIDATION_SHARE * len(order))))
        return self.take(order[:held]), self.take(order[held:][:most_kept])

    def split_each_label(self, count: Callable[[int], int]) -> tuple["Dataset", "Dataset"]:
        """Make a stratified split: if a label has n rows, `count(n)` of them go into the first part."""
        order = self._shuffled_rows()
        is_first = np.zeros(len(self), bool)
        for each in np.unique(self.classes):
            rows = np.flatnonzero(self.classes[order] == each)
            is_first[rows[: count(len(rows))]] = True
        return self.take(order[is_first]), self.take(order[~is_first])


Samples = Sequence[Sample] | Dataset


def is_a_number(label: str) -> bool:
    """Tell whether a reader of digits and signs could give this label as its answer."""
    return label == NONE or (label != "" and set(label) <= {*"0123456789 ", *SIGNS, *NOTATION})


def as_label(text: str) -> str:
    """Turn any text into a label of one line.

    It is normalised to Unicode's NFC, since macOS stores the é in a folder's name as two characters.
    """
    label = " ".join(unicodedata.normalize("NFC", text).split())
    return NONE if label.lower() == NONE else label


def as_writer(text: str) -> str:
    """Make a name that fits on one short line."""
    return " ".join(unicodedata.normalize("NFC", text).split())[:LONGEST_LABEL].strip()


def in_order(labels: Iterable[str]) -> list[str]:
    """Sort labels, without repeats: first the numbers by their size, then the words, and last `none`."""

    def key(label: str) -> tuple[bool, bool, str]:
        is_word = not label.isdecimal()
        return label == NONE, is_word, label if is_word else label.zfill(9)

    return sorted(set(labels), key=key)
