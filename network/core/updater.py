"""This module applies an optimizer to a whole network, quickly. The mathematics is in optimizers.py."""

from collections.abc import Callable, Sequence

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.core.optimizers import Optimizer, decay

BLOCK = 65_536  # values. A large array is updated in blocks, which fit in the processor's cache.
FLUSH_EVERY = 100  # updates
NEGLIGIBLE = 1e-25


class Updater:
    """An updater gives each block of the network's weights and biases an optimizer of its own."""

    def __init__(self, net: Network, new_optimizer: Callable[[int], Optimizer], weight_decay: float) -> None:
        self._net = net
        self._weight_decay = weight_decay
        self._updates = 0
        self._copy_parameters()
        self._blocks = [
            (index, slice(start, start + BLOCK), new_optimizer(min(BLOCK, values.size - start)))
            for index, values in enumerate(self._parameters)
            for start in range(0, values.size, BLOCK)
        ]

    def _copy_parameters(self) -> None:
        """Give the network arrays that can be changed in place. A student may have set lists, or arrays to keep."""
        net = self._net
        net.weights = [np.array(each, np.float32, order="C") for each in net.weights]
        net.biases = [np.array(each, np.float32) for each in net.biases]
        self._parameters = net.weights + net.biases

    @np.errstate(all="ignore")
    def update(self, gradients: Sequence[Floats], rate: float) -> None:
        """Take one step. The gradients of the weights come first, and then those of the biases."""
        self._updates += 1
        current = [*self._net.weights, *self._net.biases]
        if list(map(id, current)) != list(map(id, self._parameters)):
            self._copy_parameters()  # The caller has replaced some since the last update.
        for index, block, optimizer in self._blocks:
            w = self._parameters[index].reshape(-1)[block]
            if self._weight_decay and index < len(self._net.weights):  # Biases do not decay.
                decay(w, rate, self._weight_decay)
            optimizer.step(w, gradients[index].reshape(-1)[block], rate)
            if self._updates % FLUSH_EVERY == 0:
                _flush_denormals(w, *vars(optimizer).values())


def _flush_denormals(*held: object) -> None:
    """Set tiny values to zero before they shrink into denormal floats, which processors handle slowly."""
    for values in held:
        if isinstance(values, np.ndarray):
            values *= np.abs(values) > NEGLIGIBLE
