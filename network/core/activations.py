"""What a neuron does with its weighted sum z, and how blame for the error flows back through that.

Every `backward` is the chain rule: given the sums z, the outputs a and the blame ∂E/∂a, it returns ∂E/∂z.
Any object with a `forward` and a `backward` can be passed to `Network` as an activation.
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

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats: ...


class Sigmoid:
    """Squeezes any number into 0..1. It is steepest at z = 0 and almost flat far from there."""

    name = "sigmoid"
    slope = "a × (1 − a)"

    def forward(self, z: Floats) -> Floats:
        return 1 / (1 + np.exp(-z.clip(-EXP_LIMIT, EXP_LIMIT)))

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return blame * a * (1 - a)


class Tanh:
    """The sigmoid's shape, stretched to -1..1."""

    name = "tanh"
    slope = "(1 − a²)"

    def forward(self, z: Floats) -> Floats:
        return np.tanh(z)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return blame * (1 - a * a)


class Relu:
    """Passes a positive sum on unchanged. A neuron that stayed silent takes no blame."""

    name = "relu"
    slope = "(1 if a > 0 else 0)"

    def forward(self, z: Floats) -> Floats:
        return np.maximum(z, 0)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return blame * (z > 0)


class LeakyRelu:
    """Lets a little of a negative sum through, so a silent neuron still takes some blame and can recover."""

    LEAK = 0.01
    name = "leaky_relu"
    slope = f"(1 if z > 0 else {LEAK})"

    def forward(self, z: Floats) -> Floats:
        return np.maximum(z, self.LEAK * z)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return np.where(z > 0, blame, self.LEAK * blame)


class Gelu:
    """Rounds off ReLU's corner: a = z Φ(z), where Φ is the share of a normal distribution that lies below z.

    Φ is approximated with tanh, as in Hendrycks and Gimpel's paper. Two sums can give the same a, so the slope needs z.
    """

    LINEAR = (2 / np.pi) ** 0.5
    CUBIC = 0.044715 * LINEAR
    name = "gelu"
    slope = "gelu′(z)"

    def phi(self, z: Floats) -> Floats:
        return (1 + np.tanh(z * (self.LINEAR + self.CUBIC * z * z))) / 2

    def forward(self, z: Floats) -> Floats:
        return z * self.phi(z)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        phi = self.phi(z)
        phi_slope = 2 * phi * (1 - phi) * (self.LINEAR + 3 * self.CUBIC * z * z)
        return blame * (phi + z * phi_slope)


class Softmax:
    """Turns a layer's sums into shares that add up to 1, so raising one lowers all the others."""

    name = "softmax"
    slope = "its slope"

    def forward(self, z: Floats) -> Floats:
        # Taking the largest sum off all of them changes no share, and keeps exp from overflowing.
        powers = np.exp(np.maximum(z - z.max(axis=1, keepdims=True), -EXP_LIMIT))
        return powers / powers.sum(axis=1, keepdims=True)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return a * (blame - (blame * a).sum(axis=1, keepdims=True))


RECTIFIERS = (Relu, LeakyRelu, Gelu)
ACTIVATIONS: dict[str, Activation] = {
    each.name: each for each in (Sigmoid(), Tanh(), Relu(), LeakyRelu(), Gelu(), Softmax())
}
