"""Backpropagation carried one layer further, to the pixels: which ink matters, and which would be ideal."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats, Integers
from network.core import checks
from network.core.activations import Softmax
from network.core.mlp import Network
from network.data.mnist import mnist
from network.errors import SettingError
from network.ink.marks import PIXELS, SIDE, to_floats
from network.stopping import stop_if_asked

FADE_STEPS = 16
SEARCHED = 3_000
AVERAGED = 60
CLIMB_STEPS = 60
PACE = 0.008
TETHER = 0.05


def lead_slopes(net: Network, frames: Floats, digits: Integers, against: int | None = None) -> Floats:
    """How each pixel moves a digit's lead: its output's weighted sum, less that of its rivals.

    Sums are used because outputs flatten near 0 and 1, where nothing would seem to matter.
    """
    a = net.forward(frames)
    own = np.eye(net.sizes[-1], dtype=np.float32)[digits]
    if against is None:  # all others, the strongest counting most: the slope of log Σ exp
        sums = net.weighted_sums(len(net.weights) - 1, a[-2])
        rivals = Softmax().forward(np.where(own, -np.inf, sums))
    else:
        rivals = np.eye(net.sizes[-1], dtype=np.float32)[against]
    return net.deltas(a, own - rivals)[0] @ np.transpose(net.weights[0])


def evidence(net: Network, frame: ArrayLike, digit: int, against: int | None = None) -> Floats:
    """Each pixel's support for `digit`, against one other output or against all. Negative values oppose it.

    The ink is faded in from a blank page, and each pixel is credited with what it adds to the digit's lead
    on the way (integrated gradients). So the values add up to the lead that the ink has brought.
    """
    pixels = checks.rows("a frame", np.ravel(frame), net.sizes[0])
    for output in (digit, against or 0):
        if not isinstance(output, Integral) or not 0 <= int(output) < net.sizes[-1]:
            raise SettingError(f"expected an output from 0 to {net.sizes[-1] - 1}, not {output!r}")
    fades = (np.arange(FADE_STEPS, dtype=np.float32)[:, None] + 0.5) / FADE_STEPS
    slopes = lead_slopes(net, fades * pixels, np.full(FADE_STEPS, digit), against)
    support: Floats = pixels[0] * slopes.mean(axis=0)
    return support


def ideal_inputs(net: Network) -> Floats:
    """For each output, a frame that excites it as much as can be found, by climbing its slope.

    From a blank page a deep network sees "not a digit" in every direction, so the climb starts at the average
    of the training digits that the output likes best. Smoothing the slope keeps it from ending in speckle.
    """
    outputs = np.arange(net.sizes[-1])
    digits = to_floats(mnist("train").pixels[:SEARCHED])
    leads = []
    for some in np.split(digits, SEARCHED // 100):
        stop_if_asked()
        leads.append(_leads(net, some))
    average = digits[np.argsort(-np.concatenate(leads), axis=0)[:AVERAGED]].mean(axis=0)
    best: Floats = (2.5 * (average / average.max(axis=1, keepdims=True) - 0.4)).clip(0, 1)  # as crisp as ink
    start = frames = best
    for _ in range(CLIMB_STEPS):
        stop_if_asked()
        slopes = _blurred(lead_slopes(net, frames, outputs))
        step = PACE * slopes / (slopes.std(axis=1, keepdims=True) + 1e-20)
        frames = (frames + step + TETHER * (start - frames)).clip(0, 1)
        is_better = _leads(net, frames).diagonal() > _leads(net, best).diagonal()
        best = np.where(is_better[:, None], frames, best)
    return best


def _leads(net: Network, frames: Floats) -> Floats:
    """For each frame and output: its weighted sum, less log Σ exp of the others."""
    sums = net.weighted_sums(len(net.weights) - 1, net.forward(frames)[-2])
    others = np.where(np.eye(net.sizes[-1], dtype=bool), -np.inf, sums[:, None, :])
    leads: Floats = sums - np.logaddexp.reduce(others, axis=2)
    return leads


def _blurred(frames: Floats) -> Floats:
    spread = (np.eye(SIDE, k=-1) + 3 * np.eye(SIDE) + np.eye(SIDE, k=1)).astype(np.float32) / 5
    return (spread @ frames.reshape(-1, SIDE, SIDE) @ spread).reshape(-1, PIXELS)
