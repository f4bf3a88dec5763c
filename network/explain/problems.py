"""These are the Playground's problems. They have two inputs, so all of a network's answers fit in one picture."""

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
CLOUD = 20  # With noise, each of a logic gate's four points becomes this many.
SPREAD = 0.16  # the standard deviation at a noise of 1, as a share of the picture's side


@dataclass(frozen=True, eq=False)
class LabelledPoints:
    """These are samples with two inputs and a target of 0 or 1. The network never learns from a test point."""

    inputs: Floats
    targets: Floats
    is_test: Mask

    @staticmethod
    def of(inputs: ArrayLike = (), targets: ArrayLike = (), is_test: ArrayLike = False) -> "LabelledPoints":
        column = np.reshape(targets, (-1, 1)).astype(float)
        return LabelledPoints(np.reshape(inputs, (-1, 2)).round(2), column, np.full(len(column), is_test, bool))

    def __len__(self) -> int:
        return len(self.inputs)

    def __getitem__(self, rows: Mask) -> "LabelledPoints":
        return LabelledPoints(self.inputs[rows], self.targets[rows], self.is_test[rows])

    def __add__(self, other: "LabelledPoints") -> "LabelledPoints":
        inputs = np.vstack([self.inputs, other.inputs])
        targets = np.vstack([self.targets, other.targets])
        return LabelledPoints(inputs, targets, np.append(self.is_test, other.is_test))

    def distances_to(self, place: ArrayLike) -> Floats:
        distances: Floats = np.linalg.norm(self.inputs - np.asarray(place), axis=1)
        return distances


class Problem(NamedTuple):
    """A problem is a pattern of points, with a design that can learn it."""

    pattern: Callable[[bool], LabelledPoints]  # where its points lie before any noise, given whether there will be some
    design: Design
    suited_to: int  # how many training points the design's learning rate suits
    span: tuple[float, float] = (-3.4, 3.4)  # of each input, in its picture

    @property
    def side(self) -> float:
        return self.span[1] - self.span[0]

    def points(self, noise: float) -> LabelledPoints:
        """Return the points, each moved by Gaussian noise. More noise moves a point further the same way."""
        clean = self.pattern(noise > 0)
        offsets = np.random.default_rng(0).normal(0, noise * SPREAD * self.side, clean.inputs.shape)
        margin = self.side / 50
        inputs = (clean.inputs + offsets).clip(self.span[0] + margin, self.span[1] - margin)
        return LabelledPoints.of(inputs, clean.targets, clean.is_test)


def _gate(answers: list[int], is_noisy: bool) -> LabelledPoints:
    """Return the points of a logic gate that gives these answers for 00, 01, 10 and 11."""
    if not is_noisy:
        return LabelledPoints.of(XOR_INPUTS, answers)
    is_test = np.arange(4 * CLOUD) >= 2 * CLOUD
    return LabelledPoints.of(XOR_INPUTS * CLOUD, answers * CLOUD, is_test)


def _polar(radii: Floats, angles: Floats, targets: ArrayLike, is_test: bool) -> LabelledPoints:
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    return LabelledPoints.of(RADIUS * radii[:, None] * directions, targets, is_test)


def _circle(is_noisy: bool, count: int = 80) -> LabelledPoints:
    """Return a disc inside a ring. Each test point lies opposite a training point."""
    pair, is_inside = np.divmod(np.arange(count), 2)
    outwards = (pair + 0.5) / (count / 2)
    radii = np.where(is_inside, 0.5 * outwards**0.5, 0.72 + 0.28 * outwards)
    angles = pair * GOLDEN_ANGLE
    return _polar(radii, angles, is_inside, False) + _polar(radii, angles + np.pi, is_inside, True)


def _spiral(is_noisy: bool, count: int = 100) -> LabelledPoints:
    """Return two spiral arms. The test points lie halfway between the training points."""
    pair, arm = np.divmod(np.arange(count), 2)
    radii = 0.12 + 0.88 * pair / pair.max()
    between = 0.12 + 0.88 * (pair - 0.5) / pair.max()
    training = _polar(radii, 8.5 * radii + np.pi * arm, arm, False)
    return training + _polar(between, 8.5 * between + np.pi * arm, arm, True)


PROBLEMS = {
    "XOR": Problem(partial(_gate, [0, 1, 1, 0]), GATES, 4, (-0.25, 1.25)),
    "AND": Problem(partial(_gate, [0, 0, 0, 1]), GATES, 4, (-0.25, 1.25)),
    "Circle": Problem(_circle, replace(SCATTERED, layers=(2, 4, 1)), 80),
    "Spiral": Problem(_spiral, replace(SCATTERED, layers=(2, 8, 8, 1)), 100),
    "Your own": Problem(lambda is_noisy: LabelledPoints.of(), replace(SCATTERED, layers=(2, 8, 8, 1)), 100),
}
