"""Says why a network does not learn, from what was measured."""

from typing import NamedTuple

import numpy as np

from network.arrays import Integers
from network.core.activations import Sigmoid
from network.core.health import Health, Monitor
from network.core.mlp import Network

FEWEST_SAMPLES = 50  # by which to judge an accuracy
LOPSIDED = 0.8  # where one class has this share of the samples, accuracy tells little
AT_CHANCE = 0.04  # of the way from guessing to being always right
STALLED = 0.6  # of that way
EXPLODING = 100  # a gradient's length. Healthy ones are near 1 or below.
VANISHING = 20  # times smaller in the first layer than in the last
MOSTLY = 0.6  # of a layer's neurons
HARDLY_MOVED = 0.25  # of a pattern of weights, over a whole run
WORSE = 1.2  # times the lowest loss so far


class Diagnosis(NamedTuple):
    cause: str  # its usual name
    finding: str
    cure: str

    def __str__(self) -> str:
        return f"{self.cause.capitalize()}: {self.finding}. Try {self.cure}."


def headway(accuracy: float, classes: Integers) -> float:
    """Return 0 for doing as well as always naming the commonest class, 1 for no mistake, and NaN if it cannot tell."""
    if len(classes) < FEWEST_SAMPLES:
        return np.nan
    chance = np.bincount(classes).max() / len(classes)
    return np.nan if chance > LOPSIDED else float((accuracy - chance) / (1 - chance))


def why_stalled(monitor: Monitor) -> Diagnosis | None:
    """Name the first cause that the latest measurements show. Those that bring on others are looked for first."""
    for look in (_alike, _exploding, _dead, _saturated, _vanishing, _too_small_a_rate):
        if diagnosis := look(monitor.net, monitor.history[-1]):
            return diagnosis
    lowest = min(health.loss for health in monitor.history)
    latest = monitor.history[-1].loss
    if latest > WORSE * lowest:
        finding = f"the steps overshoot, and the loss has risen from {_rounded(lowest)} to {_rounded(latest)}"
        return Diagnosis("too large a rate", finding, _gentler(monitor.net))
    return None


def why_diverged(monitor: Monitor) -> Diagnosis:
    """Tell gradients that were huge from the start from those that the steps have blown up."""
    finding = "each step overshot further than the last, until the numbers overflowed"
    return _exploding(monitor.net, monitor.history[0]) or Diagnosis(
        "exploding gradients", finding, _gentler(monitor.net)
    )


def _alike(net: Network, health: Health) -> Diagnosis | None:
    for number, layer in enumerate(health.layers, start=1):
        if layer.is_alike:
            finding = f"the {net.sizes[number]:,} in layer {number} have the same sums, so they do the work of one"
            return Diagnosis("neurons all alike", finding, "random starting weights, such as the initialisation auto")
        if layer.dead >= MOSTLY:  # those after it are alike only for want of input
            break
    return None


def _exploding(net: Network, health: Health) -> Diagnosis | None:
    sizes = np.nan_to_num([layer.gradient for layer in health.layers], nan=np.inf, posinf=np.inf)
    if sizes.max() < EXPLODING:
        return None
    size = _rounded(sizes.max()) if np.isfinite(sizes.max()) else "infinity"
    finding = f"{_called(net, sizes.argmax())}'s gradient has reached {size}, where a healthy one is near 1"
    return Diagnosis("exploding gradients", finding, _gentler(net))


def _dead(net: Network, health: Health) -> Diagnosis | None:
    shares = np.array([layer.dead for layer in health.layers])
    if shares.max() < MOSTLY:
        return None
    finding = f"{shares.max():.0%} of {_called(net, shares.argmax())} is silent on every sample, and so cannot learn"
    return Diagnosis("dead neurons", finding, f"{_gentler(net)}, or leaky_relu")


def _saturated(net: Network, health: Health) -> Diagnosis | None:
    shares = np.array([layer.saturated for layer in health.layers])
    if shares.max() < MOSTLY:
        return None
    finding = f"{shares.max():.0%} of {_called(net, shares.argmax())} is where its curve is flat, and so hardly learns"
    return Diagnosis("saturated neurons", finding, _gentler(net))


def _vanishing(net: Network, health: Health) -> Diagnosis | None:
    first, last = health.layers[0].gradient, health.layers[-1].gradient
    if not VANISHING * first < last:
        return None
    size = f"{_rounded(last / first)} times smaller than the last's" if first else "zero"
    finding = f"the first layer's gradient is {size}, so the early layers hardly learn"
    has_sigmoids = any(isinstance(each, Sigmoid) for each in net.activations[:-1])
    return Diagnosis(
        "vanishing gradients", finding, f"{'relu' if has_sigmoids else 'less weight decay'}, or fewer layers"
    )


def _too_small_a_rate(net: Network, health: Health) -> Diagnosis | None:
    moved = np.max([layer.moved for layer in health.layers])
    if not moved < HARDLY_MOVED * health.done:
        return None
    finding = f"the gradients get through, but the weights' pattern has changed by only {_rounded(100 * moved)}%"
    return Diagnosis("too small a rate", finding, "a larger learning rate, or more steps")


def _gentler(net: Network) -> str:
    if net.init == "large":
        return "smaller starting weights"
    return "a smaller learning rate" if net.loss.is_mean else "a smaller learning rate or batch"


def _called(net: Network, place: int | np.intp) -> str:
    return "the output layer" if place == len(net.weights) - 1 else f"layer {place + 1}"


def _rounded(value: float) -> str:
    """Keep two digits, so that 23,456 is 23,000."""
    return f"{float(f'{value:.2g}'):,.9g}"
