"""Checks that say what was expected, kept apart so that the mathematics reads without them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.core.activations import ACTIVATIONS, Activation
from network.errors import SettingError, look_up

MAX_LAYERS = 64
MAX_LAYER_SIZE = 16_384
MAX_PARAMETERS = 25_000_000


def count_parameters(sizes: Sequence[int], bias: bool = True) -> int:
    return sum((inputs + bias) * outputs for inputs, outputs in pairwise(sizes))


def layer_sizes(sizes: Sequence[int]) -> list[int]:
    if np.ndim(sizes) != 1 or not 2 <= len(sizes) <= MAX_LAYERS:
        raise SettingError(f"expected a list of 2 to {MAX_LAYERS} layer sizes, such as [2, 3, 1]")
    for size in sizes:
        if not isinstance(size, Integral) or not 1 <= int(size) <= MAX_LAYER_SIZE:
            raise SettingError(f"expected a whole layer size from 1 to {MAX_LAYER_SIZE:,}, not {size}")
    checked = [int(size) for size in sizes]
    if (count := count_parameters(checked)) > MAX_PARAMETERS:
        raise SettingError(f"these layers have {count:,} parameters; the limit is {MAX_PARAMETERS:,}")
    return checked


def activation(wanted: str | Activation) -> Activation:
    if isinstance(wanted, str):
        return look_up("activation", wanted, ACTIVATIONS)
    if isinstance(wanted, type):
        raise SettingError(f"expected an activation and not its class: write {wanted.__name__}()")
    if not all(callable(getattr(wanted, method, None)) for method in ("forward", "backward")):
        raise SettingError(f"expected an activation with forward(z) and backward(z, a, blame), not {wanted!r:.60}")
    return wanted


def rows(what: str, values: ArrayLike, width: int) -> Floats:
    """`values` as float32 with one sample a row. A lone sample becomes one row."""
    expected = f"expected {what} of shape (samples, {width})"
    try:
        array = np.asarray(values, np.float32)
    except (TypeError, ValueError) as error:
        raise SettingError(f"{expected}, as rows of numbers of one length") from error
    if array.ndim not in (1, 2) or array.shape[-1] != width:
        raise SettingError(f"{expected}, not {array.shape}")
    return array.reshape(-1, width)


def targets(values: ArrayLike, output_shape: tuple[int, ...]) -> Floats:
    array = rows("targets", values, output_shape[1])
    if len(array) != output_shape[0]:
        raise SettingError(f"expected targets of shape {output_shape}, a row an input, not {array.shape}")
    return array


def check_parameters(sizes: Sequence[int], weights: Sequence[Floats], biases: Sequence[Floats]) -> None:
    """Students set weights by hand, and numpy would broadcast some wrong shapes without a word."""
    expected = list(pairwise(sizes))
    if (found := [np.shape(each) for each in weights]) != expected:
        raise SettingError(f"expected weights of shapes {expected}, (inputs, outputs) a layer, not {found}")
    lengths = [(size,) for size in sizes[1:]]
    if (found := [np.shape(each) for each in biases]) not in (lengths, []):
        raise SettingError(f"expected biases of shapes {lengths}, not {found}")


def hidden_neurons(sizes: Sequence[int], layer: int, neurons: Iterable[int]) -> list[int]:
    if not isinstance(layer, Integral) or not 0 < layer < len(sizes) - 1:
        known = f"from 1 to {len(sizes) - 2}" if len(sizes) > 2 else "and this network has none"
        raise SettingError(f"expected a hidden layer, {known}, not {layer!r}")
    chosen = list(neurons) if isinstance(neurons, Iterable) else [neurons]
    if not all(
        isinstance(each, Integral) and not isinstance(each, bool) and 0 <= each < sizes[layer] for each in chosen
    ):
        raise SettingError(f"expected neurons from 0 to {sizes[layer] - 1}, not {chosen!r:.40}")
    return chosen
