"""When data has more records than fit in memory, this module takes a fair share of each label."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from network.data.dataset import Dataset, Sample, Samples
from network.ink.drawing import Stroke

T = TypeVar("T")


class Size(NamedTuple):
    """This counts records, and the strokes and points in them."""

    records: int
    strokes: int = 0
    points: int = 0


FILE_LIMIT = Size(300_000, 150_000, 4_000_000)
FOLDER_LIMIT = Size(300_000, 600_000, 16_000_000)


class _Held(NamedTuple, Generic[T]):
    number: int
    record: T
    strokes: int
    points: int


class Quota(Generic[T]):
    """A quota keeps the first records of each label. When it is full, the labels with the most lose their last ones."""

    def __init__(self, limit: Size, per_label: int | None = None) -> None:
        self.per_label = per_label or limit.records  # This falls once the quota is full.
        self.total = 0  # how many records were offered or passed over
        self._free_records, self._free_strokes, self._free_points = limit
        self._counts: Counter[Hashable] = Counter()
        self._rounds: list[list[_Held[T]]] = []  # every label's first record, every label's second, and so on

    def wants(self, label: Hashable) -> bool:
        """Tell whether this label still has less than its share."""
        return self._counts[label] < self.per_label

    def pass_over(self, count: int = 1) -> None:
        """Count records that were not read, because their label already has its share."""
        self.total += count

    def offer(self, label: Hashable, record: T, strokes: tuple[Stroke, ...] = ()) -> None:
        """Keep a record if its label does not have its share yet, and drop others until all fit."""
        self.total += 1
        if not self.wants(label):
            return
        if self._counts[label] == len(self._rounds):
            self._rounds.append([])
        held = _Held(self.total, record, len(strokes), sum(len(stroke.points) for stroke in strokes))
        self._rounds[self._counts[label]].append(held)
        self._counts[label] += 1
        self._change_free_space(held, -1)
        while min(self._free_records, self._free_strokes, self._free_points) < 0:
            self.per_label = len(self._rounds) - 1
            self._change_free_space(self._rounds[-1].pop(), 1)
            if not self._rounds[-1]:
                self._rounds.pop()

    def _change_free_space(self, held: _Held[T], sign: int) -> None:
        self._free_records += sign
        self._free_strokes += sign * held.strokes
        self._free_points += sign * held.points

    def records(self) -> list[T]:
        """Return the records that were kept, in the order in which they were offered."""
        held = [each for one_round in self._rounds for each in one_round]
        return [each.record for each in sorted(held, key=lambda each: each.number)]


class Excerpt(list[Sample]):
    """An excerpt holds some or all of the samples of a file that has `total` records."""

    def __init__(self, samples: Iterable[Sample], total: int) -> None:
        super().__init__(samples)
        self.total = total


def within_limit(data: Dataset, per_label: int | None = None) -> Dataset:
    """Keep as many rows as one file may give, and at most `per_label` of each label."""
    if len(data) <= min(FILE_LIMIT.records, per_label or FILE_LIMIT.records):
        return data
    quota = Quota[int](FILE_LIMIT, per_label)
    labels = data.classes.tolist() or [None] * len(data)
    for row, label in enumerate(labels):
        quota.offer(label, row)
    rows = np.array(quota.records(), int)
    classes = data.classes[rows] if data.labels else data.classes
    return replace(data, pixels=data.pixels[rows], classes=classes, total=len(data))


def total_of(samples: Samples) -> int:
    """Return how many records the samples' file has, including those that were left out."""
    return max(len(samples), samples.total if isinstance(samples, Dataset | Excerpt) else 0)


def shortfall(taken: int, total: int) -> str:
    """Tell the user that only some of the records were taken."""
    return f"took {taken:,} of {total:,} records: as many as fit, shared evenly among the labels"
