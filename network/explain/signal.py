"""This module follows one input through a network: what each neuron did, and which links carried most."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers
from network.core.mlp import Network


class Link(NamedTuple):
    """A link joins two neurons. Its value is its weight, or its weight times its input."""

    source: int
    target: int
    value: float


class Neuron(NamedTuple):
    """This is what one neuron did with one input."""

    weighted_sum: float  # without the bias
    bias: float
    activation: float


def largest(values: Floats, count: int) -> Integers:
    """Return the indices of the `count` values that are furthest from zero, with the furthest first."""
    sizes = -np.abs(values)
    some = np.argpartition(sizes, count)[:count] if count < len(sizes) else np.arange(len(sizes))
    return some[np.argsort(sizes[some], kind="stable")]


def standing_out(values: Floats, count: int, wanted: Sequence[int] = ()) -> Integers:
    """Choose `count` neurons of a layer, in order: the `wanted` ones, and those whose values are furthest from zero."""
    sizes = np.abs(values)
    sizes[list(wanted)] = np.inf
    return np.sort(largest(sizes, count))


def leading_to(
    net: Network, values: list[Floats], outputs: Integers, count: int, wanted: tuple[int, int] | None = None
) -> dict[int, Integers]:
    """Work back from some outputs, and return the `count` neurons of each hidden layer that send most towards them.

    In each layer, the neuron that sends most comes first. The `wanted` neuron comes before all others.
    """
    chosen = {}
    targets = outputs
    for layer in reversed(range(1, len(net.weights))):
        sent = np.abs(values[layer]) * np.abs(net.weights[layer][:, targets]).sum(axis=1)
        if wanted and wanted[0] == layer:
            sent[wanted[1]] = np.inf
        targets = chosen[layer] = largest(sent, count)
    return chosen


def linking_all(weights: Floats, sources: Integers, targets: Integers, inputs: Floats) -> list[Link]:
    """Return the strongest link out of each source, and the strongest into each target."""
    terms = weights[np.ix_(sources, targets)] * inputs[sources, None]
    sizes = np.abs(terms)
    pairs = set(enumerate(sizes.argmax(axis=1).tolist()))
    pairs |= {(row, column) for column, row in enumerate(sizes.argmax(axis=0).tolist())}
    links = (Link(int(sources[row]), int(targets[column]), float(terms[row, column])) for row, column in pairs)
    return [link for link in links if link.value]


def strongest_links(
    weights: Floats, sources: Integers, targets: Integers, count: int, inputs: Floats | None = None
) -> list[Link]:
    """Return the links between these neurons with the largest weights or, with `inputs`, the largest weight × input."""
    terms = weights[np.ix_(sources, targets)] * (1 if inputs is None else inputs[sources, None])
    rows, columns = np.unravel_index(largest(terms.ravel(), count), terms.shape)
    links = map(Link, sources[rows].tolist(), targets[columns].tolist(), terms[rows, columns].tolist())
    return [link for link in links if link.value]


def activity(net: Network, frame: Floats | None, off: Iterable[tuple[int, int]] = ()) -> list[Floats]:
    """Return each layer's activations for a frame. With no frame they are all zero, whatever the biases are."""
    if frame is None:
        return [np.zeros(size, np.float32) for size in net.sizes]
    values = [each[0] for each in net.forward(frame)]
    for layer, index in off:
        if layer < len(values):
            values[layer][index : index + 1] = 0
    return values


def receptive_field(net: Network, frame: Floats, layer: int, index: int) -> Floats:
    """Return how each pixel of this frame moves a neuron's weighted sum. In layer 1, those are its weights."""
    z, a = net.trace(frame)
    slopes = net.weights[layer - 1][None, :, index]
    for before in reversed(range(1, layer)):
        slopes = net.activations[before - 1].backward(z[before - 1], a[before], slopes)
        slopes = slopes @ np.transpose(net.weights[before - 1])
    field: Floats = slopes[0]
    return field


def neuron(net: Network, a: list[Floats], layer: int, index: int) -> Neuron:
    """Return what one neuron did with the activations `a`. Layer 1 is the first after the input."""
    weighted_sum = a[layer - 1][0] @ net.weights[layer - 1][:, index]
    bias = net.biases[layer - 1][index] if net.biases else 0
    return Neuron(float(weighted_sum), float(bias), float(a[layer][0, index]))
