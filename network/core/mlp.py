"""A multilayer perceptron: the forward pass and backpropagation.

Samples are rows. `weights[l][i, j]` joins neuron i of layer l to neuron j of layer l + 1.
"""

import copy
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.core import checks
from network.core.activations import ACTIVATIONS, Activation
from network.core.losses import LOSSES, Loss
from network.errors import SettingError, look_up


class Gradients(NamedTuple):
    """∂E/∂w and ∂E/∂b, shaped like the network's weights and biases."""

    weights: list[Floats]
    biases: list[Floats]


class Network:
    """Fully connected layers. `Network([2, 3, 1])` has 2 inputs, 3 hidden neurons and 1 output.

    `activations` has one name for each layer after the input, or is one name for the hidden layers.
    The output is then softmax with cross-entropy, and sigmoid with squared error.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        activations: str | Sequence[str] = "sigmoid",
        loss: str = "squared_error",
        bias: bool = True,
        seed: int | None = None,
    ) -> None:
        self.sizes = checks.layer_sizes(sizes)
        self.loss = look_up("loss", loss, LOSSES)
        self.activations = choose_activations(activations, len(self.sizes) - 1, self.loss)
        random = np.random.default_rng(seed)
        self.weights = [
            starting_weights(inputs, outputs, activation, random)
            for (inputs, outputs), activation in zip(pairwise(self.sizes), self.activations, strict=True)
        ]
        self.biases: list[Floats] = [np.zeros(size, np.float32) for size in self.sizes[1:]] if bias else []

    def weighted_sums(self, layer: int, inputs: Floats) -> Floats:
        """z = a · W + b"""
        z = inputs @ self.weights[layer]
        return z + self.biases[layer] if self.biases else z

    def forward(self, inputs: ArrayLike) -> list[Floats]:
        """The activations a of every layer: the inputs first, the outputs last."""
        checks.check_parameters(self.sizes, self.weights, self.biases)
        a = [checks.rows("inputs", inputs, self.sizes[0])]
        for layer, activation in enumerate(self.activations):
            z = self.weighted_sums(layer, a[layer])
            a.append(activation.forward(z))
        return a

    def deltas(self, a: list[Floats], output_delta: Floats) -> list[Floats]:
        """δ = ∂E/∂z for every layer after the input: each neuron's share of the blame."""
        deltas = [output_delta]
        for layer in reversed(range(1, len(self.weights))):
            blame = deltas[0] @ np.transpose(self.weights[layer])
            deltas.insert(0, self.activations[layer - 1].backward(a[layer], blame))
        return deltas

    def backward(self, a: list[Floats], targets: Floats) -> Gradients:
        """A weight's gradient is what went into it times the blame where it leads."""
        deltas = self.deltas(a, self.loss.delta(a[-1], targets, self.activations[-1]))
        return Gradients(
            weights=[a[layer].T @ delta for layer, delta in enumerate(deltas)],
            biases=[delta.sum(axis=0) for delta in deltas] if self.biases else [],
        )

    def predict(self, inputs: ArrayLike) -> Floats:
        return self.forward(inputs)[-1]

    def error(self, inputs: ArrayLike, targets: ArrayLike) -> float:
        outputs = self.predict(inputs)
        return self.loss.error(outputs, checks.targets(targets, outputs.shape), self.activations[-1])

    def gradients(self, inputs: ArrayLike, targets: ArrayLike) -> Gradients:
        a = self.forward(inputs)
        return self.backward(a, checks.targets(targets, a[-1].shape))

    def without(self, layer: int, neurons: Iterable[int]) -> Self:
        """A copy in which these neurons are off: nothing leads on from them. Layer 1 is the first hidden one."""
        off, net = checks.hidden_neurons(self.sizes, layer, neurons), self.copy()
        net.weights[layer] = np.array(net.weights[layer])
        net.weights[layer][off] = 0
        return net

    def copy(self) -> Self:
        return copy.deepcopy(self)


def starting_weights(inputs: int, outputs: int, activation: Activation, random: np.random.Generator) -> Floats:
    """Random, so that neurons differ, and scaled so that a sum starts near ±1 however many terms it has."""
    variance = (2 if activation.name == "relu" else 1) / inputs  # ReLU drops half of the signal
    return random.standard_normal((inputs, outputs), np.float32) * np.float32(variance**0.5)


def choose_activations(names: str | Sequence[str], layers: int, loss: Loss) -> list[Activation]:
    if isinstance(names, str):
        look_up("activation", names, ACTIVATIONS)
        names = [names] * (layers - 1) + [loss.usual_output]
    if len(names) != layers:
        raise SettingError(f"expected {layers} activations, one a layer after the input, not {len(names)}")
    activations = [look_up("activation", name, ACTIVATIONS) for name in names]
    if loss.name == "cross_entropy" and names[-1] not in ("softmax", "sigmoid"):
        raise SettingError(f"cross_entropy expected a softmax or sigmoid output, not {names[-1]}")
    return activations
