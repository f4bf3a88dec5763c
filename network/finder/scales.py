"""Chooses the scale at which to look. The finder is shown a few, and the look that is surest of the ink counts."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from network.arrays import Points
from network.finder.look import FAINTEST_PEAK, Look
from network.finder.outputs import NOT_SIGNS

NEAR_ENOUGH = 0.2  # a size whose logarithm is this near to one that has been tried needs no look of its own
MOST_GUESSES = 4
SURE_ENOUGH = 0.92  # if the best look is less sure, one a little closer and one a little further off are tried
SECOND_LOOK = 1.15
ONLY_SIGNS = 0.5  # the fine for seeing nothing but signs: from far off, a fraction looks like a ÷


def surest_look(look_at: Callable[[float], Look], guesses: Iterable[float]) -> Look:
    """Return the best look, given some guesses at the height of the digits. Each look adds a guess of its own."""
    looks: dict[float, Look] = {}
    waiting = list(guesses)
    while waiting and len(looks) < MOST_GUESSES:
        guess = waiting.pop(0)
        if all(abs(math.log(guess / tried)) > NEAR_ENOUGH for tried in looks):
            looks[guess] = look_at(guess)
            if len(sizes := looks[guess].written.sizes):
                waiting.insert(1, float(np.median(sizes)) / looks[guess].zoom)
    size, merit = _best_of(looks)
    if merit < math.log(SURE_ENOUGH):
        for other in (size / SECOND_LOOK, size * SECOND_LOOK):
            looks[other] = look_at(other)
        size, _ = _best_of(looks)
    return looks[size]


def _best_of(looks: dict[float, Look]) -> tuple[float, float]:
    """Return the best look's size and merit. Each is judged on all the ink that any of them takes for writing."""
    points = np.concatenate([look.written.points for look in looks.values()])
    merits = {size: _merit(look, size, points) if len(points) else 0 for size, look in looks.items()}
    return max(merits.items(), key=lambda each: each[1])


def _merit(look: Look, size: float, points: Points) -> float:
    """Return the mean log-likelihood of the marks that own these points, less a fine for not being at their size."""
    spots = look.clipped((points - look.origin) * look.zoom)
    found = look.detections
    sureness = np.append(found.chances * found.traits.kinds.max(axis=1, initial=0), FAINTEST_PEAK)
    misfit = math.log(np.median(look.traits_of(*look.cells_at(spots)).sizes) / size)
    others = float(found.chances @ found.traits.kinds[:, NOT_SIGNS].sum(axis=1))
    fine = misfit**2 + ONLY_SIGNS * max(1 - others, 0)
    return float(np.log(sureness[look.owners_of(spots)]).mean()) - fine
