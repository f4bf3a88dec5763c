"""A counterfactual explanation is a small change that makes a network read a frame as something else.

Following the gradient freely gives speckles that mean nothing to a person (an adversarial example). So each dab of a
soft brush paints a little of a real sample of the wanted answer, wherever that helps most. Then the dabs that are not
needed are taken back.
"""

from functools import cache

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.explain.saliency import lead_slopes, leads
from network.ink.marks import PIXELS, SIDE
from network.stopping import stop_if_asked

TRIED = 5  # This many of the nearest samples are tried.
BRUSH_RADIUS = 2.6
CLEAR_WIN = 1.0  # the lead at which a change is enough


@cache
def _brushes() -> Floats:
    """Return a frame for each dab that can be made: a soft disc around every second pixel of every second row."""
    points = np.indices((SIDE, SIDE)).reshape(2, PIXELS).T
    middles = points[(points % 2 == 0).all(axis=1)]
    brushes: Floats = ((BRUSH_RADIUS - np.linalg.norm(middles[:, None] - points, axis=2)) / 1.2).clip(0, 1)
    return brushes.astype(np.float32)


def smallest_change(net: Network, frame: Floats, wanted: int, samples: Floats) -> Floats | None:
    """Return the frame, changed just enough to be read as the output `wanted`.

    `samples` are frames of that answer. Return None if the network misreads all of the nearest ones.
    """
    if not len(samples):
        return None
    distances = ((samples - frame) ** 2).sum(axis=1)
    nearest = samples[np.argsort(distances)[: 4 * TRIED]]
    goals = nearest[leads(net, nearest)[:, wanted] > 0][:TRIED]
    changed = [_towards(net, frame, wanted, goal) for goal in goals]
    return min(changed, key=lambda each: np.abs(each - frame).sum(), default=None)


def _towards(net: Network, frame: Floats, wanted: int, goal: Floats) -> Floats:
    """Paint parts of `goal` over the frame, by a greedy search, until the wanted output wins."""
    brushes = _brushes()
    enough = min(CLEAR_WIN, 0.9 * float(leads(net, goal[None])[0, wanted]))
    dabs: list[int] = []

    def painted(some: list[int]) -> Floats:
        changed: Floats = frame + (goal - frame) * brushes[some].max(axis=0, initial=0)
        return changed

    def wins(changed: Floats) -> bool:
        return bool(leads(net, changed[None])[0, wanted] >= enough)

    changed = painted(dabs)
    while not wins(changed) and len(dabs) < len(brushes):
        stop_if_asked()
        slopes = lead_slopes(net, changed[None], np.array([wanted]))[0]
        gains = brushes @ ((goal - changed) * slopes)
        gains[brushes @ np.abs(goal - changed) < 0.05] = -1e30  # nothing is left to paint there
        gains[dabs] = -np.inf
        dabs.append(int(gains.argmax()))
        changed = painted(dabs)
    for dab in dabs[::-1]:
        fewer = [each for each in dabs if each != dab]
        if wins(painted(fewer)):
            dabs = fewer
    return painted(dabs)
