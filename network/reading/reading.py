"""What a model made of some ink: its lines, their marks, and the text that they spell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from network.ink.drawing import Stroke
from network.ink.marks import Box
from network.reading.cells import Cell, as_cell, cell_name, cells_of
from network.reading.found import DOUBTFUL, Found, Guess, Row
from network.reading.results import Sum, sums_in
from network.reading.spreadsheets import Sheet

TOO_SMALL = "some writing is too small to read: crop the picture to it, or take a closer one"


@dataclass(frozen=True)
class CellReading:
    box: Box
    row: Row  # all of its lines as one
    writing: Box | None = None  # round all that may be writing. In merged cells, it may reach beyond `box`.
    is_typed: bool = False  # by the user
    problem: str = ""  # what the rest of its table has against it

    @property
    def text(self) -> str:
        return " ".join(self.row.numbers)

    @property
    def has_digits(self) -> bool:
        return any(map(str.isdigit, self.text))

    @property
    def is_doubtful(self) -> bool:
        """A word that the finder is sure of is not, but any other mark that could not be read is."""
        is_unread = any(each.is_unread and not each.is_word for each in self.row.found)
        return not self.is_typed and (is_unread or bool(self.problem) or self.row.confidence < DOUBTFUL)


@dataclass(frozen=True)
class Reading:
    lines: tuple[Row, ...] = ()
    trust: float = 1.0  # the chance that leaving out what is in no line was right
    cells: Sequence[list[list[CellReading]]] = ()  # of each table. Each of its rows is also one of the lines.
    turns: int = 0  # the quarters by which a picture was turned clockwise
    left_out: tuple[Stroke, ...] = ()  # of a drawing, every stroke is in a mark or in here
    is_too_small: bool = False  # some of a picture's writing

    @cached_property
    def found(self) -> tuple[Found, ...]:
        return tuple(each for line in self.lines for each in line.found)

    @property
    def guesses(self) -> list[Guess]:
        return [each for each in self.found if isinstance(each, Guess)]

    @property
    def signs(self) -> list[Found]:
        return [each for each in self.found if each.is_sign]

    @property
    def rows(self) -> list[list[str]]:
        """For each line, its numbers."""
        return [line.numbers for line in self.lines if any(line.numbers)]

    @property
    def tables(self) -> list[list[list[str]]]:
        """Each ruled table, the largest first, as rows of its cells' texts."""
        return [[[cell.text for cell in row] for row in table] for table in self.cells]

    @property
    def doubtful_cells(self) -> dict[str, CellReading]:
        """Of the largest table, by their names in a spreadsheet."""
        return {
            cell_name(row, column): cell
            for table in self.cells[:1]
            for row, cells in enumerate(table)
            for column, cell in enumerate(cells)
            if cell.is_doubtful
        }

    @property
    def spreadsheet(self) -> list[list[str]]:
        """The largest table, or else the rows, with no cell that would run as a formula."""
        return [list(map(as_cell, row)) for row in (self.tables or [self.rows])[0]]

    def sheets(self, name: str, decimal_sign: str = ".", rows: list[list[str]] | None = None) -> list[Sheet]:
        """Return a sheet for each table, or else one of the rows. `rows` may give those other texts."""
        if self.cells:
            names = [name, *(f"{name} table {number}" for number in range(2, len(self.cells) + 1))]
            return [
                Sheet(own, _with_doubts(cells_of(texts, decimal_sign), table))
                for own, texts, table in zip(names, self.tables, self.cells, strict=True)
            ]
        lines = [line.parts or [line] for line in self.lines if any(line.numbers)]
        read = [[CellReading(part.box, part) for part in parts] for parts in lines]
        return [Sheet(name, _with_doubts(cells_of(rows or self.rows, decimal_sign), read))] if read else []

    @cached_property
    def text(self) -> str:
        """Such as "3.5+12". It has a ? for any other mark, and a space between numbers and between lines."""
        return " ".join(number for row in self.rows for number in row)

    @property
    def confidence(self) -> float | None:
        """The chance that the whole text is right."""
        return self.trust * math.prod(line.confidence for line in self.lines) if self.found else None

    @property
    def doubt(self) -> str:
        return TOO_SMALL if self.is_too_small else ""

    @cached_property
    def sums(self) -> list[Sum]:
        """Return every line that has an =, with its result or its check."""
        if any(each.model.is_of_symbols for each in self.guesses[:1]):
            return []
        return sums_in([line for line in self.lines if line.found and any(line.numbers)])

    def _last_sum(self, is_stated: bool) -> Sum | None:
        return next((each for each in reversed(self.sums) if each.is_stated == is_stated), None)

    @property
    def result(self) -> str | None:
        """Return the value of the last line that ends in =."""
        return last.result if (last := self._last_sum(is_stated=False)) else None

    @property
    def obstacle(self) -> str | None:
        """Return why that line has no result."""
        return last.obstacle if (last := self._last_sum(is_stated=False)) else None

    @property
    def check(self) -> bool | None:
        """Return whether the last line that states its result, such as 2+2=5, is true. A doubtful one gives None."""
        return last.check if (last := self._last_sum(is_stated=True)) else None


def _with_doubts(cells: list[list[Cell]], read: list[list[CellReading]]) -> list[list[Cell]]:
    def marked(cell: Cell, own: CellReading) -> Cell:
        return cell._replace(is_doubtful=own.is_doubtful or (cell.is_ambiguous and not own.is_typed))

    return [list(map(marked, *rows)) for rows in zip(cells, read, strict=True)]
