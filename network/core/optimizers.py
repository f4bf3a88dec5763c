"""Ways to turn a gradient g into a change of the parameters w. Each `step` is its paper's formula.

An optimizer looks after one array of parameters, and changes it in place.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from network.arrays import Floats


class Optimizer(Protocol):
    def step(self, w: Floats, g: Floats, rate: float) -> None: ...


class SGD:
    """Stochastic gradient descent takes a step straight downhill, and remembers nothing."""

    def __init__(self, size: int) -> None:
        pass

    def step(self, w: Floats, g: Floats, rate: float) -> None:
        w -= rate * g


class Momentum:
    """Momentum keeps rolling as a ball does, so steps in one direction add up and zigzags cancel."""

    KEEP = 0.9

    def __init__(self, size: int) -> None:
        self.velocity = np.zeros(size, np.float32)

    def step(self, w: Floats, g: Floats, rate: float) -> None:
        self.velocity *= self.KEEP
        self.velocity += g
        w -= rate * self.velocity


class Adam:
    """Adam sizes each parameter's step by running averages of its gradient (m) and of that squared (v)."""

    BETA_1 = 0.9
    BETA_2 = 0.999
    EPSILON = 1e-8

    def __init__(self, size: int) -> None:
        self.m = np.zeros(size, np.float32)
        self.v = np.zeros(size, np.float32)
        self.t = 0

    def step(self, w: Floats, g: Floats, rate: float) -> None:
        self.t += 1
        self.m *= self.BETA_1
        self.m += (1 - self.BETA_1) * g
        self.v *= self.BETA_2
        self.v += (1 - self.BETA_2) * np.square(g)
        # Both averages start at zero, so early on they are too small by these factors.
        m_bias = 1 - self.BETA_1**self.t
        root_v_bias = (1 - self.BETA_2**self.t) ** 0.5
        w -= rate * root_v_bias / m_bias * self.m / (np.sqrt(self.v) + self.EPSILON * root_v_bias)


def decay(w: Floats, rate: float, weight_decay: float) -> None:
    """Shrink the weights directly and not through the gradient. This is AdamW's decoupled weight decay."""
    w *= 1 - rate * weight_decay


OPTIMIZERS: dict[str, Callable[[int], Optimizer]] = {"sgd": SGD, "momentum": Momentum, "adam": Adam}
