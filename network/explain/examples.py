"""Finds training digits that explain something: those a neuron likes best, and those most like a drawing."""

import numpy as np

from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.data.mnist import mnist
from network.ink.marks import to_floats
from network.stopping import stop_if_asked

SEARCHED = 10_000  # of MNIST's training digits
SHOWN = 8
MAX_VALUES = 25_000_000  # so fewer are searched for a huge network


class Examples:
    def __init__(self, net: Network) -> None:
        count = min(SEARCHED, MAX_VALUES // sum(net.sizes[1:]))
        self.digits = mnist("train").take(slice(count))
        sums: list[list[Floats]] = [[] for _ in net.weights]
        last_hidden = []
        for first in range(0, count, 250):
            stop_if_asked()
            a = to_floats(self.digits.pixels[first : first + 250])
            for layer, activation in enumerate(net.activations):
                before, z = a, net.weighted_sums(layer, a)
                # Ranked by the sum, since many activations round to the same 1.0.
                sums[layer].append(z.astype(np.float32).T)
                a = activation.forward(z)
            last_hidden.append(before)
        self._favourites = [_top(np.concatenate(parts, axis=1)) for parts in sums]
        self._last_hidden = np.concatenate(last_hidden)
        self._lengths = (self._last_hidden**2).sum(axis=1)

    def favourites(self, layer: int, index: int) -> Dataset:
        """The digits that excite a neuron most. Layer 1 is the first after the input."""
        return self.digits.take(self._favourites[layer - 1][index])

    def nearest(self, last_hidden: Floats) -> Dataset:
        """The digits whose last hidden layer is closest to this one. Without such a layer, pixels count."""
        distances = self._lengths - self._last_hidden @ (2 * last_hidden)  # squared, less a constant
        return self.digits.take(_top(-distances[None])[0])


def _top(scores: Floats) -> Integers:
    """For each row, the columns of its highest scores, highest first."""
    best = np.array([np.argpartition(-row, SHOWN)[:SHOWN] for row in scores])
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, axis=1)), axis=1)
