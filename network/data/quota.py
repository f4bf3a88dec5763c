"""Takes as many records as fit in memory, fairly from each label, out of data that has more."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from network.data.dataset import Dataset, Sample, Samples
from network.ink.drawing import Stroke

T = TypeVar("T")


class Size(NamedTuple):
    """What some records take up, or may."""

    records: int
    strokes: int = 0
    points: int = 0


FILE = Size(300_000, 150_000, 4_000_000)
FOLDER = Size(300_000, 600_000, 16_000_000)


class _Held(NamedTuple, Generic[T]):
    number: int
    record: T
    strokes: int
    points: int


class Quota(Generic[T]):
    """Holds the first records of each label. Once it is full, the labels with the most give way to the others."""

    def __init__(self, room: Size, per_label: int | None = None) -> None:
        self.per_label = per_label or room.records  # which falls as it fills
        self.total = 0  # the records that were offered
        self._free_records, self._free_strokes, self._free_points = room
        self._counts: Counter[Hashable] = Counter()
        self._rounds: list[list[_Held[T]]] = []  # every label's first record, every label's second, and so on

    def wants(self, label: Hashable) -> bool:
        return self._counts[label] < self.per_label

    def pass_over(self, count: int = 1) -> None:
        """Counts records that were not worth reading, since their labels have had their share."""
        self.total += count

    def offer(self, label: Hashable, record: T, strokes: tuple[Stroke, ...] = ()) -> None:
        self.total += 1
        if not self.wants(label):
            return
        if self._counts[label] == len(self._rounds):
            self._rounds.append([])
        held = _Held(self.total, record, len(strokes), sum(len(stroke.points) for stroke in strokes))
        self._rounds[self._counts[label]].append(held)
        self._counts[label] += 1
        self._free(held, -1)
        while min(self._free_records, self._free_strokes, self._free_points) < 0:
            self.per_label = len(self._rounds) - 1
            self._free(self._rounds[-1].pop(), 1)
            if not self._rounds[-1]:
                self._rounds.pop()

    def _free(self, held: _Held[T], sign: int) -> None:
        self._free_records += sign
        self._free_strokes += sign * held.strokes
        self._free_points += sign * held.points

    def records(self) -> list[T]:
        """In the order in which they were offered."""
        held = [each for one_round in self._rounds for each in one_round]
        return [each.record for each in sorted(held, key=lambda each: each.number)]


class Excerpt(list[Sample]):
    """Samples from a file that has `total` records, which may be more."""

    def __init__(self, samples: Iterable[Sample], total: int) -> None:
        super().__init__(samples)
        self.total = total


def fitted(data: Dataset, per_label: int | None = None) -> Dataset:
    """The rows that fit."""
    if len(data) <= min(FILE.records, per_label or FILE.records):
        return data
    quota = Quota[int](FILE, per_label)
    for row, label in enumerate(data.classes.tolist() or [None] * len(data)):
        quota.offer(label, row)
    rows = np.array(quota.records(), int)
    classes = data.classes[rows] if data.labels else data.classes
    return replace(data, pixels=data.pixels[rows], classes=classes, total=len(data))


def total_of(samples: Samples) -> int:
    """How many records their file has."""
    return max(len(samples), samples.total if isinstance(samples, Dataset | Excerpt) else 0)


def shortfall(taken: int, total: int) -> str:
    return f"took {taken:,} of {total:,} records, as many as fit, evenly from each label"
