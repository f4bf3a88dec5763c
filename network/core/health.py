"""Measures how well each layer of a network is placed to learn."""

from typing import NamedTuple

import numpy as np

from network.arrays import Floats
from network.core.activations import RECTIFIERS, Activation, Softmax
from network.core.mlp import Network

SAMPLES = 200  # are enough to measure on
FLAT = 0.01  # a slope below this lets next to no blame through
ALIKE = 1e-3  # of their size. Rounding keeps equal neurons from being exactly so.


class LayerHealth(NamedTuple):
    gradient: float  # the length of ∂E/∂w over all of its weights, for the average sample
    dead: float  # the share of its ReLUs, or their kin, that are silent on every sample
    saturated: float  # the share of its other neurons that are on a flat part of their curve, for the average sample
    is_alike: bool  # whether its neurons all have the same sums
    moved: float  # how far the pattern of its weights is from where it began, as a share of its length


class Health(NamedTuple):
    done: float  # the share of the run
    loss: float
    layers: list[LayerHealth]  # after the input


class Monitor:
    """It examines one network again and again as that trains, on the same few samples."""

    def __init__(self, net: Network, inputs: Floats, targets: Floats) -> None:
        self.net = net
        self._inputs = inputs
        self._targets = targets
        self._first_patterns = [_pattern(each) for each in net.weights]
        self.history: list[Health] = []
        self.examine(0)

    @np.errstate(all="ignore")
    def examine(self, done: float) -> None:
        net = self.net
        trace = net.trace(self._inputs)
        gradients = net.backward(trace, self._targets).weights
        count = 1 if net.loss.is_mean else len(self._inputs)
        layers = []
        for layer, activation in enumerate(net.activations):
            z = trace.z[layer]
            is_output = layer == len(net.weights) - 1
            if is_output and net.loss.name == "cross_entropy":  # which cancels the output's slope
                dead, saturated = 0.0, 0.0
            else:
                dead, saturated = _dead_and_saturated(activation, z, trace.a[layer + 1])
            gradient = np.linalg.norm(gradients[layer]) / count
            is_alike = not is_output and z.shape[1] > 1 and np.abs(z - z[:, :1]).max() <= ALIKE * np.abs(z).max()
            moved = np.linalg.norm(_pattern(net.weights[layer]) - self._first_patterns[layer])
            layers.append(LayerHealth(float(gradient), dead, saturated, bool(is_alike), float(moved)))
        loss = net.loss.error(trace.a[-1], self._targets, net.activations[-1]) / count
        self.history.append(Health(done, loss, layers))


@np.errstate(all="ignore")
def _pattern(weights: Floats) -> Floats:
    """Scale weights to length 1, since to shrink them all, as weight decay does, is not to learn."""
    pattern: Floats = weights / np.linalg.norm(weights)
    return pattern


def _dead_and_saturated(activation: Activation, z: Floats, a: Floats) -> tuple[float, float]:
    if isinstance(activation, Softmax):  # its neurons have no slopes of their own
        return 0.0, 0.0
    is_flat = np.abs(activation.backward(z, a, np.ones_like(z))) < FLAT
    if isinstance(activation, RECTIFIERS):  # it is their job to be silent on some samples
        return float(is_flat.all(axis=0).mean()), 0.0
    return 0.0, float(is_flat.mean())
