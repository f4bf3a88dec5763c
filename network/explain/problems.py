"""Problems with two inputs, so small that a network's every answer fits in one picture."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from network.arrays import Floats
from network.core.design import Design

XOR_INPUTS = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR_TARGETS = [[0], [1], [1], [0]]
XOR = Design(layers=(2, 2, 1), learning_rate=1.5, epochs=10_000, tolerance=0.001)
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)  # spreads points evenly, as a sunflower does its seeds


class Problem(NamedTuple):
    inputs: Floats
    targets: Floats
    design: Design
    span: tuple[float, float]  # of each input, in its picture


def _gate(*answers: int) -> Problem:
    return Problem(np.array(XOR_INPUTS, float), np.array(answers, float)[:, None], XOR, (-0.25, 1.25))


def _scattered(radii: Floats, angles: Floats, hidden: tuple[int, ...]) -> Problem:
    """Every second point has the target 1."""
    inputs = (3 * radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])).round(2)
    design = replace(XOR, layers=(2, *hidden, 1), activation="tanh", learning_rate=0.02, tolerance=0.5)
    return Problem(inputs, (np.arange(len(inputs)) % 2.0)[:, None], design, (-3.4, 3.4))


def _circle(count: int = 80) -> Problem:
    pair, is_inside = np.divmod(np.arange(count), 2)
    outwards = (pair + 0.5) / (count / 2)
    return _scattered(np.where(is_inside, 0.5 * outwards**0.5, 0.72 + 0.28 * outwards), pair * GOLDEN_ANGLE, (4,))


def _spiral(count: int = 100) -> Problem:
    pair, arm = np.divmod(np.arange(count), 2)
    radii = 0.12 + 0.88 * pair / pair.max()
    return _scattered(radii, 8.5 * radii + np.pi * arm, (8, 8))


PROBLEMS = {"XOR": _gate(0, 1, 1, 0), "AND": _gate(0, 0, 0, 1), "Circle": _circle(), "Spiral": _spiral()}
