"""What a network's training samples show of it: those a neuron likes best, and those most like a drawing."""

import numpy as np

from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.ink.marks import to_floats
from network.stopping import stop_if_asked

SEARCHED = 10_000  # at most
SHOWN = 8
AVERAGED = 60  # of so many searched
MAX_VALUES = 25_000_000  # so fewer are searched for a huge network


class Examples:
    def __init__(self, net: Network, samples: Dataset) -> None:
        self.net, self.samples = net, samples.take(slice(min(SEARCHED, MAX_VALUES // sum(net.sizes[1:]))))
        sums: list[list[Floats]] = [[] for _ in net.weights]
        last_hidden = []
        for first in range(0, max(len(self.samples), 1), 250):
            stop_if_asked()
            a = to_floats(self.samples.pixels[first : first + 250])
            for layer, activation in enumerate(net.activations):
                before, z = a, net.weighted_sums(layer, a)
                # Ranked by the sum, since many activations round to the same 1.0.
                sums[layer].append(z.astype(np.float32).T)
                a = activation.forward(z)
            last_hidden.append(before)
        self._favourites = [_top(np.concatenate(parts, axis=1), AVERAGED) for parts in sums]
        self._last_hidden = np.concatenate(last_hidden)
        self._lengths = (self._last_hidden**2).sum(axis=1)

    def favourites(self, layer: int, index: int) -> Dataset:
        """The samples that excite a neuron most. Layer 1 is the first after the input."""
        return self.samples.take(self._favourites[layer - 1][index, :SHOWN])

    def averages(self, layer: int) -> Floats:
        """For each neuron of a layer, its favourites laid over each other."""
        count = max(3, AVERAGED * len(self.samples) // SEARCHED)
        liked = self._favourites[layer - 1][:, :count]
        return np.array([to_floats(self.samples.pixels[rows]).sum(axis=0) / max(len(rows), 1) for rows in liked])

    def nearest(self, last_hidden: Floats) -> Dataset:
        """The samples whose last hidden layer is closest to this one. Without such a layer, pixels count."""
        distances = self._lengths - self._last_hidden @ (2 * last_hidden)  # squared, less a constant
        return self.samples.take(_top(-distances[None], SHOWN)[0])


def _top(scores: Floats, count: int) -> Integers:
    """For each row, the columns of its highest scores, highest first."""
    if scores.shape[1] <= count:
        return np.argsort(-scores, axis=1)
    best = np.array([np.argpartition(-row, count)[:count] for row in scores])
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, axis=1)), axis=1)
