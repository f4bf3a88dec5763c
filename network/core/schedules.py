"""How the learning rate changes: a factor for it, from the share of the run that is done (0 to 1)."""

import math
from collections.abc import Callable

WARM_UP = 0.1


def constant(done: float) -> float:
    return 1.0


def cosine(done: float) -> float:
    """Large steps to find a valley, then ever smaller ones to settle in it."""
    return (1 + math.cos(math.pi * done)) / 2


def one_cycle(done: float) -> float:
    """Like cosine after a gentle start, since the first gradients are the wildest."""
    if done < WARM_UP:
        return 0.05 + 0.95 * done / WARM_UP
    return cosine((done - WARM_UP) / (1 - WARM_UP))


SCHEDULES: dict[str, Callable[[float], float]] = {
    "constant": constant,
    "cosine": cosine,
    "one_cycle": one_cycle,
}
