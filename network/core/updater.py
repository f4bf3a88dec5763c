"""Applies an optimizer to a whole network, quickly. None of the mathematics is here."""

from collections.abc import Callable, Sequence

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.core.optimizers import Optimizer, decay

BLOCK = 65_536  # values. Large arrays are moved in blocks, which stay in the processor's cache.
FLUSH_EVERY = 100  # updates
NEGLIGIBLE = 1e-25


class Updater:
    """It gives each block of the network's weights and biases an optimizer of its own."""

    def __init__(self, net: Network, new_optimizer: Callable[[int], Optimizer], weight_decay: float) -> None:
        self._net = net
        self._weight_decay = weight_decay
        self._updates = 0
        self._take_over()
        self._blocks = [
            (place, slice(start, start + BLOCK), new_optimizer(min(BLOCK, values.size - start)))
            for place, values in enumerate(self._parameters)
            for start in range(0, values.size, BLOCK)
        ]

    def _take_over(self) -> None:
        """Give the network arrays that can be moved in place. A student may have set lists, or arrays to be kept."""
        net = self._net
        net.weights = [np.array(each, np.float32, order="C") for each in net.weights]
        net.biases = [np.array(each, np.float32) for each in net.biases]
        self._parameters = net.weights + net.biases

    @np.errstate(all="ignore")
    def update(self, gradients: Sequence[Floats], rate: float) -> None:
        self._updates += 1
        if list(map(id, [*self._net.weights, *self._net.biases])) != list(map(id, self._parameters)):
            self._take_over()  # some have been set since the last update
        for place, block, optimizer in self._blocks:
            w = self._parameters[place].reshape(-1)[block]
            if self._weight_decay and place < len(self._net.weights):
                decay(w, rate, self._weight_decay)
            optimizer.step(w, gradients[place].reshape(-1)[block], rate)
            if self._updates % FLUSH_EVERY == 0:
                _flush_denormals(w, *vars(optimizer).values())


def _flush_denormals(*held: object) -> None:
    """Zero what has faded for want of a gradient, before it reaches the denormal floats, which are slow."""
    for values in held:
        if isinstance(values, np.ndarray):
            values *= np.abs(values) > NEGLIGIBLE
