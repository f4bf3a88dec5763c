"""Backpropagation carried one layer further, to the pixels: which ink matters, and what would change the answer."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats, Integers
from network.core import checks
from network.core.activations import Softmax
from network.core.mlp import Network, Trace
from network.errors import SettingError
from network.ink.marks import PIXELS, SIDE

FADE_STEPS = 16
REGIONS = ("top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right")


def lead_slopes(net: Network, frames: Floats, digits: Integers, against: int | None = None) -> Floats:
    """How each pixel moves a digit's lead: its output's weighted sum, less that of its rivals.

    Sums are used because outputs flatten near 0 and 1, where nothing would seem to matter.
    """
    return lead_deltas(net, net.trace(frames), digits, against)[0] @ np.transpose(net.weights[0])


def lead_deltas(net: Network, trace: Trace, digits: Integers, against: int | None = None) -> list[Floats]:
    """The same for the weighted sum of each neuron."""
    own = np.eye(net.sizes[-1], dtype=np.float32)[digits]
    if against is None:  # all others, the strongest counting most: the slope of log Σ exp
        rivals = Softmax().forward(np.where(own, -np.inf, trace.z[-1]))
    else:
        rivals = np.eye(net.sizes[-1], dtype=np.float32)[against]
    return net.deltas(trace, own - rivals)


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


def telling_regions(support: Floats) -> tuple[str | None, str | None]:
    """Where the ink speaks most for the answer, and where most against it, if it does so to speak of."""
    thirds = np.digitize(np.arange(SIDE), (11, 18))  # of the square that ink is framed in
    sums = np.bincount((3 * thirds[:, None] + thirds).ravel(), np.nan_to_num(support))
    best, worst = int(sums.argmax()), int(sums.argmin())
    return REGIONS[best] if sums[best] > 0 else None, REGIONS[worst] if -sums[worst] > max(sums[best], 0) / 10 else None


def leads(net: Network, frames: Floats) -> Floats:
    """For each frame and output: its weighted sum, less log Σ exp of the others."""
    sums = net.trace(frames).z[-1]
    others = np.where(np.eye(net.sizes[-1], dtype=bool), -np.inf, sums[:, None, :])
    found: Floats = sums - np.logaddexp.reduce(others, axis=2)
    return found


def blurred(frames: Floats) -> Floats:
    spread = (np.eye(SIDE, k=-1) + 3 * np.eye(SIDE) + np.eye(SIDE, k=1)).astype(np.float32) / 5
    return (spread @ frames.reshape(-1, SIDE, SIDE) @ spread).reshape(-1, PIXELS)
