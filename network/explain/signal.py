"""One input's way through a network: what each neuron did, and which connections carried most."""

from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers
from network.core.mlp import Network


class Link(NamedTuple):
    source: int
    target: int
    value: float


class Neuron(NamedTuple):
    weighted_sum: float  # without the bias
    bias: float
    activation: float


def largest(values: Floats, count: int) -> Integers:
    """Where the values furthest from zero are, furthest first."""
    sizes = -np.abs(values)
    some = np.argpartition(sizes, count)[:count] if count < len(sizes) else np.arange(len(sizes))
    return some[np.argsort(sizes[some], kind="stable")]


def strongest_links(terms: Floats, sources: Integers, targets: Integers, count: int) -> list[Link]:
    """The largest of `terms`, which has a row for each of `sources` and a column for each of `targets`."""
    rows, columns = np.unravel_index(largest(terms.ravel(), count), terms.shape)
    links = zip(sources[rows].tolist(), targets[columns].tolist(), terms[rows, columns].tolist(), strict=True)
    return [Link(*link) for link in links if link[2]]


def signal_links(net: Network, a: list[Floats], layer: int, into: Integers, count: int) -> list[Link]:
    """The largest terms, activation times weight, in the sums of the neurons `into` of the next layer."""
    sources = np.flatnonzero(a[layer][0])
    terms = a[layer][0, sources, None] * net.weights[layer][np.ix_(sources, into)]
    return strongest_links(terms, sources, into, count)


def neuron(net: Network, a: list[Floats], layer: int, index: int) -> Neuron:
    """Layer 1 is the first after the input."""
    weighted_sum = a[layer - 1][0] @ net.weights[layer - 1][:, index]
    bias = net.biases[layer - 1][index] if net.biases else 0
    return Neuron(float(weighted_sum), float(bias), float(a[layer][0, index]))
