"""Ways to turn gradients into a change of the parameters.

An update touches every parameter, so it can cost as much as the matrix products. The code therefore
works in place, uses the gradient as scratch space, and goes through large arrays in blocks that stay
in the processor's cache. Each docstring gives the plain formula.
"""

from collections.abc import Sequence

import numpy as np

from network.arrays import Floats

BLOCK = 49_152  # values
FLUSH_EVERY = 100  # steps
NEGLIGIBLE = 1e-25


class Optimizer:
    """Plain descent: w ← w − rate · g"""

    memories = 0  # running averages kept for each parameter

    def __init__(self, parameters: Sequence[Floats]) -> None:
        self.steps = 0
        self._blocks: list[tuple[int, slice, Floats, list[Floats]]] = []
        for index, parameter in enumerate(parameters):
            for start in range(0, parameter.size, BLOCK):
                part = slice(start, start + BLOCK)
                block = parameter.reshape(-1)[part]
                self._blocks.append((index, part, block, [np.zeros_like(block) for _ in range(self.memories)]))

    def step(self, gradients: Sequence[Floats], rate: float, decays: Sequence[float]) -> None:
        """Move every parameter once. Weight decay first shrinks it: w ← w · (1 − rate · decay)."""
        self.steps += 1
        for index, part, w, memory in self._blocks:
            if decays[index]:
                w *= 1 - rate * decays[index]
            self.update(w, gradients[index].reshape(-1)[part], rate, memory)
            if self.steps % FLUSH_EVERY == 0:
                # Whatever gets no gradient fades towards the denormal floats, which are very slow.
                for values in (w, *memory) if decays[index] else memory:
                    values *= np.abs(values) > NEGLIGIBLE

    def update(self, w: Floats, g: Floats, rate: float, memory: list[Floats]) -> None:
        g *= rate
        w -= g


class Momentum(Optimizer):
    """A ball that keeps rolling: v ← 0.9 v + g, then w ← w − rate · v"""

    memories = 1
    KEEP = 0.9

    def update(self, w: Floats, g: Floats, rate: float, memory: list[Floats]) -> None:
        (velocity,) = memory
        velocity *= self.KEEP
        velocity += g
        w -= np.multiply(velocity, rate, out=g)


class Adam(Optimizer):
    """A step size for each parameter: w ← w − rate · mean(g) / (√mean(g²) + ε)

    The means favour recent steps. They are kept as fading sums, and divided by their total weight last.
    """

    memories = 2
    KEEP = 0.9
    KEEP_SQUARES = 0.999
    EPSILON = 1e-8

    def update(self, w: Floats, g: Floats, rate: float, memory: list[Floats]) -> None:
        total, squares = memory
        weight = (1 - self.KEEP**self.steps) / (1 - self.KEEP)
        root_weight = ((1 - self.KEEP_SQUARES**self.steps) / (1 - self.KEEP_SQUARES)) ** 0.5
        total *= self.KEEP
        total += g
        squares *= self.KEEP_SQUARES
        squares += np.square(g, out=g)
        np.sqrt(squares, out=g)
        g += self.EPSILON * root_weight
        np.divide(total, g, out=g)
        g *= rate * root_weight / weight
        w -= g


OPTIMIZERS: dict[str, type[Optimizer]] = {"sgd": Optimizer, "momentum": Momentum, "adam": Adam}
