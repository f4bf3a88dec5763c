"""What a model made of some ink: its lines, their marks, and the text that they spell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from network.arrays import Floats
from network.data.dataset import NONE
from network.ink.marks import Box, Mark
from network.models.model import Model
from network.reading.cells import as_cell, cell_name
from network.reading.parts import Key, Part
from network.reading.sums import NoResult, work_out

CLOSE = 0.3  # a runner-up with this share of the winner's output is worth naming
DOUBTFUL = 0.8
NAMED = 6  # doubtful cells
RAISED = 0.62  # a mark that ends above this share of the digit before it
MAY_BE_A_POWER = "a raised digit may be a power, which Inkling does not read"


def symbol(label: str) -> str:
    return "?" if label == NONE else label


def percent(chance: float) -> str:
    """Never 100%, which no network has earned."""
    return f"{min(chance, 0.99):.0%}"


def spoken(label: str) -> str:
    return "not a digit" if label == NONE else label


@dataclass(frozen=True, eq=False)
class Found:
    """A mark, what it was read as, and the chance that this is right."""

    mark: Mark
    text: str
    confidence: float
    keys: frozenset[Key]  # the parts that it is made of
    doubt: str = field(default="", kw_only=True)  # about notation that cannot be read

    def is_raised_after(self, before: "Found", share: float = RAISED) -> bool:
        box = before.mark.upright
        return before.text.isdigit() and self.mark.upright.bottom < box.top + share * box.height

    @property
    def is_sign(self) -> bool:
        return True

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < DOUBTFUL

    @property
    def is_unread(self) -> bool:
        return self.text == "?"

    @property
    def rival(self) -> str | None:
        """The label that it would be, if it were not what it was read as."""
        return None

    def in_words(self) -> str:
        return f"{percent(self.confidence)} sure"


@dataclass(frozen=True, eq=False)
class Guess(Found):
    """A mark that the chosen model read."""

    model: Model
    outputs: Floats

    @property
    def is_sign(self) -> bool:
        return False

    @cached_property
    def winner(self) -> int:
        return int(self.outputs.argmax())

    @property
    def label(self) -> str:
        """What it was read as. The text ? stands for no digit, unless the model has a symbol of that name."""
        seen = self.model.labels[self.winner]
        if self.text == symbol(seen):
            return seen
        return NONE if self.text == "?" and "?" not in self.model.labels else self.text

    @property
    def is_unread(self) -> bool:
        return self.label == NONE

    @property
    def rival(self) -> str:
        labels = (self.model.labels[output] for output in map(int, np.argsort(-self.outputs, kind="stable")))
        return next(label for label in labels if label != self.label)

    def in_words(self) -> str:
        name = spoken(self.label)
        second = int(np.argsort(-self.outputs, kind="stable")[1])
        if self.text == symbol(self.model.labels[self.winner]) and self.outputs[second] > CLOSE * self.outputs.max():
            return f"{name}, or perhaps {spoken(self.model.labels[second])}"
        sure = super().in_words() if self.model.gives_shares else f"output {self.outputs.max():.2f}"
        return f"{name}, {sure}" if self.is_unread else sure


@dataclass(frozen=True)
class Row:
    """One line of writing."""

    found: tuple[Found, ...]
    numbers: list[str]
    confidence: float
    strays: tuple[Part, ...] = ()

    @staticmethod
    def of(rows: "Sequence[Row]") -> "Row":
        """Several, side by side."""
        found, strays = (tuple(each for row in rows for each in getattr(row, name)) for name in ("found", "strays"))
        numbers = [number for row in rows for number in row.numbers if number]
        return Row(found, numbers, math.prod(row.confidence for row in rows), strays)

    @property
    def is_a_sum(self) -> bool:
        return len(self.found) > 1 and self.found[-1].text == "="

    def work_out(self, above: "Row | None") -> str:
        if above and "=" not in "".join(above.numbers) and {above.found[-1].text, self.found[0].text} & {*"+-×÷/("}:
            raise NoResult("the sum may have begun on the line above")
        if doubted := [each for each in self.found if each.doubt]:
            raise NoResult(doubted[0].doubt)
        for before, found in pairwise(self.found):
            if found.text[0] in ".0123456789" and found.is_raised_after(before):
                raise NoResult("a raised point may mean times" if found.is_sign else MAY_BE_A_POWER)
        if (weakest := min(self.found, key=lambda each: each.confidence)).is_doubtful:
            raise NoResult(f"check the {weakest.text}, which may be misread")
        value = work_out(" ".join(self.numbers)[:-1].rpartition("=")[2])
        if self.confidence < DOUBTFUL**2:
            raise NoResult("the line as a whole may be misread")
        return value


class Sum(NamedTuple):
    line: Row
    result: str | None
    obstacle: str | None


@dataclass(frozen=True)
class CellReading:
    box: Box
    row: Row  # all of its lines as one
    is_typed: bool = False  # by the user

    @property
    def text(self) -> str:
        return " ".join(self.row.numbers)

    @property
    def is_doubtful(self) -> bool:
        """A cell with a ? always is, since what looks like a word may be a number."""
        return not self.is_typed and (self.row.confidence < DOUBTFUL or "?" in self.text)


@dataclass(frozen=True)
class Reading:
    lines: tuple[Row, ...] = ()
    left_out: tuple[Part, ...] = ()  # every piece is in a mark or in here
    trust: float = 1.0  # the chance that leaving out what is in no line was right
    cells: Sequence[list[list[CellReading]]] = ()  # of each table. Each of its rows is also one of the lines.
    turns: int = 0  # the quarters by which a picture was turned clockwise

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
        return next((each.doubt for each in self.found if each.doubt), "")

    @property
    def result(self) -> str | None:
        """The value of the last line that ends in =."""
        return self.sums[-1].result if self.sums else None

    @property
    def obstacle(self) -> str | None:
        """Why that line has no result."""
        return self.sums[-1].obstacle if self.sums else None

    @cached_property
    def sums(self) -> list[Sum]:
        lines, sums = [line for line in self.lines if line.found], []
        for line, above in zip(lines, [None, *lines], strict=False):
            try:
                sums += [Sum(line, line.work_out(above), None)] if line.is_a_sum else []
            except NoResult as problem:
                sums.append(Sum(line, None, str(problem)))
        return sums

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
