"""Serves training samples: real ones and generated ones, distorted on the way."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers
from network.data.dataset import NONE, Dataset
from network.data.synthetic.distortion import ALIKE, distort
from network.data.synthetic.styles import generate
from network.ink.marks import PIXELS, to_floats
from network.training.recipes import Recipe

EASING = 0.3  # over this last share of a run, distortion falls to the same share of its strength
WARPS = 16  # in each batch, at least
POOL_SIZE = 100_000
MADE_AT_ONCE = 256


class Pool:
    """Generated samples. The share `fresh` of those served are new, and the others are reused, distorted anew."""

    def __init__(self, make: Callable[[int], Dataset], fresh: float, random: np.random.Generator) -> None:
        self._make, self._fresh, self._random = make, fresh, random
        self._kept = Dataset(np.empty((POOL_SIZE, PIXELS), np.uint8), np.empty(POOL_SIZE, np.uint8))
        self._made = self._served = 0

    def take(self, rows: Integers) -> Dataset:
        self._served += len(rows)
        while self._made <= self._fresh * self._served:
            new, slots = self._make(MADE_AT_ONCE), (self._made + np.arange(MADE_AT_ONCE)) % POOL_SIZE
            self._kept.pixels[slots], self._kept.classes[slots] = new.pixels, new.classes
            self._made += MADE_AT_ONCE
        # Favouring the latest evens out how often each is seen, since the early ones had the pool to themselves.
        ages = self._random.integers(min(self._made // 2 + MADE_AT_ONCE // 2, POOL_SIZE), size=len(rows))
        return self._kept.take((self._made - 1 - ages) % POOL_SIZE)


class Source(NamedTuple):
    take: Callable[[Integers], Dataset]
    share: float  # for each real sample
    bent: float  # times the recipe's distortion


class Feed:
    """One epoch is every real sample, perhaps several times, and for each of them some generated ones."""

    def __init__(self, real: Dataset, recipe: Recipe, is_of_symbols: bool = False) -> None:
        random, outputs = np.random.default_rng([recipe.seed, 1]), len(real.labels)
        self._random, self._distortion = random, recipe.distortion
        targets = np.eye(outputs) * (1 - recipe.smoothing) + recipe.smoothing / outputs
        # A model with no output for other ink learns to favour none of its own on it. That target is the last row.
        self._targets = np.vstack([targets, np.full(outputs, 1 / outputs)]).astype(np.float32)
        other = real.labels.index(NONE) if NONE in real.labels else outputs

        def non_digits(count: int) -> Dataset:
            return Dataset(generate(count, False, random).pixels, np.full(count, other))

        self._sources = [
            Source(lambda rows: real.take(rows % len(real)), 1, 1),
            Source(Pool(lambda count: generate(count, True, random), 0.15, random).take, recipe.styles, 1),
            Source(Pool(lambda count: _photograph(count, real, random), 0.05, random).take, recipe.photos, 0.7),
            # Non-digits are bent less, or too many of them would pass for a badly written digit.
            Source(Pool(non_digits, 0.08, random).take, recipe.non_digits * (other < outputs or is_of_symbols), 0.4),
        ]
        self._ends = np.cumsum([round(source.share * len(real) * recipe.repeats) for source in self._sources])
        self.count = int(self._ends[-1])
        self._total = self._to_come = self.count * recipe.epochs

    def fetch(self, rows: Integers) -> tuple[Floats, Floats]:
        which = np.searchsorted(self._ends, rows, side="right")
        parts = [source.take(rows[which == number]) for number, source in enumerate(self._sources) if number in which]
        pixels = np.concatenate([part.pixels for part in parts])
        self._to_come -= len(rows)
        if not self._distortion:
            frames = to_floats(pixels)
        else:
            eased = min(1, EASING + (1 - EASING) * self._to_come / self._total / EASING)  # to end on realistic samples
            bent = np.array([source.bent for source in self._sources])[np.sort(which)]
            frames = distort(pixels, self._distortion * eased * bent, self._random, min(ALIKE, -(-len(rows) // WARPS)))
        return frames, self._targets[np.concatenate([part.classes for part in parts])]


def _photograph(count: int, real: Dataset, random: np.random.Generator) -> Dataset:
    from network.data.synthetic.photographs import photograph  # few recipes need scipy

    return photograph(count, real, random)
