"""Serves training samples: real ones and generated ones, distorted on the way."""

import numpy as np

from network.arrays import Floats, Integers
from network.data.dataset import NONE, Dataset
from network.data.synthetic.distortion import distort
from network.data.synthetic.styles import generate
from network.ink.marks import PIXELS, to_floats
from network.training.recipes import Recipe

NON_DIGIT_DISTORTION = 0.4
NON_DIGITS = 0.18  # generated for each real sample, when the network has an output for them
FRESH = 0.15  # the share of generated samples that are new; the others are reused, distorted anew
EASING = 0.3  # over this last share of a run, distortion falls to the same share of its strength
POOL_SIZE = 100_000


class Pool:
    """Generated samples. It fills as it is used, so the first batch need not wait for it."""

    def __init__(self, digits: bool, random: np.random.Generator) -> None:
        self._digits, self._random = digits, random
        self._kept = Dataset(np.empty((POOL_SIZE, PIXELS), np.uint8), np.empty(POOL_SIZE, np.uint8))
        self._made = 0
        self._served = 0

    def take(self, count: int) -> Dataset:
        self._served += count
        if self._made < FRESH * self._served:
            new = generate(max(16, round(FRESH * count)), self._digits, self._random)
            slots = np.arange(self._made, self._made + len(new)) % POOL_SIZE
            self._kept.pixels[slots], self._kept.classes[slots] = new.pixels, new.classes
            self._made += len(slots)
        # Favouring the latest evens out how often each is seen, since the early ones had the pool to themselves.
        ages = self._random.integers(min(self._made // 2, POOL_SIZE), size=count)
        rows = (self._made - 1 - ages) % POOL_SIZE
        return self._kept.take(rows)


class Feed:
    """One epoch is every real sample, and for each of them `styles` generated digits and some non-digits."""

    def __init__(self, real: Dataset, recipe: Recipe) -> None:
        outputs = recipe.layers[-1]
        self._real, self._distortion = real, recipe.distortion
        self._targets = (np.eye(outputs) * (1 - recipe.smoothing) + recipe.smoothing / outputs).astype(np.float32)
        self._random = np.random.default_rng([recipe.seed, 1])
        self._styles_start = len(real)
        self._non_digits_start = self._styles_start + round(recipe.styles * len(real))
        self.count = self._non_digits_start + round(NON_DIGITS * len(real)) * (NONE in real.labels)
        self._total = self._to_come = self.count * recipe.epochs
        self._styles, self._non_digits = Pool(True, self._random), Pool(False, self._random)

    def fetch(self, rows: Integers) -> tuple[Floats, Floats]:
        real = rows[rows < self._styles_start]
        batch = self._real.take(real)
        if len(real) < len(rows):
            non_digits = int(np.count_nonzero(rows >= self._non_digits_start))
            counts = {self._styles: len(rows) - len(real) - non_digits, self._non_digits: non_digits}
            batch = sum((pool.take(count) for pool, count in counts.items() if count), batch)
        frames = to_floats(batch.pixels)
        self._to_come -= len(rows)
        if self._distortion:
            eased = min(1, EASING + (1 - EASING) * self._to_come / self._total / EASING)  # to end on realistic samples
            # Non-digits are bent less, or too many of them would pass for a badly written digit.
            strengths = self._distortion * eased * np.where(batch.truths == NONE, NON_DIGIT_DISTORTION, 1)
            frames = distort(frames, strengths, self._random)
        return frames, self._targets[batch.classes]
