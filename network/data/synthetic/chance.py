"""`Generator.choice` would turn the choices into an array, which is slow and changes their type."""

from collections.abc import Sequence
from typing import TypeVar

from numpy.random import Generator

T = TypeVar("T")


def one_of(choices: Sequence[T], random: Generator) -> T:
    return choices[int(random.integers(len(choices)))]
