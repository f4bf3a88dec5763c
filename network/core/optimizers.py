"""Ways to turn a gradient g into a change of the parameters w. Each `move` is its paper's formula."""

from collections.abc import Sequence

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network

BLOCK = 65_536  # values. Large arrays are moved in blocks, which stay in the processor's cache.
FLUSH_EVERY = 100  # updates
NEGLIGIBLE = 1e-25


class Optimizer:
    """Plain descent. The others differ only in `move`, and in how many running averages they keep."""

    memories = 0

    def move(self, w: Floats, g: Floats, rate: float, *memory: Floats) -> None:
        w -= rate * g

    def __init__(self, net: Network, weight_decay: float) -> None:
        self.t = 0  # updates so far
        self._net = net
        self._weight_decay = weight_decay
        self._memories: dict[int, Floats] = {}  # by the place of their parameters
        self._take_over()

    def _take_over(self) -> None:
        """Give the network arrays that can be moved in place. A student may have set lists, or arrays to be kept."""
        net = self._net
        net.weights = [np.array(each, np.float32, order="C") for each in net.weights]
        net.biases = [np.array(each, np.float32) for each in net.biases]
        self._parameters = net.weights + net.biases
        for place, each in enumerate(self._parameters):
            self._memories.setdefault(place, np.zeros((self.memories, each.size), np.float32))

    @np.errstate(all="ignore")
    def update(self, gradients: Sequence[Floats], rate: float) -> None:
        self.t += 1
        if list(map(id, [*self._net.weights, *self._net.biases])) != list(map(id, self._parameters)):
            self._take_over()  # some have been set since the last update
        for place, (parameters, g) in enumerate(zip(self._parameters, gradients, strict=True)):
            w = parameters.reshape(-1)
            memory = self._memories[place]
            decay = self._weight_decay if place < len(self._net.weights) else 0
            for block in (slice(start, start + BLOCK) for start in range(0, w.size, BLOCK)):
                if decay:
                    w[block] *= 1 - rate * decay
                self.move(w[block], g.reshape(-1)[block], rate, *memory[:, block])
            if self.t % FLUSH_EVERY == 0:  # what gets no gradient fades into the denormal floats, which are slow
                for values in (w, memory):
                    values *= np.abs(values) > NEGLIGIBLE


class Momentum(Optimizer):
    """A ball that keeps rolling."""

    memories = 1
    KEEP = 0.9

    def move(self, w: Floats, g: Floats, rate: float, *memory: Floats) -> None:
        (velocity,) = memory
        velocity *= self.KEEP
        velocity += g
        w -= rate * velocity


class Adam(Optimizer):
    """A step size for each parameter, from running averages of its gradient (m) and of that squared (v)."""

    memories = 2
    BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8

    def move(self, w: Floats, g: Floats, rate: float, *memory: Floats) -> None:
        m, v = memory
        m *= self.BETA_1
        m += (1 - self.BETA_1) * g
        v *= self.BETA_2
        v += (1 - self.BETA_2) * np.square(g)
        # Both averages start at zero, so early on they are too small by these factors.
        m_so_far, root_v_so_far = 1 - self.BETA_1**self.t, (1 - self.BETA_2**self.t) ** 0.5
        w -= rate * root_v_so_far / m_so_far * m / (np.sqrt(v) + self.EPSILON * root_v_so_far)


OPTIMIZERS: dict[str, type[Optimizer]] = {"sgd": Optimizer, "momentum": Momentum, "adam": Adam}
