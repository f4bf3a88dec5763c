"""Ink and a model in, a reading out. The window and the commands both read through here."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice

import numpy as np

from network.arrays import Floats
from network.cutting import best_cut, is_doubtful
from network.data.records import NOT_A_DIGIT, Record
from network.ink.marks import Ink, Mark
from network.joining import candidates, reads_better
from network.model import Model

SYMBOLS = "0123456789?"
CLOSE = 0.3  # a runner-up with this share of the winner's output is worth naming


def class_name(output: int) -> str:
    return "not a digit" if output == NOT_A_DIGIT else str(output)


@dataclass(frozen=True, eq=False)
class Digit:
    mark: Mark
    outputs: Floats

    @cached_property
    def answer(self) -> int:
        return int(self.outputs.argmax())

    @property
    def confidence(self) -> float:
        return float(self.outputs.max())

    @property
    def rival(self) -> int | None:
        second = int(np.argsort(-self.outputs, kind="stable")[1])
        return second if self.outputs[second] > CLOSE * self.confidence else None

    def in_words(self, gives_shares: bool) -> str:
        if self.rival is not None:
            return f"{class_name(self.answer)}, or perhaps {class_name(self.rival)}"
        strength = f"{min(self.confidence, 0.99):.0%} sure" if gives_shares else f"output {self.confidence:.2f}"
        return f"not a digit, {strength}" if self.answer == NOT_A_DIGIT else strength


@dataclass(frozen=True)
class Reading:
    digits: tuple[Digit, ...] = ()

    @cached_property
    def text(self) -> str:
        """Such as "407". It has a ? for each mark that is not a digit, and a space between lines."""
        lines = groupby(self.digits, key=lambda digit: digit.mark.line)
        return " ".join("".join(SYMBOLS[digit.answer] for digit in line) for _, line in lines)

    @property
    def confidence(self) -> float | None:
        """In all of the digits at once."""
        return math.prod(digit.confidence for digit in self.digits) if self.digits else None

    def in_words(self, digit: Digit, gives_shares: bool) -> str:
        """How sure it is of one digit, saying which if there are several."""
        which = f"digit {self.digits.index(digit) + 1}: " if len(self.digits) > 1 else ""
        return which + digit.in_words(gives_shares)


def read_marks(model: Model, marks: Sequence[Mark]) -> list[Digit]:
    if not marks:
        return []
    frames = np.array([mark.frame for mark in marks])
    return [Digit(mark, outputs) for mark, outputs in zip(marks, model.network.predict(frames), strict=True)]


class Recognizer:
    """Reads with one model. It remembers the last ink's marks, since a moving pen changes only one of them."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._known: dict[Mark, Digit] = {}

    def read(self, ink: Ink) -> Reading:
        return self.read_many([ink.marks()])[0]

    def read_many(self, inks: Sequence[Sequence[Mark]]) -> list[Reading]:
        """The network takes many marks at a time much more quickly than one by one."""
        pairs = [candidates(marks) for marks in inks]
        needed = [mark for marks in (*inks, *pairs) for mark in marks if mark]
        fresh = read_marks(self.model, [mark for mark in needed if mark not in self._known])
        self._known.update((digit.mark, digit) for digit in fresh)
        self._known = {mark: self._known[mark] for mark in needed}
        return [Reading(tuple(self._cut(self._joined(*both)))) for both in zip(inks, pairs, strict=True)]

    def _joined(self, marks: Sequence[Mark], pairs: Sequence[Mark | None]) -> list[Digit]:
        digits = [self._known[mark] for mark in marks]
        for index in reversed([index for index, pair in enumerate(pairs) if pair]):
            pair, (first, second) = pairs[index], digits[index : index + 2]
            is_free = second.mark is marks[index + 1]
            if pair and is_free and reads_better(self._known[pair].outputs, first.outputs, second.outputs):
                digits[index : index + 2] = [self._known[pair]]
        return digits

    def _cut(self, digits: list[Digit]) -> list[Digit]:
        """Digits that touch in a picture are one mark, so doubtful marks are tried in slices."""
        if not any(digit.mark.slices for digit in digits):
            return digits
        found: list[Digit] = []
        for _, members in groupby(digits, key=lambda digit: digit.mark.line):
            line = list(members)
            among_digits = 3 * sum(not is_doubtful(digit.mark, digit.outputs) for digit in line) >= len(line)
            for digit in line:
                found += self._parts(digit, among_digits)
        return found

    def _parts(self, digit: Digit, among_digits: bool) -> list[Digit]:
        if digit.mark.slices is None or not is_doubtful(digit.mark, digit.outputs):
            return [digit]
        slices = digit.mark.slices()
        parts = read_marks(self.model, [each.mark for each in slices])
        cut = best_cut(digit.mark, digit.outputs, slices, [part.outputs for part in parts], among_digits)
        return [parts[index] for index in cut] or [digit]


def read(model: Model, ink: Ink) -> Reading:
    return Recognizer(model).read(ink)


def read_records(model: Model, records: Iterable[Record]) -> Iterator[tuple[str | None, Reading]]:
    """Each record's label and reading."""
    found = ((record.label, record.ink.marks()) for record in records)
    while batch := list(islice(found, 128)):
        labels, marks = zip(*batch, strict=True)
        yield from zip(labels, Recognizer(model).read_many(marks), strict=True)
