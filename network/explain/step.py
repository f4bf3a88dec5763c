"""One step of plain gradient descent with all its workings, on a copy of a network."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.core import checks
from network.core.mlp import Gradients, Network

RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0)


@dataclass(frozen=True, eq=False)
class LearningStep:
    before: Network
    targets: Floats
    rate: float
    decay: float
    a: list[Floats]  # the inputs first
    error: float
    deltas: list[Floats]  # for each layer after the input
    gradients: Gradients
    after: Network
    outputs_after: Floats
    error_after: float


@np.errstate(all="ignore")  # a student may well type in a rate that overflows
def learning_step(net: Network, inputs: ArrayLike, targets: ArrayLike, rate: float, decay: float = 0) -> LearningStep:
    trace = net.trace(inputs)
    a, last = trace.a, net.activations[-1]
    t = checks.targets(targets, a[-1].shape)
    deltas = net.deltas(trace, net.output_delta(trace, t))
    gradients = net.backward(trace, t)
    after = net.copy()
    after.weights = [(1 - rate * decay) * w - rate * g for w, g in zip(net.weights, gradients.weights, strict=True)]
    after.biases = [b - rate * g for b, g in zip(net.biases, gradients.biases, strict=True)]
    outputs = after.predict(inputs)
    error, error_after = net.loss.error(a[-1], t, last), net.loss.error(outputs, t, last)
    return LearningStep(net, t, rate, decay, a, error, deltas, gradients, after, outputs, error_after)


def visible_rate(net: Network, inputs: ArrayLike, targets: ArrayLike) -> float:
    """The smallest round rate at which one step halves the error; failing that, the one that does best."""
    errors = {}
    for rate in RATES:
        step = learning_step(net, inputs, targets, rate)
        if step.error_after < min(step.error / 2, 0.7):
            return rate
        errors[rate] = np.nan_to_num(step.error_after, nan=np.inf)
    return min(errors, key=errors.__getitem__)
