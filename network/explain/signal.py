"""One input's way through a network: what each neuron did, and which connections carried most."""

from collections.abc import Sequence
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


def standing_out(values: Floats, count: int, wanted: Sequence[int] = ()) -> Integers:
    """The `wanted` neurons of a layer, and as many of those furthest from zero as make `count`, in their order."""
    sizes = np.abs(values)
    sizes[list(wanted)] = np.inf
    return np.sort(largest(sizes, count))


def strongest_links(
    weights: Floats, sources: Integers, targets: Integers, count: int, inputs: Floats | None = None
) -> list[Link]:
    """The largest of the weights between these neurons or, with `inputs`, of the terms that they carry."""
    terms = weights[np.ix_(sources, targets)] * (1 if inputs is None else inputs[sources, None])
    rows, columns = np.unravel_index(largest(terms.ravel(), count), terms.shape)
    links = zip(sources[rows].tolist(), targets[columns].tolist(), terms[rows, columns].tolist(), strict=True)
    return [Link(*link) for link in links if link[2]]


def neuron(net: Network, a: list[Floats], layer: int, index: int) -> Neuron:
    """Layer 1 is the first after the input."""
    weighted_sum = a[layer - 1][0] @ net.weights[layer - 1][:, index]
    bias = net.biases[layer - 1][index] if net.biases else 0
    return Neuron(float(weighted_sum), float(bias), float(a[layer][0, index]))
