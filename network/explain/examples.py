"""This module finds the training samples that excite a neuron most, and the nearest neighbours of a drawing."""

import numpy as np

from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.ink.marks import to_floats
from network.stopping import stop_if_asked

SEARCHED = 10_000  # samples, at most
SHOWN = 8
AVERAGED = 60  # of each neuron's favourites, if all of SEARCHED were searched
MAX_VALUES = 25_000_000  # A huge network gets fewer samples, so that their sums stay within this number.
AT_ONCE = 250


class Examples:
    """This runs some samples through a network once, and then answers questions about them quickly."""

    def __init__(self, net: Network, samples: Dataset) -> None:
        self.net = net
        count = min(SEARCHED, MAX_VALUES // sum(net.sizes[1:]))
        self.samples = samples.take(slice(count))
        sums: list[list[Floats]] = [[] for _ in net.weights]
        last_hidden = []
        for first in range(0, max(len(self.samples), 1), AT_ONCE):
            stop_if_asked()
            a = to_floats(self.samples.pixels[first : first + AT_ONCE])
            for layer, activation in enumerate(net.activations):
                inputs = a
                z = net.weighted_sums(layer, inputs)
                sums[layer].append(z.astype(np.float32).T)
                a = activation.forward(z)
            last_hidden.append(inputs)
        # Samples are ranked by a neuron's sum, since many activations round to the same 1.0.
        self._favourites = [_top(np.concatenate(parts, axis=1), AVERAGED) for parts in sums]
        self._last_hidden = np.concatenate(last_hidden)
        self._squared_lengths = (self._last_hidden**2).sum(axis=1)

    def favourites(self, layer: int, index: int) -> Dataset:
        """Return the samples that excite a neuron most. Layer 1 is the first after the input."""
        return self.samples.take(self._favourites[layer - 1][index, :SHOWN])

    def averages(self, layer: int) -> Floats:
        """Return a frame for each neuron of a layer: the average of its favourite samples."""
        count = max(3, AVERAGED * len(self.samples) // SEARCHED)
        liked = self._favourites[layer - 1][:, :count]
        return np.array([to_floats(self.samples.pixels[rows]).sum(axis=0) / max(len(rows), 1) for rows in liked])

    def nearest(self, last_hidden: Floats) -> Dataset:
        """Return the samples whose last hidden layer is closest to this one. With no hidden layer, compare pixels."""
        distances = self._squared_lengths - self._last_hidden @ (2 * last_hidden)  # squared, minus a constant
        return self.samples.take(_top(-distances[None], SHOWN)[0])


def _top(scores: Floats, count: int) -> Integers:
    """Return the columns of each row's `count` highest scores, with the highest first."""
    if scores.shape[1] <= count:
        return np.argsort(-scores, axis=1)
    best = np.array([np.argpartition(-row, count)[:count] for row in scores])
    order = np.argsort(-np.take_along_axis(scores, best, axis=1))
    return np.take_along_axis(best, order, axis=1)
