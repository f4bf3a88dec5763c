"""Temperature scaling calibrates a network, so that "90% sure" is right nine times in ten.

It divides the logits, which are the output layer's sums, by one number: the temperature. That changes how sure the
network is, but none of its answers.
"""

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.core.activations import Softmax
from network.core.mlp import Network


def fit_temperature(outputs: Floats, labels: Integers) -> float:
    """Find the temperature that gives these softmax outputs the lowest cross-entropy, by bisection."""
    logits = np.log(outputs)  # They differ from the real ones by a constant, which softmax ignores.
    right_logit = logits[np.arange(len(labels)), labels].mean()
    low, high = 0.25, 4.0
    for _ in range(10):
        temperature = (low * high) ** 0.5
        # At the best temperature, the logit that the network expects equals that of the right answer.
        expected_logit = (Softmax().forward(logits / temperature) * logits).sum(axis=1).mean()
        if expected_logit > right_logit:
            low = temperature
        else:
            high = temperature
    return float((low * high) ** 0.5)


def at_temperature(net: Network, temperature: float) -> Network:
    """Return a copy whose last layer is divided by the temperature, so that every view shows the same numbers."""
    scaled = net.copy()
    scaled.weights[-1] /= temperature
    if scaled.biases:
        scaled.biases[-1] /= temperature
    return scaled


def calibration_error(confidences: Floats, right: Mask, bins: int = 15) -> float:
    """Return the expected calibration error: the gap between confidence and accuracy, averaged over bins."""
    bin_of = np.minimum((confidences * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(bin_of, confidences - right)).sum() / len(right))
