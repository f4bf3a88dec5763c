"""Dropout silences hidden neurons at random in training, so that none can rely on another being there."""

import copy

import numpy as np

from network.arrays import Floats
from network.core.activations import Activation
from network.core.mlp import Network


class Dropout:
    """It wraps an activation, and drops a new choice of neurons for each sample of each forward pass.

    Those that stay are made louder to make up for the others, so the finished network needs no change.
    That is called inverted dropout.
    """

    name = "dropout"
    slope = "its slope"

    def __init__(self, activation: Activation, share: float, random: np.random.Generator) -> None:
        self.activation = activation
        self.share = share
        self.random = random

    def forward(self, z: Floats) -> Floats:
        stays = self.random.random(z.shape, np.float32) >= self.share
        self.mask: Floats = stays / np.float32(1 - self.share)
        self.a = self.activation.forward(z)
        return self.a * self.mask

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return self.activation.backward(z, self.a, blame * self.mask)


def with_dropout(net: Network, share: float, random: np.random.Generator) -> Network:
    """Return a network that has the very same weights, and drops this share of its hidden neurons."""
    thinned = copy.copy(net)
    *hidden, last = net.activations
    thinned.activations = [*(Dropout(each, share, random) for each in hidden), last]
    return thinned
