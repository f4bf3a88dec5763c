"""Random choices, one at a time. Python's own generator makes a single number far more quickly than numpy's."""

import math
from collections.abc import Mapping
from random import Random
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Dice(Random):
    """A seeded `Random` with a few more ways to choose. `arrays` makes many numbers at once."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, least: float, most: float) -> float:
        return least * math.pow(most / least, self.random())

    def about_one(self, spread: float) -> float:
        return self.lognormvariate(0, spread)

    def weighted(self, shares: Mapping[T, float]) -> T:
        return self.choices(list(shares), list(shares.values()))[0]
