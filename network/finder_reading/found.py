"""A mark that has been read, and a row of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from network.arrays import Floats
from network.data.dataset import NONE
from network.data.notation import SPACE, Text
from network.ink.marks import Mark
from network.models.model import Model
from network.reading.reading import CLOSE, DOUBTFUL, percent, spoken, symbol


@dataclass(frozen=True, eq=False)
class Found:
    """A mark, what it was read as, and the chance that this is right."""

    mark: Mark
    text: str
    confidence: float
    is_raised: bool = field(default=False, kw_only=True)  # as part of a power
    is_word: bool = field(default=False, kw_only=True)
    is_whole_page: bool = field(default=False, kw_only=True)  # with no search for marks, as a frame or a symbol is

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
    written: Text = field(default_factory=list)  # with its fractions, powers and roots as they stand
    parts: "tuple[Row, ...]" = ()  # one for each of `numbers`

    @staticmethod
    def of(rows: "Sequence[Row]", confidence: float | None = None) -> "Row":
        """Return several rows side by side as one. By default, it is right if they all are."""
        found = tuple(each for row in rows for each in row.found)
        numbers = [number for row in rows for number in row.numbers if number]
        written = [item for row in rows if row.written for item in (SPACE, *row.written)][1:]
        parts = tuple(part for row in rows if any(row.numbers) for part in row.parts or (row,))
        confidence = math.prod(row.confidence for row in rows) if confidence is None else confidence
        return Row(found, numbers, confidence, written, parts)
