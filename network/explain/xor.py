"""XOR on [2, 2, 1], a step at a time, with a way back."""

from collections import deque
from dataclasses import replace

import numpy as np

from network.arrays import Floats
from network.core.design import Design
from network.core.mlp import Network
from network.explain.step import LearningStep, learning_step

XOR_INPUTS = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR_TARGETS = [[0], [1], [1], [0]]
XOR = Design(layers=(2, 2, 1), learning_rate=1.5, epochs=10_000, tolerance=0.001)
PATIENCE = 3_000  # steps. Most starts cross a long plateau before they learn, and that is not being stuck.
MEMORY = 20_000


class XorLab:
    """`step` is the step about to be taken: all four samples at once, as in `inkling train --preset xor`."""

    def __init__(self) -> None:
        self.rate = XOR.learning_rate
        self.seed = XOR.seed
        self.restart(self.seed)

    def restart(self, seed: int) -> None:
        self.seed = seed
        self.start_from(replace(XOR, seed=seed).new_network())

    def start_from(self, net: Network) -> None:
        self.steps_taken = 0
        self._past: deque[tuple[Network, float]] = deque(maxlen=MEMORY)
        self._look_at(net)

    def _look_at(self, net: Network) -> None:
        self.step: LearningStep = learning_step(net, XOR_INPUTS, XOR_TARGETS, self.rate)

    def set_rate(self, rate: float) -> None:
        self.rate = rate
        self._look_at(self.step.before)

    def advance(self) -> None:
        self._past.append((self.step.before, self.step.error))
        self.steps_taken += 1
        self._look_at(self.step.after)

    @property
    def can_go_back(self) -> bool:
        return bool(self._past)

    def back(self) -> None:
        self.steps_taken -= 1
        self._look_at(self._past.pop()[0])

    @property
    def is_solved(self) -> bool:
        return self.step.error <= (XOR.tolerance or 0)

    @property
    def is_stuck(self) -> bool:
        """Some answer is still wrong, and the error has all but stopped falling."""
        error = self.step.error
        if error < 0.1:
            return False
        gradients = self.step.gradients
        if not any(np.abs(each).max() > 1e-9 for each in gradients.weights + gradients.biases):
            return True
        return len(self._past) >= PATIENCE and not error < 0.98 * self._past[-PATIENCE][1]

    def surface(self, side: int, low: float, high: float) -> Floats:
        """The output over a square of inputs. The first input grows rightwards, the second upwards."""
        first, second = np.meshgrid(np.linspace(low, high, side), np.linspace(high, low, side))
        return self.step.before.predict(np.column_stack([first.ravel(), second.ravel()])).reshape(side, side)
