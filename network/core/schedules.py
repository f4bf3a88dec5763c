"""A learning rate schedule returns a factor for the rate, given the share of the run that is done (0 to 1)."""

import math
from collections.abc import Callable

WARM_UP = 0.1  # the share of a run in which one_cycle raises the rate


def constant(done: float) -> float:
    return 1.0


def cosine(done: float) -> float:
    """Cosine annealing takes large steps to find a valley, and then smaller and smaller ones to settle in it."""
    return (1 + math.cos(math.pi * done)) / 2


def one_cycle(done: float) -> float:
    """This adds a warm-up before cosine annealing, since the first gradients are the least reliable."""
    if done < WARM_UP:
        return 0.05 + 0.95 * done / WARM_UP
    return cosine((done - WARM_UP) / (1 - WARM_UP))


SCHEDULES: dict[str, Callable[[float], float]] = {
    "constant": constant,
    "cosine": cosine,
    "one_cycle": one_cycle,
}
