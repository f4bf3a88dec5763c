"""Gives a copy of a network more neurons in its last hidden layer, and leaves the old ones as they are."""

import numpy as np

from network.arrays import Floats
from network.core import checks
from network.core.activations import Relu
from network.core.mlp import Network


def with_room_to_grow(net: Network) -> Network:
    """Return a copy with the same outputs, which has biases and whose last hidden layer is of ReLU neurons.

    If it has no such layer it gains one, which hands each output's sum on in two halves: z = relu(z) − relu(−z).
    """
    net = net.copy()
    net.biases = net.biases or [np.zeros(size, np.float32) for size in net.sizes[1:]]
    if len(net.sizes) > 2 and isinstance(net.activations[-2], Relu):
        return net
    outputs = net.sizes[-1]
    same = np.eye(outputs, dtype=np.float32)
    halves = np.hstack([same, -same])
    net.sizes = checks.layer_sizes([*net.sizes[:-1], 2 * outputs, outputs])
    net.weights[-1:] = [net.weights[-1] @ halves, halves.T]
    net.biases[-1:] = [net.biases[-1] @ halves, np.zeros(outputs, np.float32)]
    net.activations.insert(-1, Relu())
    return net


def grown(net: Network, incoming: Floats, biases: Floats, outgoing: Floats) -> Network:
    """Return a copy with a new neuron for each column of `incoming` and row of `outgoing`."""
    net = net.copy()
    net.sizes = checks.layer_sizes([*net.sizes[:-2], net.sizes[-2] + len(biases), net.sizes[-1]])
    net.weights[-2] = np.hstack([net.weights[-2], incoming], dtype=np.float32)
    net.biases[-2] = np.hstack([net.biases[-2], biases], dtype=np.float32)
    net.weights[-1] = np.vstack([net.weights[-1], outgoing], dtype=np.float32)
    return net
