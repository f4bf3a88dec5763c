"""How wrong the outputs a are, as one number E, and where backpropagation starts.

`delta` returns ∂E/∂z for the output layer. `last` is that layer's activation.
"""

from typing import Protocol

import numpy as np

from network.arrays import Floats
from network.core.activations import Activation, Sigmoid, Softmax

NEARLY_ZERO = 1e-30  # log(0) is minus infinity


class Loss(Protocol):
    name: str
    usual_output: str
    is_mean: bool  # over the batch; otherwise a sum

    def error(self, a: Floats, targets: Floats, last: Activation) -> float: ...

    def delta(self, z: Floats, a: Floats, targets: Floats, last: Activation) -> Floats: ...


class SquaredError:
    """E = ½ Σ (a − t)², summed over outputs and samples. So a larger batch takes a larger step."""

    name = "squared_error"
    usual_output = "sigmoid"
    is_mean = False

    def error(self, a: Floats, targets: Floats, last: Activation) -> float:
        return float(0.5 * ((a - targets) ** 2).sum())

    def delta(self, z: Floats, a: Floats, targets: Floats, last: Activation) -> Floats:
        return last.backward(z, a, a - targets)


class CrossEntropy:
    """E = −Σ t ln a, averaged over samples: how surprised the network is by the right answer.

    Sigmoid outputs each answer a yes-or-no question of their own, so the "no" side counts too.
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
