"""The ordinary samples that teaching must not spoil, as a model's last hidden layer sees them."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from network.arrays import Bytes, Floats, Integers, Mask, rows_of, stacked
from network.core.checks import count_parameters
from network.core.descent import rows_at_once
from network.data.dataset import Dataset
from network.data.mnist import mnist
from network.data.synthetic.distortion import distort
from network.data.synthetic.styles import generate
from network.errors import SettingError
from network.models.model import Model
from network.stopping import stop_if_asked
from network.training.growing import with_room_to_grow

DRAWN, NON_DIGITS = 5_000, 800
FEWEST_SCANNED, MOST_SCANNED = 5_000, 15_000
WORK = 4 * 10**9  # scanned digits times parameters: a small network is more easily harmed, and has time to read more
DISTORTION = 0.7  # a model knows its training samples too well for them to show harm, unless they are bent
BENT_AT_ONCE = 256  # so few stay in the processor's cache


class Seen(NamedTuple):
    """This is what a network makes of some frames, a row each."""

    features: Floats  # what the last hidden layer reads, standardised, and then a 1 for the bias
    logits: Floats
    classes: Integers

    def followed_by(self, other: "Seen", rows: Mask) -> "Seen":
        """Return these, and then some rows of the other."""
        return stacked([self, rows_of(other, rows)])


class Rehearsal:
    """Ordinary samples in groups, one for each label of each source, so that harm to one cannot hide in the rest."""

    @np.errstate(all="ignore")
    def __init__(self, model: Model, sources: list[Dataset]) -> None:
        self.network = with_room_to_grow(model.network)
        sources = [each.for_labels(model.labels) for each in sources]
        self._groups = np.hstack([each.classes + np.int64(n * len(model.labels)) for n, each in enumerate(sources)])
        frames = _bent(np.vstack([each.pixels for each in sources]))
        some = self.network.forward(frames[:: 1 + len(frames) // rows_at_once(self.network)])[-3]
        self._mean = some.mean(axis=0)
        self._spread = float((some - self._mean).std(dtype=float)) or 1.0
        self.radius: float = len(self._mean) ** 0.5  # the usual distance of a sample's features from the mean
        self.ordinary = self.see(frames, self._groups % len(model.labels))

    @np.errstate(all="ignore")
    def see(self, frames: Floats, classes: Integers) -> Seen:
        features = np.ones((len(frames), len(self._mean) + 1), np.float32)
        logits = np.empty((len(frames), self.network.sizes[-1]), np.float32)
        size = rows_at_once(self.network)
        for first in range(0, len(frames), size):
            stop_if_asked()
            rows = slice(first, first + size)
            trace = self.network.trace(frames[rows])
            features[rows, :-1] = (trace.a[-3] - self._mean) / self._spread
            logits[rows] = trace.z[-1]
        if not np.isfinite(logits).all():
            raise SettingError("this model cannot be taught: its weights are so large that its sums overflow")
        return Seen(features, logits, classes)

    def share_of_group(self, is_true: Mask) -> Floats:
        """Return, for each ordinary sample, the share of its group of which something is true."""
        shares: Floats = np.bincount(self._groups, is_true)[self._groups] / np.bincount(self._groups)[self._groups]
        return shares

    def weights_and_biases(self, incoming: Floats) -> tuple[Floats, Floats]:
        """Turn weights for `Seen.features` into those that do the same with the network's own activations."""
        weights = incoming[:-1] / self._spread
        return weights, incoming[-1] - self._mean @ weights


def _bent(pixels: Bytes) -> Floats:
    random = np.random.default_rng(0)
    frames = np.empty(pixels.shape, np.float32)
    for first in range(0, len(pixels), BENT_AT_ONCE):
        rows = slice(first, first + BENT_AT_ONCE)
        frames[rows] = distort(pixels[rows], DISTORTION, random, alike=32)
    return frames


@lru_cache(maxsize=1)
def rehearsal_for(model: Model) -> Rehearsal:
    """The last one is kept, since making it is most of the work of a correction."""
    count = int(np.clip(WORK // count_parameters(model.network.sizes), FEWEST_SCANNED, MOST_SCANNED))
    # MNIST's pens are broader than the canvas's, so teaching can spoil drawn digits and leave scanned ones alone.
    return Rehearsal(model, [mnist("train").hold_back(count)[1], _drawn()])


@cache
def _drawn() -> Dataset:
    random = np.random.default_rng(7)
    return generate(DRAWN, True, random) + generate(NON_DIGITS, False, random)
