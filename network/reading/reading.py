"""What a model made of some ink: a guess for each mark, and the text that they spell."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from network.arrays import Floats
from network.data.dataset import NONE
from network.ink.marks import Mark
from network.models.model import Model

CLOSE = 0.3  # a runner-up with this share of the winner's output is worth naming


def symbol(label: str) -> str:
    return "?" if label == NONE else label


def spoken(label: str) -> str:
    return "not a digit" if label == NONE else label


@dataclass(frozen=True, eq=False)
class Guess:
    mark: Mark
    model: Model
    outputs: Floats

    @cached_property
    def winner(self) -> int:
        return int(self.outputs.argmax())

    @property
    def label(self) -> str:
        return self.model.labels[self.winner]

    @property
    def text(self) -> str:
        return symbol(self.label)

    @property
    def confidence(self) -> float:
        return float(self.outputs.max())

    @cached_property
    def clarity(self) -> float:
        """The highest output that is not "none"."""
        return float(self.outputs[[label != NONE for label in self.model.labels]].max())

    def in_words(self) -> str:
        second = int(np.argsort(-self.outputs, kind="stable")[1])
        if self.outputs[second] > CLOSE * self.confidence:
            return f"{spoken(self.label)}, or perhaps {spoken(self.model.labels[second])}"
        sure = f"{min(self.confidence, 0.99):.0%} sure" if self.model.gives_shares else f"output {self.confidence:.2f}"
        return f"not a digit, {sure}" if self.label == NONE else sure


@dataclass(frozen=True)
class Reading:
    guesses: tuple[Guess, ...] = ()

    @cached_property
    def rows(self) -> list[list[str]]:
        """For each line, its numbers."""
        lines = groupby(self.guesses, key=lambda guess: guess.mark.line)
        return [["".join(guess.text for guess in line)] for _, line in lines]

    @property
    def text(self) -> str:
        """Such as "407". It has a ? for each mark that is not a digit, and a space between lines."""
        return " ".join(number for line in self.rows for number in line)

    @property
    def confidence(self) -> float | None:
        """In all of the marks at once."""
        return math.prod(guess.confidence for guess in self.guesses) if self.guesses else None

    def in_words(self, guess: Guess) -> str:
        """How sure it is of one mark, saying which if there are several."""
        return f"digit {self.guesses.index(guess) + 1}: " * (len(self.guesses) > 1) + guess.in_words()
