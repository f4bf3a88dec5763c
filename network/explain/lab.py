"""A small network on a small problem, a step at a time, with a way back."""

from collections import deque
from dataclasses import replace

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.explain.problems import PROBLEMS, Problem
from network.explain.step import LearningStep, learning_step

PATIENCE = 3_000  # steps. Most starts cross a long plateau before they learn, and that is not being stuck.
STILL_FALLING = 0.98  # of the error so many steps before
CLEARLY_RIGHT = 0.45  # from the target
MEMORY = 20_000


class Lab:
    """`step` is the step about to be taken: all samples at once, as in `inkling train --preset xor`."""

    def __init__(self, problem: Problem = PROBLEMS["XOR"]) -> None:
        self.problem, self.design = problem, problem.design
        self.start_from(self.design.new_network())

    def restart(self, hidden: tuple[int, ...] | None = None) -> None:
        """With other hidden layers, or else with other random weights."""
        change = {"seed": self.design.seed + 1} if hidden is None else {"layers": (2, *hidden, 1)}
        self.design = replace(self.design, **change)
        self.start_from(self.design.new_network())

    def start_from(self, net: Network) -> None:
        self.errors: list[float] = []  # before each step that was taken
        self._past: deque[Network] = deque(maxlen=MEMORY)
        self._look_at(net)

    def _look_at(self, net: Network) -> None:
        self.step: LearningStep = learning_step(net, *self.problem[:2], self.design.learning_rate)

    def set_rate(self, rate: float) -> None:
        self.design = replace(self.design, learning_rate=rate)
        self._look_at(self.step.before)

    def advance(self) -> None:
        self._past.append(self.step.before)
        self.errors.append(self.step.error)
        self._look_at(self.step.after)

    @property
    def can_go_back(self) -> bool:
        return bool(self._past)

    def back(self) -> None:
        self.errors.pop()
        self._look_at(self._past.pop())

    @property
    def wrong(self) -> int:
        """How many answers are not clearly on their target's side."""
        return int(np.sum(~(np.abs(self.step.a[-1] - self.step.targets) < CLEARLY_RIGHT)))

    @property
    def is_solved(self) -> bool:
        return self.step.error <= (self.design.tolerance or 0) and not self.wrong

    @property
    def is_stuck(self) -> bool:
        """Some answer is still wrong, and the error has all but stopped falling."""
        if not self.wrong:
            return False
        gradients = self.step.gradients
        if not any(np.abs(each).max() > 1e-9 for each in gradients.weights + gradients.biases):
            return True
        return len(self.errors) >= PATIENCE and not self.step.error < STILL_FALLING * self.errors[-PATIENCE]

    @np.errstate(all="ignore")
    def maps(self, side: int) -> list[Floats]:
        """`[layer][neuron]` is what it answers everywhere. The first input grows rightwards, the second upwards."""
        low, high = self.problem.span
        first, second = np.meshgrid(np.linspace(low, high, side), np.linspace(high, low, side))
        layers = self.step.before.forward(np.column_stack([first.ravel(), second.ravel()]))
        return [each.T.reshape(-1, side, side) for each in layers]


def neuron_names(sizes: list[int]) -> list[list[str]]:
    """As the lesson has them: the inputs x, the hidden neurons h and then k, and the output y."""
    letters = "xhk"[: len(sizes) - 1]
    return [
        *([f"{letter}{each + 1}" for each in range(size)] for letter, size in zip(letters, sizes, strict=False)),
        ["y"],
    ]
