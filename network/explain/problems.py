"""Problems with two inputs, so small that a network's every answer fits in one picture."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats, Mask
from network.core.design import Design

XOR_INPUTS = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR_TARGETS = [[0], [1], [1], [0]]
XOR = Design(layers=(2, 2, 1), learning_rate=1.5, epochs=10_000, tolerance=0.001)
GATES = replace(XOR, seed=136)  # Two ReLUs get stuck on XOR from most starts. From this one, every activation learns.
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)  # spreads points evenly, as a sunflower does its seeds
SCATTERED = replace(XOR, activation="tanh", learning_rate=0.02, tolerance=0.5)
RADIUS = 3  # of the circle and the spiral
CLOUD = 20  # points that a corner of a gate turns into, with noise
SPREAD = 0.16  # the standard deviation at a noise of 1, as a share of the picture's side


@dataclass(frozen=True, eq=False)
class Points:
    """Samples with two inputs and a target of 0 or 1. The network never learns from a test point."""

    inputs: Floats
    targets: Floats
    is_test: Mask

    @staticmethod
    def of(inputs: ArrayLike = (), targets: ArrayLike = (), is_test: ArrayLike = False) -> "Points":
        column = np.reshape(targets, (-1, 1)).astype(float)
        return Points(np.reshape(inputs, (-1, 2)).round(2), column, np.full(len(column), is_test, bool))

    def __len__(self) -> int:
        return len(self.inputs)

    def __getitem__(self, rows: Mask) -> "Points":
        return Points(self.inputs[rows], self.targets[rows], self.is_test[rows])

    def __add__(self, other: "Points") -> "Points":
        inputs = np.vstack([self.inputs, other.inputs])
        return Points(inputs, np.vstack([self.targets, other.targets]), np.append(self.is_test, other.is_test))

    def distances_to(self, place: ArrayLike) -> Floats:
        distances: Floats = np.linalg.norm(self.inputs - np.asarray(place), axis=1)
        return distances


class Problem(NamedTuple):
    pattern: Callable[[bool], Points]  # where its points lie before any noise, given whether there will be some
    design: Design
    suited_to: int  # how many training points the design's learning rate suits
    span: tuple[float, float] = (-3.4, 3.4)  # of each input, in its picture

    @property
    def side(self) -> float:
        return self.span[1] - self.span[0]

    def points(self, noise: float) -> Points:
        """Move each point off the pattern by chance. It always goes the same way, and further with more noise."""
        clean = self.pattern(noise > 0)
        offsets = np.random.default_rng(0).normal(0, noise * SPREAD * self.side, clean.inputs.shape)
        margin = self.side / 50
        inputs = (clean.inputs + offsets).clip(self.span[0] + margin, self.span[1] - margin)
        return Points.of(inputs, clean.targets, clean.is_test)


def _gate(answers: list[int], is_noisy: bool) -> Points:
    if not is_noisy:
        return Points.of(XOR_INPUTS, answers)
    is_test = np.arange(4 * CLOUD) >= 2 * CLOUD
    return Points.of(XOR_INPUTS * CLOUD, answers * CLOUD, is_test)


def _polar(radii: Floats, angles: Floats, targets: ArrayLike, is_test: bool) -> Points:
    return Points.of(RADIUS * radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]), targets, is_test)


def _circle(is_noisy: bool, count: int = 80) -> Points:
    pair, is_inside = np.divmod(np.arange(count), 2)
    outwards = (pair + 0.5) / (count / 2)
    radii = np.where(is_inside, 0.5 * outwards**0.5, 0.72 + 0.28 * outwards)
    angles = pair * GOLDEN_ANGLE
    return _polar(radii, angles, is_inside, False) + _polar(radii, angles + np.pi, is_inside, True)


def _spiral(is_noisy: bool, count: int = 100) -> Points:
    """The test points lie half way between the others."""
    pair, arm = np.divmod(np.arange(count), 2)
    radii, between = (0.12 + 0.88 * (pair - shift) / pair.max() for shift in (0, 0.5))
    training = _polar(radii, 8.5 * radii + np.pi * arm, arm, False)
    return training + _polar(between, 8.5 * between + np.pi * arm, arm, True)


PROBLEMS = {
    "XOR": Problem(partial(_gate, [0, 1, 1, 0]), GATES, 4, (-0.25, 1.25)),
    "AND": Problem(partial(_gate, [0, 0, 0, 1]), GATES, 4, (-0.25, 1.25)),
    "Circle": Problem(_circle, replace(SCATTERED, layers=(2, 4, 1)), 80),
    "Spiral": Problem(_spiral, replace(SCATTERED, layers=(2, 8, 8, 1)), 100),
    "Your own": Problem(lambda is_noisy: Points.of(), replace(SCATTERED, layers=(2, 8, 8, 1)), 100),
}
