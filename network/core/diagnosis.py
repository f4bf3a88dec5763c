"""This module says why a network does not learn, from the measurements that health.py makes."""

from typing import NamedTuple

import numpy as np

from network.arrays import Integers
from network.core.activations import Sigmoid
from network.core.health import Health, Monitor
from network.core.mlp import Network

FEWEST_SAMPLES = 50  # With fewer, an accuracy means little.
IMBALANCED = 0.8  # If one class has more than this share of the samples, it also means little.
AT_CHANCE = 0.04  # A network with less `headway` is only guessing.
STALLED = 0.6  # A network with less `headway` has not learned well.
EXPLODING = 100  # A gradient this long has exploded. Healthy ones are near 1 or below.
VANISHING = 20  # A gradient has vanished if it is this many times smaller in the first layer than in the last.
MOSTLY = 0.6  # A layer has a problem if this share of its neurons have it.
HARDLY_MOVED = 0.25  # Over a whole run, a healthy layer's `moved` gets beyond this.
WORSE = 1.2  # The loss has risen if it is this many times the lowest so far.


class Diagnosis(NamedTuple):
    """This says what is wrong with a run, how that shows, and what to try."""

    cause: str  # its usual name
    finding: str
    cure: str

    def __str__(self) -> str:
        return f"{self.cause.capitalize()}: {self.finding}. Try {self.cure}."


def headway(accuracy: float, classes: Integers) -> float:
    """Rescale an accuracy, so that always naming the commonest class gives 0 and making no mistake gives 1.

    Return NaN if these samples cannot tell.
    """
    if len(classes) < FEWEST_SAMPLES:
        return np.nan
    chance = np.bincount(classes).max() / len(classes)
    return np.nan if chance > IMBALANCED else float((accuracy - chance) / (1 - chance))


def why_stalled(monitor: Monitor) -> Diagnosis | None:
    """Return the first cause that the latest measurements show. Causes that lead to others are checked first."""
    for check in (_check_alike, _check_exploding, _check_dead, _check_saturated, _check_vanishing, _check_rate):
        if diagnosis := check(monitor.net, monitor.history[-1]):
            return diagnosis
    lowest = min(health.loss for health in monitor.history)
    latest = monitor.history[-1].loss
    if latest > WORSE * lowest:
        finding = f"the steps go too far, and the loss has risen from {_rounded(lowest)} to {_rounded(latest)}"
        return Diagnosis("too large a rate", finding, _cure_for_large_values(monitor.net))
    return None


def why_diverged(monitor: Monitor) -> Diagnosis:
    """Say whether the gradients were huge from the start, or the steps made them so."""
    if from_the_start := _check_exploding(monitor.net, monitor.history[0]):
        return from_the_start
    finding = "each step went further past its goal than the last, until the numbers overflowed"
    return Diagnosis("exploding gradients", finding, _cure_for_large_values(monitor.net))


def _check_alike(net: Network, health: Health) -> Diagnosis | None:
    for number, layer in enumerate(health.layers, start=1):
        if layer.is_alike:
            finding = f"the {net.sizes[number]:,} neurons of layer {number} have the same sums, so they act as one"
            return Diagnosis("neurons all alike", finding, "random starting weights, such as the initialisation auto")
        if layer.dead >= MOSTLY:  # The later layers are alike only because they get no input.
            break
    return None


def _check_exploding(net: Network, health: Health) -> Diagnosis | None:
    sizes = np.nan_to_num([layer.gradient for layer in health.layers], nan=np.inf, posinf=np.inf)
    if sizes.max() < EXPLODING:
        return None
    size = _rounded(sizes.max()) if np.isfinite(sizes.max()) else "infinity"
    finding = f"{_layer_name(net, sizes.argmax())}'s gradient has reached {size}, where a healthy one is near 1"
    return Diagnosis("exploding gradients", finding, _cure_for_large_values(net))


def _check_dead(net: Network, health: Health) -> Diagnosis | None:
    shares = np.array([layer.dead for layer in health.layers])
    if shares.max() < MOSTLY:
        return None
    finding = (
        f"{shares.max():.0%} of {_layer_name(net, shares.argmax())} is silent on every sample, and so cannot learn"
    )
    return Diagnosis("dead neurons", finding, f"{_cure_for_large_values(net)}, or leaky_relu")


def _check_saturated(net: Network, health: Health) -> Diagnosis | None:
    shares = np.array([layer.saturated for layer in health.layers])
    if shares.max() < MOSTLY:
        return None
    finding = (
        f"{shares.max():.0%} of {_layer_name(net, shares.argmax())} is where its curve is flat, and so hardly learns"
    )
    return Diagnosis("saturated neurons", finding, _cure_for_large_values(net))


def _check_vanishing(net: Network, health: Health) -> Diagnosis | None:
    first = health.layers[0].gradient
    last = health.layers[-1].gradient
    if not VANISHING * first < last:
        return None
    size = f"{_rounded(last / first)} times smaller than the last's" if first else "zero"
    finding = f"the first layer's gradient is {size}, so the early layers hardly learn"
    has_sigmoids = any(isinstance(each, Sigmoid) for each in net.activations[:-1])
    cure = "relu" if has_sigmoids else "less weight decay"
    return Diagnosis("vanishing gradients", finding, f"{cure}, or fewer layers")


def _check_rate(net: Network, health: Health) -> Diagnosis | None:
    moved = np.max([layer.moved for layer in health.layers])
    if not moved < HARDLY_MOVED * health.done:
        return None
    finding = f"the gradients get through, but the weights have changed by only {_rounded(100 * moved)}%"
    return Diagnosis("too small a rate", finding, "a larger learning rate, or more steps")


def _cure_for_large_values(net: Network) -> str:
    if net.init == "large":
        return "smaller starting weights"
    return "a smaller learning rate" if net.loss.is_mean else "a smaller learning rate or batch"


def _layer_name(net: Network, index: int | np.intp) -> str:
    return "the output layer" if index == len(net.weights) - 1 else f"layer {index + 1}"


def _rounded(value: float) -> str:
    """Write a number with two significant digits, so that 23,456 is 23,000."""
    rounded = float(f"{value:.2g}")
    return f"{rounded:,.9g}"
