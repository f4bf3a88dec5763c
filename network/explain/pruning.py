"""Which hidden neurons matter, and the network that is left without some."""

from collections.abc import Collection

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.errors import SettingError
from network.explain.saliency import lead_deltas
from network.ink.marks import to_floats

Place = tuple[int, int]  # a layer, and a neuron in it
WEIGHED_ON = 1_000  # samples


def importances(net: Network, samples: Dataset) -> list[Floats]:
    """For each hidden layer, each neuron's share of its work: how far the right answer's lead moves with it."""
    some = samples.take(slice(WEIGHED_ON))
    if not some:
        return [np.full(size, 1 / size) for size in net.sizes[1:-1]]
    trace = net.trace(to_floats(some.pixels))
    a = trace.a
    deltas = lead_deltas(net, trace, some.classes)
    # Switching a neuron off changes its activation by all of it, so the lead changes by about activation × slope.
    moves = [np.abs(a[layer] * (deltas[layer] @ net.weights[layer].T)).mean(axis=0) for layer in range(1, len(a) - 1)]
    return [np.nan_to_num(each / (each.sum() or 1)) for each in moves]


def least_useful_first(shares: list[Floats]) -> list[Place]:
    """All but the best of each layer, without which nothing would get through."""
    ranked = [
        (float(each[index]), layer, index)
        for layer, each in enumerate(shares, start=1)
        for index in np.argsort(each, kind="stable")[:-1].tolist()
    ]
    return [(layer, index) for _, layer, index in sorted(ranked)]


def switched_off(net: Network, off: Collection[Place]) -> Network:
    for layer in {layer for layer, _ in off}:
        net = net.without(layer, [index for own, index in off if own == layer])
    return net


def pruned(net: Network, off: Collection[Place]) -> Network:
    """It answers as `switched_off` does, but those neurons are gone."""
    kept = [[index for index in range(size) if (layer, index) not in off] for layer, size in enumerate(net.sizes)]
    if not all(kept):
        raise SettingError("a whole layer is off, so there is no network left to save")
    if any(net.activations[layer - 1].name == "softmax" for layer, _ in off):
        raise SettingError("the neurons of a softmax layer depend on each other, so none can be taken out")
    small = net.copy()
    small.sizes = list(map(len, kept))
    small.weights = [weights[np.ix_(kept[layer], kept[layer + 1])] for layer, weights in enumerate(net.weights)]
    small.biases = [biases[kept[layer + 1]] for layer, biases in enumerate(net.biases)]
    return small
