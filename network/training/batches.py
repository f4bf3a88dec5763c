"""Serves batches of training samples: real ones and generated ones, distorted on the way (data augmentation)."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers
from network.core.descent import Fetch, rows_at_once
from network.core.mlp import Network
from network.data.dataset import NONE, Dataset
from network.data.synthetic.distortion import ALIKE, distort
from network.data.synthetic.styles import generate
from network.ink.marks import PIXELS, to_floats
from network.training.prefetch import prefetched
from network.training.recipes import Recipe

EASING = 0.3  # over this last share of a run, distortion falls to the same share of its strength
WARPS = 16  # in each batch, at least
POOL_SIZE = 100_000
MADE_AT_ONCE = 256
WORTH_A_THREAD = 100  # samples in a batch. Fewer are made sooner than they could be handed over.


class Pool:
    """A pool holds generated samples. The share `fresh` of those that it serves are new, and the others are reused."""

    def __init__(self, make: Callable[[int], Dataset], fresh: float, random: np.random.Generator) -> None:
        self._make = make
        self._fresh = fresh
        self._random = random
        self._kept = Dataset(np.empty((POOL_SIZE, PIXELS), np.uint8), np.empty(POOL_SIZE, np.uint8))
        self._made = 0
        self._served = 0

    def take(self, rows: Integers) -> Dataset:
        """Return as many samples as there are `rows`."""
        self._served += len(rows)
        while self._made <= self._fresh * self._served:
            new = self._make(MADE_AT_ONCE)
            slots = (self._made + np.arange(MADE_AT_ONCE)) % POOL_SIZE
            self._kept.pixels[slots] = new.pixels
            self._kept.classes[slots] = new.classes
            self._made += MADE_AT_ONCE
        # Favouring the latest evens out how often each is seen, since the early ones had the pool to themselves.
        ages = self._random.integers(min(self._made // 2 + MADE_AT_ONCE // 2, POOL_SIZE), size=len(rows))
        return self._kept.take((self._made - 1 - ages) % POOL_SIZE)


class Source(NamedTuple):
    """A source gives one kind of sample."""

    take: Callable[[Integers], Dataset]
    share: float  # for each real sample
    distortion: float  # times the recipe's


class Batches:
    """This serves one run. An epoch has every real sample, perhaps several times, and some generated ones for each."""

    def __init__(self, real: Dataset, recipe: Recipe, is_of_symbols: bool = False) -> None:
        random = np.random.default_rng([recipe.seed, 1])
        outputs = len(real.labels)
        self._random = random
        self._recipe = recipe
        targets = np.eye(outputs) * (1 - recipe.smoothing) + recipe.smoothing / outputs  # label smoothing
        # A model with no output for other ink learns to favour none of its own on it. That target is the last row.
        self._targets = np.vstack([targets, np.full(outputs, 1 / outputs)]).astype(np.float32)
        other = real.labels.index(NONE) if NONE in real.labels else outputs

        def make_non_digits(count: int) -> Dataset:
            return Dataset(generate(count, False, random).pixels, np.full(count, other))

        styles = Pool(lambda count: generate(count, True, random), fresh=0.15, random=random)
        photos = Pool(lambda count: _photograph(count, real, random), fresh=0.05, random=random)
        non_digits = Pool(make_non_digits, fresh=0.08, random=random)
        wants_non_digits = NONE in real.labels or is_of_symbols
        self._sources = [
            Source(lambda rows: real.take(rows % len(real)), share=1, distortion=1),
            Source(styles.take, recipe.styles, distortion=1),
            Source(photos.take, recipe.photos, distortion=0.7),
            # Non-digits are distorted less, or too many of them would pass for a badly written digit.
            Source(non_digits.take, recipe.non_digits if wants_non_digits else 0, distortion=0.4),
        ]
        self._ends = np.cumsum([round(source.share * len(real) * recipe.repeats) for source in self._sources])
        self.count = int(self._ends[-1])  # of an epoch's samples
        self._total = self.count * recipe.epochs
        self._to_come = self._total

    def fetching_for(self, net: Network) -> AbstractContextManager[Fetch]:
        """Give `fetch`, from a second thread if that is quicker. A huge batch is asked for in parts, so it has none."""
        size = self._recipe.batch_size or self.count
        if self._recipe.distortion and WORTH_A_THREAD <= size <= rows_at_once(net):
            return prefetched(self.fetch, self.count, self._recipe)
        return nullcontext(self.fetch)

    def fetch(self, rows: Integers) -> tuple[Floats, Floats]:
        """Return the frames and the targets of the samples with these numbers in the epoch."""
        which = np.searchsorted(self._ends, rows, side="right")
        parts = [source.take(rows[which == number]) for number, source in enumerate(self._sources) if number in which]
        pixels = np.concatenate([part.pixels for part in parts])
        targets = self._targets[np.concatenate([part.classes for part in parts])]
        self._to_come -= len(rows)
        if not self._recipe.distortion:
            return to_floats(pixels), targets
        eased = min(1, EASING + (1 - EASING) * self._to_come / self._total / EASING)  # to end on realistic samples
        factors = np.array([source.distortion for source in self._sources])[np.sort(which)]
        alike = min(ALIKE, -(-len(rows) // WARPS))
        return distort(pixels, self._recipe.distortion * eased * factors, self._random, alike), targets


def _photograph(count: int, real: Dataset, random: np.random.Generator) -> Dataset:
    from network.data.synthetic.photographs import photograph  # few recipes need scipy

    return photograph(count, real, random)
