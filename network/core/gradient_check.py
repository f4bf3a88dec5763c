"""Checks backpropagation against finite differences, which are far slower but hard to get wrong."""

import numpy as np

from network.arrays import Floats
from network.core.activations import Activation
from network.core.mlp import Network
from network.errors import SettingError

NUDGE = 1e-6
SAMPLES = 8
MOST_NUDGED = 50  # of each layer's weights, and of its biases


def check_gradients(subject: Network | Activation | str) -> float:
    """Return how far the gradients of an activation or a network are from finite differences, from 0 to 1.

    Right ones give less than 0.00001. A network is left as it is.
    """
    random = np.random.default_rng(0)
    if isinstance(subject, Network):
        net = subject.copy()
    else:
        net = Network([4, 12, 3], [subject, "sigmoid"], init="large", seed=0)  # so that z ranges widely
        _check_shapes(net.activations[0], np.ones((SAMPLES, net.sizes[1]), np.float32))
    # The noise makes them float64, in which a nudge is not lost, and moves any sum off a kink such as ReLU's.
    net.weights = [w + random.normal(0, 0.01, np.shape(w)) for w in net.weights]
    net.biases = [b + random.normal(0, 0.01, np.shape(b)) for b in net.biases]
    inputs = random.normal(size=(SAMPLES, net.sizes[0]))
    targets = random.dirichlet(np.ones(net.sizes[-1]), SAMPLES)

    def measured_slope(values: Floats, place: int) -> float:
        """∂E/∂w ≈ (E(w + h) − E(w − h)) / 2h"""
        w = values.flat[place]
        values.flat[place] = w + NUDGE
        above = net.error(inputs, targets)
        values.flat[place] = w - NUDGE
        below = net.error(inputs, targets)
        values.flat[place] = w
        return (above - below) / (2 * NUDGE)

    gradients = net.gradients(inputs, targets)
    claimed, measured = [], []
    for values, gradient in zip(net.weights + net.biases, gradients.weights + gradients.biases, strict=True):
        for place in random.choice(values.size, min(values.size, MOST_NUDGED), replace=False):
            claimed.append(gradient.flat[place])
            measured.append(measured_slope(values, place))
    size = np.linalg.norm(claimed) + np.linalg.norm(measured)
    if not np.isfinite(size):  # a NaN would pass any test of whether it is too large
        return 1.0
    return float(np.linalg.norm(np.subtract(claimed, measured)) / size) if size else 0.0


def _check_shapes(activation: Activation, z: Floats) -> None:
    """Name a forgotten `return`, which numpy would only stumble over further on."""
    a = activation.forward(z)
    if np.shape(a) != z.shape:
        raise SettingError(f"expected forward to return an array shaped like z, not {a!r:.60}")
    delta = activation.backward(z, a, np.ones_like(z))
    if np.shape(delta) != z.shape:
        raise SettingError(f"expected backward to return an array shaped like z, not {delta!r:.60}")
