"""Makes "90% sure" mean right nine times in ten.

Dividing the output layer's sums by one number, the temperature, changes no answer, only how sure it is.
"""

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.core.activations import Softmax
from network.core.mlp import Network


def fit_temperature(outputs: Floats, labels: Integers) -> float:
    """The temperature at which these softmax outputs are least surprised by the labels."""
    sums = np.log(outputs)  # the same as the real sums, up to a shift that softmax ignores
    right = sums[np.arange(len(labels)), labels].mean()
    cold, hot = 0.25, 4.0
    for _ in range(10):
        temperature = (cold * hot) ** 0.5
        # The surprise is least where the sum that the network expects to be right equals the one that is.
        expected = (Softmax().forward(sums / temperature) * sums).sum(axis=1).mean()
        cold, hot = (temperature, hot) if expected > right else (cold, temperature)
    return float((cold * hot) ** 0.5)


def at_temperature(net: Network, temperature: float) -> Network:
    """A copy with the temperature built into its last layer, so that every view shows the same numbers."""
    tempered = net.copy()
    for values in tempered.weights[-1:] + tempered.biases[-1:]:
        values /= temperature
    return tempered


def calibration_error(confidences: Floats, right: Mask, bins: int = 15) -> float:
    """Expected calibration error: how far confidence is from accuracy, averaged over bins of confidence."""
    bin_of = np.minimum((confidences * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(bin_of, confidences - right)).sum() / len(right))
