"""A small network on a small problem, a step at a time, with a way back."""

from collections import deque
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.core.mlp import Network
from network.errors import SettingError
from network.explain.problems import PROBLEMS, Points, Problem
from network.explain.step import LearningStep, learning_step

PATIENCE = 3_000  # steps. Most starts cross a long plateau before they learn, and that is not being stuck.
STILL_FALLING = 0.98  # of the error so many steps before
CLEARLY_RIGHT = 0.45  # from the target
OVERFITTED = 1.2  # times the lowest test error
CLEARLY_WORSE = 1.0  # than the lowest test error: as much as two points that are wholly wrong
MEMORY = 5_000  # steps that can be taken back
MOST_POINTS = 1_000


class Lab:
    """`step` is the step about to be taken: all training points at once, as in `inkling train --preset xor`."""

    def __init__(self, problem: Problem = PROBLEMS["XOR"]) -> None:
        self.problem = problem
        self.design = problem.design
        self.noise = 0.0
        self._given = problem.points(self.noise)
        self._added = Points.of()
        self._is_rate_chosen = False
        self._sort_points()
        self.start_from(self.design.new_network())

    def restart(self, **changes: Any) -> None:
        """Start again with these settings of the design changed, or else with other random weights."""
        self.design = replace(self.design, **changes or {"seed": self.design.seed + 1})
        self.start_from(self.design.new_network())

    def start_from(self, net: Network) -> None:
        self.errors: list[float] = []  # before each step that was taken
        self.test_errors: list[float] = []
        self._past: deque[Network] = deque(maxlen=MEMORY)
        self._changed_at = 0  # earlier errors belong to other points or settings
        self._look_at(net)

    def adjust(self, **changes: float) -> None:
        """Carry on with another `learning_rate` or `weight_decay`."""
        self.design = replace(self.design, **changes)  # type: ignore[arg-type]
        self._is_rate_chosen |= "learning_rate" in changes
        self._carry_on()

    def set_noise(self, noise: float) -> None:
        """Scatter the problem's own points afresh. Those that were added stay where they are."""
        self.noise = noise
        self._given = self.problem.points(noise)
        self._take_points()

    def add(self, points: Points) -> None:
        if len(self._given) + len(self._added) + len(points) > MOST_POINTS:
            raise SettingError(f"the map holds at most {MOST_POINTS:,} points: erase some first")
        self._added += points
        self._take_points()

    def erase(self, place: ArrayLike, reach: float) -> None:
        self._given = self._given[self._given.distances_to(place) > reach]
        self._added = self._added[self._added.distances_to(place) > reach]
        self._take_points()

    @property
    def is_edited(self) -> bool:
        return len(self._added) > 0 or len(self._given) < len(self.problem.pattern(self.noise > 0))

    def reset_points(self) -> None:
        self._added = Points.of()
        self.set_noise(self.noise)

    def _sort_points(self) -> None:
        points = self._given + self._added
        self.training = points[~points.is_test]
        self.tests = points[points.is_test]

    def _take_points(self) -> None:
        self._sort_points()
        if not self._is_rate_chosen:  # the error is a sum, so more points make a longer step
            share = self.problem.suited_to / max(len(self.training), self.problem.suited_to)
            rate = float(f"{share * self.problem.design.learning_rate:.2g}")
            self.design = replace(self.design, learning_rate=rate)
        self._carry_on()

    def _carry_on(self) -> None:
        self._changed_at = len(self.errors)
        self._look_at(self.step.before)

    @np.errstate(all="ignore")
    def _look_at(self, net: Network) -> None:
        training, tests, design = self.training, self.tests, self.design
        self.step: LearningStep = learning_step(
            net, training.inputs, training.targets, design.learning_rate, design.weight_decay
        )
        # Scaled to as many points as the training error sums over, so that the two can be compared.
        self.test_error = net.error(tests.inputs, tests.targets) * len(training) / len(tests) if tests else np.nan

    def advance(self) -> None:
        self._past.append(self.step.before)
        self.errors.append(self.step.error)
        self.test_errors.append(self.test_error)
        self._look_at(self.step.after)

    @property
    def can_go_back(self) -> bool:
        return bool(self._past)

    def back(self) -> None:
        self.errors.pop()
        self.test_errors.pop()
        self._changed_at = min(self._changed_at, len(self.errors))
        self._look_at(self._past.pop())

    @np.errstate(all="ignore")
    def right(self, points: Points) -> int:
        """Count the points whose answer is on their target's side."""
        return int(np.sum(np.abs(self.step.before.predict(points.inputs) - points.targets) < 0.5))

    @property
    def _are_all_clear(self) -> bool:
        return bool(np.all(np.abs(self.step.a[-1] - self.step.targets) < CLEARLY_RIGHT))

    @property
    def is_solved(self) -> bool:
        return len(self.training) > 0 and self.step.error <= (self.design.tolerance or 0) and self._are_all_clear

    @property
    def has_settled(self) -> bool:
        """The error has all but stopped falling."""
        gradients = self.step.gradients
        if not any(np.abs(each).max() > 1e-9 for each in gradients.weights + gradients.biases):
            return True
        has_waited = len(self.errors) - self._changed_at >= PATIENCE
        return has_waited and not self.step.error < STILL_FALLING * self.errors[-PATIENCE]

    @property
    def is_stuck(self) -> bool:
        """It has settled with some answer still wrong."""
        return self.has_settled and not self._are_all_clear

    @property
    def overfitting_since(self) -> int | None:
        """The step with the lowest test error, if that has clearly risen since while the training error fell."""
        if len(self.errors) == self._changed_at:
            return None
        best = self._changed_at + int(np.argmin(self.test_errors[self._changed_at :]))
        lowest = self.test_errors[best]
        has_risen = self.test_error > max(OVERFITTED * lowest, lowest + CLEARLY_WORSE)
        return best if has_risen and self.step.error < self.errors[best] else None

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
