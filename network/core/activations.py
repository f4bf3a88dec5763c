"""What a neuron does with its weighted sum z, and how blame for the error flows back through that.

Every `backward` is the chain rule: given the outputs a and ∂E/∂a, it returns ∂E/∂z.
A class has the name of its ONNX operator.
"""

from typing import Protocol

import numpy as np

from network.arrays import Floats

# exp(-50) is as good as zero. Far beyond it, float32 overflows or turns "denormal", which is very slow.
EXP_LIMIT = 50


class Activation(Protocol):
    name: str
    slope: str  # ∂a/∂z as a student would write it

    def forward(self, z: Floats) -> Floats: ...

    def backward(self, a: Floats, blame: Floats) -> Floats: ...


class Sigmoid:
    """Squeezes any number into 0..1. It is steepest at z = 0 and almost flat far from there."""

    name = "sigmoid"
    slope = "a × (1 − a)"

    def forward(self, z: Floats) -> Floats:
        return 1 / (1 + np.exp(-z.clip(-EXP_LIMIT, EXP_LIMIT)))

    def backward(self, a: Floats, blame: Floats) -> Floats:
        return blame * a * (1 - a)


class Tanh:
    """The sigmoid's shape, stretched to -1..1."""

    name = "tanh"
    slope = "(1 − a²)"

    def forward(self, z: Floats) -> Floats:
        return np.tanh(z)

    def backward(self, a: Floats, blame: Floats) -> Floats:
        return blame * (1 - a * a)


class Relu:
    """Passes a positive sum on unchanged. A neuron that stayed silent takes no blame."""

    name = "relu"
    slope = "(1 if a > 0 else 0)"

    def forward(self, z: Floats) -> Floats:
        return np.maximum(z, 0)

    def backward(self, a: Floats, blame: Floats) -> Floats:
        return blame * (a > 0)


class Softmax:
    """Turns a layer's sums into shares that add up to 1, so raising one lowers all the others."""

    name = "softmax"
    slope = "its slope"

    def forward(self, z: Floats) -> Floats:
        # Taking the largest sum off all of them changes no share, and keeps exp from overflowing.
        powers = np.exp(np.maximum(z - z.max(axis=1, keepdims=True), -EXP_LIMIT))
        return powers / powers.sum(axis=1, keepdims=True)

    def backward(self, a: Floats, blame: Floats) -> Floats:
        return a * (blame - (blame * a).sum(axis=1, keepdims=True))


ACTIVATIONS: dict[str, Activation] = {each.name: each for each in (Sigmoid(), Tanh(), Relu(), Softmax())}
