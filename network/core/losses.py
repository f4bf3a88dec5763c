"""A loss function measures how wrong the outputs a are, as one number: the error E."""

from typing import Protocol

import numpy as np

from network.arrays import Floats
from network.core.activations import Activation, Sigmoid, Softmax

NEARLY_ZERO = 1e-30  # log(0) is minus infinity


class Loss(Protocol):
    """`delta` returns ∂E/∂z for the output layer, where backpropagation starts. `last` is that layer's activation."""

    name: str
    usual_output: str  # the activation that the output layer gets unless another is chosen
    is_mean: bool  # whether E is the mean over a batch, or else the sum

    def error(self, a: Floats, targets: Floats, last: Activation) -> float: ...

    def delta(self, z: Floats, a: Floats, targets: Floats, last: Activation) -> Floats: ...


class SquaredError:
    """The squared error is E = ½ Σ (a − t)², summed over outputs and samples. A larger batch takes a larger step."""

    name = "squared_error"
    usual_output = "sigmoid"
    is_mean = False

    def error(self, a: Floats, targets: Floats, last: Activation) -> float:
        return float(0.5 * ((a - targets) ** 2).sum())

    def delta(self, z: Floats, a: Floats, targets: Floats, last: Activation) -> Floats:
        return last.backward(z, a, a - targets)


class CrossEntropy:
    """Cross-entropy is E = −Σ t ln a, averaged over samples. It says how much the right answer surprises the network.

    Sigmoid outputs each answer a yes-or-no question of their own, so the "no" side counts too. That is called binary
    cross-entropy.
    """

    name = "cross_entropy"
    usual_output = "softmax"
    is_mean = True

    def error(self, a: Floats, targets: Floats, last: Activation) -> float:
        surprise = -targets * np.log(a + NEARLY_ZERO)
        if isinstance(last, Sigmoid):
            surprise -= (1 - targets) * np.log(1 - a + NEARLY_ZERO)
        return float(surprise.sum() / len(a))

    def delta(self, z: Floats, a: Floats, targets: Floats, last: Activation) -> Floats:
        # The logarithm's slope cancels the activation's, which leaves "output minus target".
        if isinstance(last, Softmax):
            a = a * targets.sum(axis=1, keepdims=True)  # 1 for one-hot targets
        return (a - targets) / len(a)


LOSSES: dict[str, Loss] = {each.name: each for each in (SquaredError(), CrossEntropy())}
