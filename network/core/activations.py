"""An activation function turns a neuron's weighted sum z into its output a.

Every `backward` is the chain rule. It takes z, a and the gradient ∂E/∂a, and returns ∂E/∂z. We call that gradient the
blame, since it says how much each neuron adds to the error E.
"""

from typing import Protocol

import numpy as np

from network.arrays import Floats

# exp(-50) is almost zero. Far beyond it, float32 overflows or becomes denormal, which is very slow.
EXP_LIMIT = 50


class Activation(Protocol):
    """Any object with a `forward` and a `backward` can be passed to `Network` as an activation."""

    name: str
    slope: str  # ∂a/∂z as a student would write it

    def forward(self, z: Floats) -> Floats: ...

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats: ...


class Sigmoid:
    """The sigmoid squeezes any number into 0..1. It is steepest at z = 0, and almost flat far from there."""

    name = "sigmoid"
    slope = "a × (1 − a)"

    def forward(self, z: Floats) -> Floats:
        return 1 / (1 + np.exp(-z.clip(-EXP_LIMIT, EXP_LIMIT)))

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return blame * a * (1 - a)


class Tanh:
    """The hyperbolic tangent has the sigmoid's shape, but runs from -1 to 1."""

    name = "tanh"
    slope = "(1 − a²)"

    def forward(self, z: Floats) -> Floats:
        return np.tanh(z)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return blame * (1 - a * a)


class Relu:
    """ReLU, the rectified linear unit, passes a positive sum on unchanged, and turns a negative one into 0."""

    name = "relu"
    slope = "(1 if a > 0 else 0)"

    def forward(self, z: Floats) -> Floats:
        return np.maximum(z, 0)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return blame * (z > 0)


class LeakyRelu:
    """Leaky ReLU lets a little of a negative sum through, so a silent neuron still has a slope and can recover."""

    LEAK = 0.01
    name = "leaky_relu"
    slope = f"(1 if z > 0 else {LEAK})"

    def forward(self, z: Floats) -> Floats:
        return np.maximum(z, self.LEAK * z)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return np.where(z > 0, blame, self.LEAK * blame)


class Gelu:
    """GELU rounds off ReLU's corner: a = z Φ(z), where Φ is the share of a normal distribution that lies below z.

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
    """Softmax turns a layer's sums, which are called logits, into probabilities that add up to 1."""

    name = "softmax"
    slope = "its slope"

    def forward(self, z: Floats) -> Floats:
        # Subtracting the largest logit from all of them changes no probability, and keeps exp from overflowing.
        powers = np.exp(np.maximum(z - z.max(axis=1, keepdims=True), -EXP_LIMIT))
        return powers / powers.sum(axis=1, keepdims=True)

    def backward(self, z: Floats, a: Floats, blame: Floats) -> Floats:
        return a * (blame - (blame * a).sum(axis=1, keepdims=True))


RECTIFIERS = (Relu, LeakyRelu, Gelu)
ACTIVATIONS: dict[str, Activation] = {
    each.name: each for each in (Sigmoid(), Tanh(), Relu(), LeakyRelu(), Gelu(), Softmax())
}
