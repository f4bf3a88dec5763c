"""Tells one learning step in words, symbols and its own numbers, by following a single weight through it."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
from network.core.activations import Activation
from network.explain.step import LearningStep

STAGES = ("Forward", "Error", "Deltas", "Gradient", "Update")


class Weight(NamedTuple):
    """Joins neuron `source` of `layer` to neuron `target` of the next. Layer 0 is the input."""

    layer: int
    source: int
    target: int


class Told(NamedTuple):
    words: str
    symbols: str
    numbers: str


def number(value: float) -> str:
    """Four decimals, or three digits if that would hide it."""
    text = f"{value + 0.0:.4f}".rstrip("0").rstrip(".") if 0.001 <= abs(value) < 1e6 else f"{value + 0.0:.3g}"
    return text.replace("-", "−")


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _total(write: Callable[[int], str], sizes: ArrayLike) -> str:
    """A sum written out, with `write` giving each term. Of a long one, only the largest terms."""
    count = np.size(sizes)
    if count <= 4:
        return " + ".join(map(write, range(count)))
    return " + ".join(map(write, np.argsort(-np.abs(sizes))[:2])) + f" + … ({count} terms)"


def _products(left: Floats, right: Floats) -> str:
    return _total(lambda each: f"{_factor(left[each])} × {_factor(right[each])}", left * right)


def busiest_weight(step: LearningStep) -> Weight:
    """The weight into the last hidden layer that changes most, so that its story includes flowing back."""
    layer = max(0, len(step.gradients.weights) - 2)
    gradient = step.gradients.weights[layer]
    source, target = np.unravel_index(np.abs(gradient).argmax(), gradient.shape)
    return Weight(layer, int(source), int(target))


def narrate(step: LearningStep, weight: Weight, sample: int = 0) -> list[Told]:
    """One account for each of the STAGES."""
    return [tell(step, weight, sample) for tell in (_forward, _error, _deltas, _gradient, _update)]


def _forward(step: LearningStep, weight: Weight, sample: int) -> Told:
    net, (layer, _, target) = step.before, weight
    name = net.activations[layer].name
    z = float(net.weighted_sums(layer, step.a[layer])[sample, target])
    terms = _products(step.a[layer][sample], net.weights[layer][:, target])
    bias = f" + {_factor(float(net.biases[layer][target]))}" if net.biases else ""
    return Told(
        "Each neuron multiplies its inputs by their weights, adds them up, and passes the sum through its activation.",
        f"z = Σ a · w{' + b' * bool(net.biases)}      a = {name}(z)",
        f"The ringed neuron: z = {terms}{bias} = {number(z)}\n"
        f"a = {name}({number(z)}) = {number(step.a[layer + 1][sample, target])}",
    )


def _error(step: LearningStep, weight: Weight, sample: int) -> Told:
    a, t = step.a[-1].ravel(), step.targets.ravel()
    if step.before.loss.name == "squared_error":
        terms = _total(lambda each: f"({number(a[each])} − {number(t[each])})²", a - t)
        words = "The error is half the sum of the squared gaps between the outputs a and their targets t."
        return Told(words, "E = ½ Σ (a − t)²", f"E = ½ [{terms}] = {number(step.error)}")
    words = "The error is how surprised the network is by the target t: the less it expected that, the larger."
    if step.before.activations[-1].name == "softmax":
        terms = " ".join(f"− ln {number(each)}" for each in a[t > 0])
        return Told(words, "E = − Σ t · ln a", f"E = {terms} = {number(step.error)}")
    hits = np.where(t > 0, a, 1 - a)
    terms = _total(lambda each: f"ln {number(hits[each])}", 1 - hits)
    return Told(words, "E = − Σ [t · ln a + (1 − t) · ln(1 − a)]", f"E = − [{terms}] = {number(step.error)}")


def _slope(activation: Activation, a: float) -> str:
    return re.sub(r"(?<![a-z])a(?![a-z])", _factor(a), activation.slope)


def _deltas(step: LearningStep, weight: Weight, sample: int) -> Told:
    net, (layer, _, target) = step.before, weight
    is_hidden = layer + 1 < len(net.weights)
    output = int(np.abs(step.deltas[-1][sample]).argmax()) if is_hidden else target
    a, t, last = float(step.a[-1][sample, output]), float(step.targets[sample, output]), net.activations[-1]
    symbols, numbers = "a − t", f"{number(a)} − {number(t)}"
    if net.loss.name == "squared_error":
        symbols, numbers = f"({symbols}) · {last.slope}", f"({numbers}) × {_slope(last, a)}"
    which = f"Output {output}" if net.sizes[-1] > 1 else "The output"
    symbols = f"output: δ = {symbols}"
    numbers = f"{which}: δ = {numbers} = {number(step.deltas[-1][sample, output])}"
    if is_hidden:
        hidden = net.activations[layer]
        blame = _products(step.deltas[layer + 1][sample], net.weights[layer + 1][target])
        slope = _slope(hidden, float(step.a[layer + 1][sample, target]))
        symbols += f"      hidden: δ = (Σ δ · w) · {hidden.slope}"
        numbers += f"\nThe ringed neuron: δ = [{blame}] × {slope} = {number(step.deltas[layer][sample, target])}"
    words = "A neuron's delta δ is its share of the blame. It starts at the outputs and flows back along the weights."
    return Told(words, symbols, numbers)


def _gradient(step: LearningStep, weight: Weight, sample: int) -> Told:
    layer, source, target = weight
    products = _products(step.a[layer][:, source], step.deltas[layer][:, target])
    several = len(step.targets) > 1
    return Told(
        "A weight's gradient is what went into it times the delta where it leads"
        + (", added up over the samples." if several else ". A silent input teaches it nothing."),
        f"∂E/∂w = {'Σ ' * several}a · δ",
        f"The marked weight: ∂E/∂w = {products} = {number(step.gradients.weights[layer][source, target])}",
    )


def _update(step: LearningStep, weight: Weight, sample: int) -> Told:
    old, gradient, new = (
        float(values[weight.layer][weight.source, weight.target])
        for values in (step.before.weights, step.gradients.weights, step.after.weights)
    )
    verdict = "The step was too large." if not step.error_after <= step.error else ""
    return Told(
        "Every weight and bias takes a small step against its gradient. The learning rate sets how far.",
        "w ← w − rate · ∂E/∂w",
        f"The marked weight: w = {number(old)} − {number(step.rate)} × {_factor(gradient)} = {number(new)}\n"
        f"The error goes from {number(step.error)} to {number(step.error_after)}. {verdict}".rstrip(),
    )
