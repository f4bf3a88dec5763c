"""Backpropagation carried one layer further, to the pixels: which ink matters, and which would be ideal."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from network import shapes
from network.activations import Softmax
from network.arrays import Floats, Integers
from network.errors import SettingError
from network.files import Pulse, no_pulse
from network.ink.marks import PIXELS, SIDE
from network.mlp import Network

FADE_STEPS = 16
CLIMB_STEPS = 120
INK = 100
FADE = 0.1
PACE = 0.02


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
    pixels = shapes.rows("a frame", np.ravel(frame), net.sizes[0])
    for output in (digit, against or 0):
        if not isinstance(output, Integral) or not 0 <= int(output) < net.sizes[-1]:
            raise SettingError(f"expected an output from 0 to {net.sizes[-1] - 1}, not {output!r}")
    fades = (np.arange(FADE_STEPS, dtype=np.float32)[:, None] + 0.5) / FADE_STEPS
    slopes = lead_slopes(net, fades * pixels, np.full(FADE_STEPS, digit), against)
    support: Floats = pixels[0] * slopes.mean(axis=0)
    return support


def ideal_inputs(net: Network, pulse: Pulse = no_pulse) -> Floats:
    """For each output, the frame that excites it most, found by climbing its slope from a grey page.

    Left free, the climb ends in speckle. So the ink is rationed to about a digit's worth, and the slope is
    taken at shaken copies, which favours shapes that still work when they are drawn a little differently.
    """
    outputs = np.arange(net.sizes[-1])
    random = np.random.default_rng(0)
    y, x = np.indices((SIDE, SIDE)).reshape(2, PIXELS) - SIDE // 2
    inside = (np.abs(x) < 9) & (np.abs(y) < 11)  # where framing puts ink
    frames = np.tile(0.2 * inside, (len(outputs), 1)).astype(np.float32)
    for _ in range(CLIMB_STEPS):
        pulse()
        shift = int(random.integers(-1, 2)) + SIDE * int(random.integers(-1, 2))
        shaken = np.roll(frames, shift, axis=1)
        slopes = _blurred(np.roll(lead_slopes(net, shaken, outputs), -shift, axis=1))
        frames = (1 - FADE) * frames + PACE * slopes / (slopes.std(axis=1, keepdims=True) + 1e-20)
        excess = np.maximum((frames * inside).clip(0, 1).sum(axis=1, keepdims=True) - INK, 0)
        frames = (frames - excess / INK).clip(0, 1) * inside
    return frames


def _blurred(frames: Floats) -> Floats:
    spread = (np.eye(SIDE, k=-1) + 3 * np.eye(SIDE) + np.eye(SIDE, k=1)).astype(np.float32) / 5
    return (spread @ frames.reshape(-1, SIDE, SIDE) @ spread).reshape(-1, PIXELS)
