"""A saliency map shows which pixels matter to an answer. It carries backpropagation one layer further, to the input.

What is explained is an output's lead: its logit, minus the log-sum-exp of the other logits. The outputs themselves are
flat near 0 and 1, where no pixel would seem to matter.
"""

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


def lead_slopes(net: Network, frames: Floats, outputs: Integers, against: int | None = None) -> Floats:
    """Return the gradient of an output's lead with respect to the pixels, for each frame and its output.

    With `against`, the lead is over that one output, and not over all the others.
    """
    return lead_deltas(net, net.trace(frames), outputs, against)[0] @ np.transpose(net.weights[0])


def lead_deltas(net: Network, trace: Trace, outputs: Integers, against: int | None = None) -> list[Floats]:
    """Return the gradient of an output's lead with respect to the weighted sums of every layer."""
    own = np.eye(net.sizes[-1], dtype=np.float32)[outputs]
    if against is None:  # The gradient of log-sum-exp is softmax, so the strongest rival counts most.
        rivals = Softmax().forward(np.where(own, -np.inf, trace.z[-1]))
    else:
        rivals = np.eye(net.sizes[-1], dtype=np.float32)[against]
    return net.deltas(trace, own - rivals)


def evidence(net: Network, frame: ArrayLike, digit: int, against: int | None = None) -> Floats:
    """Return each pixel's support for `digit`, against one other output or against all. Negative values oppose it.

    The method is integrated gradients. The ink is faded in from a blank page, and each pixel gets credit for what it
    adds to the digit's lead on the way. So the values add up to the lead that the ink has brought.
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
    """Name the region whose ink supports the answer most, and the one that opposes it most. Either may be None."""
    thirds = np.digitize(np.arange(SIDE), (11, 18))  # of the square that ink is framed in
    region_of_pixel = (3 * thirds[:, None] + thirds).ravel()
    sums = np.bincount(region_of_pixel, np.nan_to_num(support))
    supporting = REGIONS[sums.argmax()] if sums.max() > 0 else None
    is_opposed = -sums.min() > max(sums.max(), 0) / 10
    opposing = REGIONS[sums.argmin()] if is_opposed else None
    return supporting, opposing


def leads(net: Network, frames: Floats) -> Floats:
    """Return the lead of every output, for each frame."""
    logits = net.trace(frames).z[-1]
    others = np.where(np.eye(net.sizes[-1], dtype=bool), -np.inf, logits[:, None, :])
    found: Floats = logits - np.logaddexp.reduce(others, axis=2)
    return found


def blurred(frames: Floats) -> Floats:
    spread = (np.eye(SIDE, k=-1) + 3 * np.eye(SIDE) + np.eye(SIDE, k=1)).astype(np.float32) / 5
    return (spread @ frames.reshape(-1, SIDE, SIDE) @ spread).reshape(-1, PIXELS)
