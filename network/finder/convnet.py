"""The finder's network, a small U-Net. It shrinks the page twice to see further, and enlarges it again to be exact.

A convolution is a layer of an MLP that is slid over the page: the same weights look at every 3x3 patch of cells.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from network.arrays import Floats
from network.finder.outputs import CELL, OUTPUTS
from network.resources import WEIGHTS

FINDER_PATH = WEIGHTS / "finder.npz"
COARSEST = 4 * CELL  # pixels. The sides of a page are multiples of this.
PATCHES_AT_ONCE = 1024  # more would not fit into the processor's cache

Array = TypeVar("Array", bound=Any)  # numpy's when reading, and PyTorch's when training


class Layer(NamedTuple):
    inputs: int
    outputs: int
    patch: int = 3
    stride: int = 1


LAYERS = {
    "cells": Layer(2, 48, patch=CELL, stride=CELL),
    "fine": Layer(48, 48),
    "to_middle": Layer(48, 96, stride=2),
    "middle_1": Layer(96, 96),
    "middle_2": Layer(96, 96),
    "to_coarse": Layer(96, 128, stride=2),
    "coarse_1": Layer(128, 128),
    "coarse_2": Layer(128, 128),
    "from_coarse": Layer(128, 96, patch=1),
    "middle_3": Layer(96, 96),
    "from_middle": Layer(96, 48, patch=1),
    "joined": Layer(48, 64),
    "hidden": Layer(64, 96, patch=1),
    "outputs": Layer(96, OUTPUTS, patch=1),
}
LAST = "outputs"  # the only layer with no ReLU


def u_net(page: Array, layer: Callable[[str, Array], Array], doubled: Callable[[Array], Array]) -> Array:
    """Pass a page through the layers. Adding a layer's input to its output makes it a residual layer."""
    fine = layer("cells", page)
    fine = fine + layer("fine", fine)
    middle = layer("to_middle", fine)
    middle = middle + layer("middle_1", middle)
    middle = middle + layer("middle_2", middle)
    coarse = layer("to_coarse", middle)
    coarse = coarse + layer("coarse_1", coarse)
    coarse = coarse + layer("coarse_2", coarse)
    middle = middle + doubled(layer("from_coarse", coarse))
    middle = middle + layer("middle_3", middle)
    fine = fine + doubled(layer("from_middle", middle))
    return layer(LAST, layer("hidden", layer("joined", fine)))


@cache
def load_weights() -> Mapping[str, Floats]:
    """Return a matrix for each layer. Its last row holds the biases."""
    with np.load(FINDER_PATH) as file:
        return {name: file[name].astype(np.float32) for name in LAYERS}


def look_at(page: Floats) -> Floats:
    """Return the outputs for each cell of a page, as [row, column, output]."""
    weights = load_weights()

    def layer(name: str, inputs: Floats) -> Floats:
        sums = convolve(inputs, weights[name], LAYERS[name])
        return sums if name == LAST else np.maximum(sums, 0, out=sums)

    return u_net(page, layer, lambda cells: cells.repeat(2, axis=0).repeat(2, axis=1))


def convolve(inputs: Floats, weights: Floats, layer: Layer) -> Floats:
    """Lay each patch out as a row, so that one matrix product applies the layer everywhere (im2col)."""
    if layer.patch > layer.stride:
        padded = np.zeros((inputs.shape[0] + 2, inputs.shape[1] + 2, layer.inputs), np.float32)
        padded[1:-1, 1:-1] = inputs
        inputs = padded
    patches = sliding_window_view(inputs, (layer.patch, layer.patch, layer.inputs))[:: layer.stride, :: layer.stride]
    rows, columns = patches.shape[:2]
    sums = np.empty((rows, columns, layer.outputs), np.float32)
    band = max(1, PATCHES_AT_ONCE // columns)
    for top in range(0, rows, band):
        some = patches[top : top + band].reshape(-1, len(weights) - 1)
        np.matmul(some, weights[:-1], out=sums[top : top + band].reshape(-1, layer.outputs))
    sums += weights[-1]
    return sums
