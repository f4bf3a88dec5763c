"""Tells one learning step in words, symbols and its own numbers, by following a single weight through it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats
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


def weight_to_follow(step: LearningStep, neuron: tuple[int, int] | None) -> Weight:
    """The one that changes most, into this neuron if the network has it."""
    sizes = step.before.sizes
    if neuron is None or neuron[0] >= len(sizes) or neuron[1] >= sizes[neuron[0]]:
        return busiest_weight(step)
    layer, target = neuron[0] - 1, neuron[1]
    return Weight(layer, int(np.abs(step.gradients.weights[layer][:, target]).argmax()), target)


class _Names(NamedTuple):
    neuron: str
    weight: str
    outputs: Sequence[str]


@np.errstate(all="ignore")  # the weights may have overflowed
def narrate(step: LearningStep, weight: Weight, sample: int = 0, names: Sequence[Sequence[str]] = ()) -> list[Told]:
    """One account for each of the STAGES. `names` are those of the neurons in the last layer, or in all layers."""
    outputs = names[-1] if names else list(map(str, range(step.before.sizes[-1])))
    called = _Names("The ringed neuron", "The marked weight", [f"Output {each}" for each in outputs])
    if len(names) > 1:
        neuron = names[weight.layer + 1][weight.target]
        called = _Names(neuron, f"{names[weight.layer][weight.source]} → {neuron}", outputs)
    return [tell(step, weight, sample, called) for tell in (_forward, _error, _deltas, _gradient, _update)]


def _forward(step: LearningStep, weight: Weight, sample: int, names: _Names) -> Told:
    net, (layer, _, target) = step.before, weight
    name = net.activations[layer].name
    z = float(net.weighted_sums(layer, step.a[layer])[sample, target])
    terms = _products(step.a[layer][sample], net.weights[layer][:, target])
    bias = f" + {_factor(float(net.biases[layer][target]))}" if net.biases else ""
    return Told(
        "Each neuron multiplies its inputs by their weights, adds them up, and bends the sum.",
        f"z = Σ a · w{' + b' * bool(net.biases)}      a = {name}(z)",
        f"{names.neuron}: z = {terms}{bias} = {number(z)}\n"
        f"a = {name}({number(z)}) = {number(step.a[layer + 1][sample, target])}",
    )


def _error(step: LearningStep, weight: Weight, sample: int, names: _Names) -> Told:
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


def _slope(step: LearningStep, layer: int, sample: int, neuron: int) -> str:
    """Write the slope of a neuron that `weights[layer]` lead to, with its own a and z filled in."""
    values = {"a": step.a[layer + 1], "z": step.before.weighted_sums(layer, step.a[layer])}
    formula = step.before.activations[layer].slope
    filled = re.sub(
        r"(?<![a-z])[az](?![a-z])", lambda letter: _factor(float(values[letter[0]][sample, neuron])), formula
    )
    return re.sub(r"\((\([^()]*\))\)", r"\1", filled)  # a function's own brackets do for a negative number


def _deltas(step: LearningStep, weight: Weight, sample: int, names: _Names) -> Told:
    net, (layer, _, target) = step.before, weight
    is_hidden = layer + 1 < len(net.weights)
    output = int(np.abs(step.deltas[-1][sample]).argmax()) if is_hidden else target
    a, t, last = float(step.a[-1][sample, output]), float(step.targets[sample, output]), net.activations[-1]
    symbols, numbers = "a − t", f"{number(a)} − {number(t)}"
    if net.loss.name == "squared_error":
        symbols, numbers = (
            f"({symbols}) · {last.slope}",
            f"({numbers}) × {_slope(step, len(net.weights) - 1, sample, output)}",
        )
    symbols = f"output: δ = {symbols}"
    numbers = f"{names.outputs[output]}: δ = {numbers} = {number(step.deltas[-1][sample, output])}"
    if is_hidden:
        hidden = net.activations[layer]
        blame = _products(step.deltas[layer + 1][sample], net.weights[layer + 1][target])
        slope = _slope(step, layer, sample, target)
        symbols += f"      hidden: δ = (Σ δ · w) · {hidden.slope}"
        numbers += f"\n{names.neuron}: δ = [{blame}] × {slope} = {number(step.deltas[layer][sample, target])}"
    words = "A neuron's delta δ is its share of the blame. It starts at the outputs and flows back along the weights."
    return Told(words, symbols, numbers)


def _gradient(step: LearningStep, weight: Weight, sample: int, names: _Names) -> Told:
    layer, source, target = weight
    products = _products(step.a[layer][:, source], step.deltas[layer][:, target])
    several = len(step.targets) > 1
    return Told(
        "A weight's gradient is its input a, times the blame δ of the neuron that it feeds"
        + (", added up over the samples." if several else ". With no input, it learns nothing."),
        f"∂E/∂w = {'Σ ' * several}a · δ",
        f"{names.weight}: ∂E/∂w = {products} = {number(step.gradients.weights[layer][source, target])}",
    )


def _update(step: LearningStep, weight: Weight, sample: int, names: _Names) -> Told:
    old, gradient, new = (
        float(values[weight.layer][weight.source, weight.target])
        for values in (step.before.weights, step.gradients.weights, step.after.weights)
    )
    words = "Every weight and bias takes a small step against its gradient. The learning rate sets how far."
    symbols, kept = "w", number(old)
    if step.decay:
        words = "Every weight shrinks a little, which is the decay, and takes a small step against its gradient."
        symbols = "w · (1 − rate · decay)"
        kept = f"{_factor(old)} × (1 − {number(step.rate)} × {number(step.decay)})"
    is_too_large = not step.error_after <= step.error and not step.decay  # decay may well cost some error
    verdict = " The step was too large." if is_too_large else ""
    return Told(
        words,
        f"w ← {symbols} − rate · ∂E/∂w",
        f"{names.weight}: w = {kept} − {number(step.rate)} × {_factor(gradient)} = {number(new)}\n"
        f"The error goes from {number(step.error)} to {number(step.error_after)}.{verdict}",
    )
