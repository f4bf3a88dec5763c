"""Turns the text of a CSV file into numbers, whatever its separators. tables.py gives them their meaning."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers
from network.data.dataset import MAX_LABELS, MAX_ROWS
from network.errors import FileError
from network.files import AnyPath, text_lines

MAX_LINE = 50_000  # characters
MAX_TITLE_ROWS = 100
CHUNK_ROWS = 250
FIRST_WORD = 500  # the number that stands in for the first word among the labels
_NOTHING = ',;"\t \n\x1a'  # what an empty row can be made of
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\d+\.|\.\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)


class Chunk(NamedTuple):
    rows: list[int]  # as an editor or a spreadsheet counts them
    values: Floats | Integers


class TableText:
    def __init__(self, path: AnyPath) -> None:
        self._path = path
        lines = text_lines(path, MAX_LINE, MAX_ROWS)
        self._lines: Iterator[tuple[int, str]] = (each for each in lines if each[1].strip(_NOTHING))
        self.header: list[str] = []
        self.label_columns: Sequence[int] = ()  # where words may stand
        self.words: dict[str, int] = {}
        for row, line in islice(self._lines, MAX_TITLE_ROWS):
            self._separator = max(",;\t ", key=lambda separator: _score(_cells(line, separator)))
            cells = _cells(line, self._separator)
            if _is_data(cells):
                self.first_row, self.width, self._first_cells = row, len(cells), cells
                self._lines = chain([(row, line)], self._lines)
                return
            if sum(map(bool, cells)) >= 28:  # anything shorter is a title
                self.header = _cells(line.lstrip("# "), self._separator)
        raise FileError(path, "found no rows of numbers: expected a table, a picture, a stroke file or an IDX file")

    @property
    def starts_negative(self) -> bool:
        """As standardised pixels do. One negative value is more likely a slip."""
        return sum(cell.startswith("-") and cell.strip("-0.,e+") != "" for cell in self._first_cells) > self.width / 10

    def starts_with_a_word(self, column: int) -> bool:
        return not _NUMBER.fullmatch(self._first_cells[column])

    @property
    def gaps(self) -> list[int]:
        """List the columns that are empty in the first row."""
        return [column for column, cell in enumerate(self._first_cells) if not cell]

    def starts_empty(self, column: int) -> bool:
        return not any(self._first_cells[column : column + 1])

    def chunks(self, columns: list[int] | None = None, empty: int | None = None) -> Iterator[Chunk]:
        """The rows, with only these columns and in this order if any are given. Column `empty` must stay so."""
        if columns and max(columns) >= self.width:
            raise FileError(self._path, f"row {self.first_row} has {self.width} values, fewer than its header names")
        while chunk := list(islice(self._lines, CHUNK_ROWS)):
            rows = [row for row, _ in chunk]
            lines = [line.rstrip(",;\t \n") for _, line in chunk]
            values = self._parse(lines)
            if values is None:
                yield Chunk(rows, self._parse_with_care(rows, lines, columns or range(self.width), empty))
            else:
                yield Chunk(rows, values if columns is None else values.take(columns, axis=1))

    def _parse(self, lines: list[str]) -> Floats | Integers | None:
        if self._separator != ",":
            lines = [line.replace(",", ".") for line in lines]
        delimiter = None if self._separator == " " else self._separator
        values: Floats | Integers
        for kind in ("int32", "float32"):  # whole numbers parse several times as fast
            try:
                values = np.loadtxt(lines, kind, delimiter=delimiter, quotechar='"', comments=None, ndmin=2)
            except ValueError:
                continue
            return values if values.shape == (len(lines), self.width) and np.isfinite(values).all() else None
        return None

    def _parse_with_care(self, rows: list[int], lines: list[str], columns: Sequence[int], empty: int | None) -> Floats:
        """Slow, but it takes quoted decimal commas and columns of text, and can say exactly what is wrong."""
        table = []
        for row, line in zip(rows, lines, strict=True):
            cells = _cells(line, self._separator)
            if not max(columns) < len(cells) <= max(self.width, len(self.header)):
                raise FileError(
                    self._path, f"row {row} has {len(cells)} values, but row {self.first_row} has {self.width}"
                )
            if empty is not None and any(cells[empty : empty + 1]):
                raise FileError(self._path, f"row {row} has a label, but row {self.first_row} has none")
            for column in self.label_columns:
                if column < len(cells) and cells[column] and not _NUMBER.fullmatch(cells[column]):
                    cells[column] = str(self._number_for(cells[column], row))
            for column in columns:
                if not _NUMBER.fullmatch(cells[column]):
                    found = repr(cells[column][:20]) if cells[column] else "an empty cell"
                    raise FileError(self._path, f"row {row}, column {column + 1}: expected a number, not {found}")
            table.append([float(cells[column].replace(",", ".")) for column in columns])
        return np.array(table)

    def _number_for(self, word: str, row: int) -> int:
        if word not in self.words and len(self.words) == 2 * MAX_LABELS:
            raise FileError(self._path, f"row {row}: there are more labels than the limit of {MAX_LABELS}")
        return self.words.setdefault(word, FIRST_WORD + len(self.words))


def _cells(line: str, separator: str) -> list[str]:
    return [
        cell.strip() for cell in next(csv.reader([line.rstrip(",;\t \n")], delimiter=separator, skipinitialspace=True))
    ]


def _score(cells: list[str]) -> tuple[int, int]:
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in cells), len(cells)


def _is_data(cells: list[str]) -> bool:
    numbers = [float(cell.replace(",", ".")) for cell in cells if _NUMBER.fullmatch(cell)]
    inner = sorted(numbers)[1:-1]
    counts_columns = len(numbers) >= 28 and all(b - a == 1 for a, b in pairwise(inner))  # a header of 0, 1, 2, …
    return len(numbers) > max(1, len(cells) / 2) and not counts_columns
