"""The input that most excites a neuron, found by climbing its slope."""

import copy

import numpy as np

from network.arrays import Floats
from network.core.mlp import Network
from network.explain.saliency import blurred, lead_slopes, leads
from network.stopping import stop_if_asked

STEPS = 60
WORK = 4_000  # steps for all neurons together, so that a wide layer takes fewer and longer ones
FEWEST_STEPS = 6
REACH = 0.5
TETHER = 3


def ideal_inputs(net: Network, layer: int, averages: Floats) -> Floats:
    """A frame for each neuron of a layer. An output is measured by its lead, and any other by its weighted sum.

    From a blank page a deep network sees "not a digit" in every direction, so the climb starts at the `averages`
    of the samples that the neurons like best. Smoothing the slope keeps it from ending in speckle.
    """
    count, is_output = net.sizes[layer], layer == len(net.weights)
    steps, front = max(FEWEST_STEPS, min(STEPS, WORK // count)), copy.copy(net)
    front.sizes, front.activations = net.sizes[: layer + 1], net.activations[:layer]
    front.weights, front.biases = net.weights[:layer], net.biases[:layer]

    def excitement_and_slopes(frames: Floats) -> tuple[Floats, Floats]:
        if is_output:
            return leads(net, frames).diagonal(), lead_slopes(net, frames, np.arange(count))
        trace = front.trace(frames)
        slopes = front.deltas(trace, np.eye(count, dtype=np.float32))[0] @ net.weights[0].T
        return trace.z[-1].diagonal(), slopes

    crisp = 2.5 * (averages / (averages.max(axis=1, keepdims=True) + 1e-9) - 0.4)  # as ink is
    best: Floats = crisp.clip(0, 1).astype(np.float32)
    start = frames = best
    record = np.full(count, -np.inf)
    for _ in range(steps + 1):
        stop_if_asked()
        excitement, slopes = excitement_and_slopes(frames)
        best, record = np.where((excitement > record)[:, None], frames, best), np.fmax(record, excitement)
        slopes = blurred(slopes)
        climb = REACH * slopes / (slopes.std(axis=1, keepdims=True) + 1e-20) + TETHER * (start - frames)
        frames = (frames + climb / steps).clip(0, 1)
    return best
