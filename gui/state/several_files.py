"""Joins files that were opened together, so that their records follow one another like the pages of one file."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from gui.state.page_format import SourceFile
from network.data.dataset import Sample, Samples


class OpenedFile(NamedTuple):
    name: str
    source: SourceFile
    samples: Samples


class SeveralFiles(Sequence[Sample]):
    def __init__(self, files: Sequence[OpenedFile]) -> None:
        self.files = files
        self._starts = [0, *accumulate(len(file.samples) for file in files)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, row: Any) -> Any:
        file, record = self.place_of(row)
        return file.samples[record]

    def place_of(self, row: int) -> tuple[OpenedFile, int]:
        """Return the file that a row is from, and its number there."""
        number = bisect_right(self._starts, row) - 1
        return self.files[number], row - self._starts[number]
