"""The smallest change that makes a network read a frame as something else.

Left to itself, the slope leads to speckle that means nothing to a person. So each dab of a soft brush paints
a little of a real sample of what is wanted, wherever that helps most. Then the needless dabs are taken back.
"""

from functools import cache

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.explain.saliency import lead_slopes, leads
from network.ink.marks import PIXELS, SIDE
from network.stopping import stop_if_asked

TRIED = 5  # samples, the nearest first
BRUSH_RADIUS = 2.6
CLEAR_WIN = 1.0  # the lead at which a change is enough


@cache
def _brushes() -> Floats:
    points = np.indices((SIDE, SIDE)).reshape(2, PIXELS).T
    middles = points[(points % 2 == 0).all(axis=1)]
    brushes: Floats = ((BRUSH_RADIUS - np.linalg.norm(middles[:, None] - points, axis=2)) / 1.2).clip(0, 1)
    return brushes.astype(np.float32)


def smallest_change(net: Network, frame: Floats, wanted: int, samples: Floats) -> Floats | None:
    """`samples` are frames of what is `wanted`. None if the network reads none of the nearest so."""
    nearest = samples[np.argsort(((samples - frame) ** 2).sum(axis=1))[: 4 * TRIED]]
    goals = nearest[leads(net, nearest)[:, wanted] > 0][:TRIED] if len(nearest) else nearest
    return min(
        (_towards(net, frame, wanted, goal) for goal in goals),
        key=lambda each: np.abs(each - frame).sum(),
        default=None,
    )


def _towards(net: Network, frame: Floats, wanted: int, goal: Floats) -> Floats:
    brushes, enough = _brushes(), min(CLEAR_WIN, 0.9 * float(leads(net, goal[None])[0, wanted]))
    dabs: list[int] = []

    def painted(some: list[int]) -> Floats:
        changed: Floats = frame + (goal - frame) * brushes[some].max(axis=0, initial=0)
        return changed

    def wins(changed: Floats) -> bool:
        return bool(leads(net, changed[None])[0, wanted] >= enough)

    while not wins(changed := painted(dabs)) and len(dabs) < len(brushes):
        stop_if_asked()
        gains = brushes @ ((goal - changed) * lead_slopes(net, changed[None], np.array([wanted]))[0])
        gains[brushes @ np.abs(goal - changed) < 0.05] = -1e30  # nothing is left to paint there
        gains[dabs] = -np.inf
        dabs.append(int(gains.argmax()))
    for dab in dabs[::-1]:
        if wins(painted(fewer := [each for each in dabs if each != dab])):
            dabs = fewer
    return painted(dabs)
