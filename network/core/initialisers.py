"""The weights that a layer starts with. They are random, so that its neurons differ.

Each rule gives their variance. A good one keeps a weighted sum near ±1, however many terms it has.
"""

import numpy as np

from network.arrays import Floats
from network.core.activations import RECTIFIERS, Activation
from network.errors import look_up


def auto(inputs: int, outputs: int, activation: Activation) -> float:
    """Use He initialisation for ReLU and its kin, and LeCun's for the others."""
    return he(inputs, outputs, activation) if isinstance(activation, RECTIFIERS) else 1 / inputs


def he(inputs: int, outputs: int, activation: Activation) -> float:
    """He initialisation makes up for the half of the signal that ReLU drops."""
    return 2 / inputs


def xavier(inputs: int, outputs: int, activation: Activation) -> float:
    """Xavier Glorot's initialisation is a compromise between the way forward and the way back."""
    return 2 / (inputs + outputs)


def zeros(inputs: int, outputs: int, activation: Activation) -> float:
    """This is a mistake to try: the neurons of a layer all get the same blame, and stay alike."""
    return 0


def large(inputs: int, outputs: int, activation: Activation) -> float:
    """This is another: the sums grow with each layer, so sigmoids saturate and ReLUs explode."""
    return 1


INITS = {rule.__name__: rule for rule in (auto, he, xavier, zeros, large)}


def starting_weights(
    init: str, inputs: int, outputs: int, activation: Activation, random: np.random.Generator
) -> Floats:
    variance = look_up("init", init, INITS)(inputs, outputs, activation)
    return random.standard_normal((inputs, outputs), np.float32) * np.float32(variance**0.5)
