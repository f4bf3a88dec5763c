"""Starting weights that know one thing about pictures: what belongs together lies close together.

A multilayer perceptron has no idea which pixels are neighbours. From a start of noise, each neuron goes on weighing
the whole frame, and takes a small change anywhere for a new shape. One that starts as a detector of a short line or
edge stays much like one, so the next layer learns from strokes and not from pixels.
"""

import numpy as np

from network.arrays import Floats

ALONG, ACROSS = 2.2, 1.5  # how far a detector reaches, in pixels
WAVELENGTH = 5.5
STRENGTH = 4  # the length of a neuron's weights. Weaker ones would be drowned by the first steps.


def stroke_detectors(count: int, shape: tuple[int, int], margin: float, random: np.random.Generator) -> Floats:
    """Gabor's patches: a ripple under a bell, at any place and angle. Each is a column, with a row for each pixel."""
    centres = random.uniform(margin, np.subtract(shape, 1 + margin), (count, 2))
    y, x = np.indices(shape).reshape(2, -1, 1) - centres.T[:, None]
    angle, phase = random.uniform(0, 2 * np.pi, (2, count))
    along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    bell = np.exp(-((along / ALONG) ** 2 + (across / ACROSS) ** 2) / 2)
    patches = bell * np.cos(2 * np.pi * across / WAVELENGTH + phase)
    patches -= bell * patches.sum(axis=0) / bell.sum(axis=0)  # solid ink is no stroke
    weights: Floats = (STRENGTH * patches / np.linalg.norm(patches, axis=0)).astype(np.float32)
    return weights
