"""Activation maximisation finds the input that excites a neuron most, by gradient ascent on the pixels."""

import copy

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.explain.saliency import blurred, lead_slopes, leads
from network.stopping import stop_if_asked

STEPS = 60
WORK = 4_000  # steps for all neurons together, so that a wide layer takes fewer and longer ones
FEWEST_STEPS = 6
REACH = 0.5  # how far the pixels move in all of the steps together
PULL_BACK = 3  # how strongly they are pulled back to where they started


def ideal_inputs(net: Network, layer: int, averages: Floats) -> Floats:
    """Return a frame for each neuron of a layer. It maximises an output's lead, or another neuron's weighted sum.

    Near a blank page, a deep network sees "not a digit" in every direction. So the ascent starts at the `averages` of
    the neurons' favourite samples. The gradient is blurred, or the result would be speckles.
    """
    count = net.sizes[layer]
    is_output = layer == len(net.weights)
    steps = max(FEWEST_STEPS, min(STEPS, WORK // count))
    front = _up_to(net, layer)

    def excitement_and_slopes(frames: Floats) -> tuple[Floats, Floats]:
        if is_output:
            return leads(net, frames).diagonal(), lead_slopes(net, frames, np.arange(count))
        trace = front.trace(frames)
        slopes = front.deltas(trace, np.eye(count, dtype=np.float32))[0] @ net.weights[0].T
        return trace.z[-1].diagonal(), slopes

    crisp = 2.5 * (
        averages / (averages.max(axis=1, keepdims=True) + 1e-9) - 0.4
    )  # An average is blurred, and ink is not.
    best: Floats = crisp.clip(0, 1).astype(np.float32)
    start = frames = best
    best_excitement = np.full(count, -np.inf)
    for _ in range(steps + 1):
        stop_if_asked()
        excitement, slopes = excitement_and_slopes(frames)
        is_better = excitement > best_excitement
        best = np.where(is_better[:, None], frames, best)
        best_excitement = np.fmax(best_excitement, excitement)
        slopes = blurred(slopes)
        climb = REACH * slopes / (slopes.std(axis=1, keepdims=True) + 1e-20) + PULL_BACK * (start - frames)
        frames = (frames + climb / steps).clip(0, 1)
    return best


def _up_to(net: Network, layer: int) -> Network:
    """Return the part of a network that ends at this layer."""
    front = copy.copy(net)
    front.sizes = net.sizes[: layer + 1]
    front.activations = net.activations[:layer]
    front.weights = net.weights[:layer]
    front.biases = net.biases[:layer]
    return front
