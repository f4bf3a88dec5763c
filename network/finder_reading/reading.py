"""What a model made of some ink: its lines, their marks, and the text that they spell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from network.finder_reading.found import Found, Guess, Row
from network.finder_reading.results import Sum, sums_in
from network.ink.drawing import Stroke
from network.ink.marks import Box
from network.reading.cells import as_cell, cell_name
from network.reading.reading import DOUBTFUL, NAMED, percent

TOO_SMALL = "some writing is too small to read: crop the picture to it, or take a closer one"


@dataclass(frozen=True)
class CellReading:
    box: Box
    row: Row  # all of its lines as one
    is_typed: bool = False  # by the user
    is_among_words: bool = False  # there, a 50 may be SO

    @property
    def text(self) -> str:
        return " ".join(self.row.numbers)

    @property
    def is_doubtful(self) -> bool:
        """A word that the finder is sure of is not, but any other mark that could not be read is."""
        is_unread = any(each.is_unread and not each.is_word for each in self.row.found)
        return not self.is_typed and (is_unread or self.is_among_words or self.row.confidence < DOUBTFUL)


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

    def in_words(self) -> str:
        """How sure it is, and of which mark least."""
        if self.cells:
            names, (table, *others) = list(self.doubtful_cells), self.cells
            advice = ", ".join(names[:NAMED]) + f" and {len(names) - NAMED} more" * (len(names) > NAMED)
            words = f"a table of {len(table)} by {len(table[0])} cells" + f", and {len(others)} smaller" * bool(others)
            return words + f"; check {advice}" * bool(names)
        if self.obstacle:
            return f"no result: {self.obstacle}"
        if self.doubt:
            return self.doubt
        weakest, sure = min(self.found, key=lambda each: each.confidence), self.confidence or 0
        if len(self.found) == 1 and sure > DOUBTFUL * weakest.confidence:
            return replace(weakest, confidence=sure).in_words()
        words = (
            f"{percent(sure)} sure"
            if all(each.model.gives_shares for each in self.guesses[:1])
            else f"{len(self.found)} marks"
        )
        return f"{words}; check the {weakest.text}" if weakest.is_doubtful else words
