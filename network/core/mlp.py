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
from network.core.activations import Activation, Sigmoid, Softmax
from network.core.initialisers import starting_weights
from network.core.losses import LOSSES, Loss
from network.errors import SettingError, look_up

Choice = str | Activation  # one of ours by its name, or the caller's own


class Trace(NamedTuple):
    """A forward pass. `weights[l]` turns a[l] into z[l], and `activations[l]` turns that into a[l + 1]."""

    z: list[Floats]
    a: list[Floats]


class Gradients(NamedTuple):
    """∂E/∂w and ∂E/∂b, shaped like the network's weights and biases."""

    weights: list[Floats]
    biases: list[Floats]


class Network:
    """Fully connected layers. `Network([2, 3, 1])` has 2 inputs, 3 hidden neurons and 1 output.

    `activations` has one for each layer after the input, or is a single one for all hidden layers.
    The output is then softmax with cross-entropy, and sigmoid with squared error.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        activations: Choice | Sequence[Choice] = "sigmoid",
        loss: str = "squared_error",
        bias: bool = True,
        seed: int | None = None,
        init: str = "auto",
    ) -> None:
        self.sizes = checks.layer_sizes(sizes)
        self.loss = look_up("loss", loss, LOSSES)
        self.activations = choose_activations(activations, len(self.sizes) - 1, self.loss)
        self.init = init
        random = np.random.default_rng(seed)
        self.weights = [
            starting_weights(init, inputs, outputs, activation, random)
            for (inputs, outputs), activation in zip(pairwise(self.sizes), self.activations, strict=True)
        ]
        self.biases: list[Floats] = [np.zeros(size, np.float32) for size in self.sizes[1:]] if bias else []

    def weighted_sums(self, layer: int, inputs: Floats) -> Floats:
        """z = a · W + b"""
        z = inputs @ self.weights[layer]
        return z + self.biases[layer] if self.biases else z

    def trace(self, inputs: ArrayLike) -> Trace:
        """Run the forward pass, and keep what backpropagation will need."""
        checks.check_parameters(self.sizes, self.weights, self.biases)
        z = []
        a = [checks.rows("inputs", inputs, self.sizes[0])]
        for layer, activation in enumerate(self.activations):
            z.append(self.weighted_sums(layer, a[-1]))
            a.append(activation.forward(z[-1]))
        return Trace(z, a)

    def output_delta(self, trace: Trace, targets: Floats) -> Floats:
        """δ = ∂E/∂z for the output layer, where the blame starts."""
        return self.loss.delta(trace.z[-1], trace.a[-1], targets, self.activations[-1])

    def deltas(self, trace: Trace, output_delta: Floats) -> list[Floats]:
        """δ = ∂E/∂z for every layer after the input: each neuron's share of the blame."""
        deltas = [output_delta]
        for layer in reversed(range(len(self.weights) - 1)):
            blame = deltas[0] @ np.transpose(self.weights[layer + 1])
            deltas.insert(0, self.activations[layer].backward(trace.z[layer], trace.a[layer + 1], blame))
        return deltas

    def backward(self, trace: Trace, targets: Floats) -> Gradients:
        """A weight's gradient is what went into it times the blame where it leads."""
        deltas = self.deltas(trace, self.output_delta(trace, targets))
        return Gradients(
            weights=[trace.a[layer].T @ delta for layer, delta in enumerate(deltas)],
            biases=[delta.sum(axis=0) for delta in deltas] if self.biases else [],
        )

    def forward(self, inputs: ArrayLike) -> list[Floats]:
        """The activations a of every layer: the inputs first, the outputs last."""
        return self.trace(inputs).a

    def predict(self, inputs: ArrayLike) -> Floats:
        return self.forward(inputs)[-1]

    def error(self, inputs: ArrayLike, targets: ArrayLike) -> float:
        outputs = self.predict(inputs)
        return self.loss.error(outputs, checks.targets(targets, outputs.shape), self.activations[-1])

    def gradients(self, inputs: ArrayLike, targets: ArrayLike) -> Gradients:
        trace = self.trace(inputs)
        return self.backward(trace, checks.targets(targets, trace.a[-1].shape))

    def without(self, layer: int, neurons: Iterable[int]) -> Self:
        """A copy in which these neurons are off: nothing leads on from them. Layer 1 is the first hidden one."""
        off, net = checks.hidden_neurons(self.sizes, layer, neurons), self.copy()
        net.weights[layer] = np.array(net.weights[layer])
        net.weights[layer][off] = 0
        return net

    def copy(self) -> Self:
        return copy.deepcopy(self)


def choose_activations(wanted: Choice | Sequence[Choice], layers: int, loss: Loss) -> list[Activation]:
    """Return an activation for each layer after the input."""
    if isinstance(wanted, str) or not isinstance(wanted, Iterable):
        wanted = [checks.activation(wanted)] * (layers - 1) + [loss.usual_output]
    if len(wanted) != layers:
        raise SettingError(f"expected {layers} activations, one a layer after the input, not {len(wanted)}")
    activations = [checks.activation(each) for each in wanted]
    if loss.name == "cross_entropy" and not isinstance(activations[-1], Softmax | Sigmoid):
        raise SettingError(f"cross_entropy expected a softmax or sigmoid output, not {wanted[-1]}")
    return activations
