"""What the diagram shows at each stage of one step: a few neurons, and the links that the working is about."""

from collections.abc import Sequence

import numpy as np

from gui.widgets.diagram import Scene
from gui.widgets.stages import DELTAS, ERROR, FORWARD, GRADIENT, UPDATE
from network.arrays import Floats, Integers
from network.explain.narration import Weight, number
from network.explain.signal import Link, standing_out, strongest_links
from network.explain.step import LearningStep

NEURONS = 5  # of each hidden layer
LINKS = 4  # between two layers that the ringed neuron is in neither of

_KEYS = {
    FORWARD: "Circles show activity, and lines weights. Click a neuron to follow it.",
    ERROR: "The last circles show how far off each output is.",
    GRADIENT: "Lines show each weight's gradient, on one scale for all layers.",
    UPDATE: "The network after the step. Look at the bars.",
}


def key_to(step: LearningStep, stage: int) -> str:
    """Say how the diagram is to be read."""
    if stage != DELTAS:
        return _KEYS[stage]
    first, last = (number(np.abs(step.deltas[layer]).max()) for layer in (0, -1))
    if len(step.deltas) == 1:
        return f"Circles show δ. The largest is {last}."
    return f"Circles show δ, on one scale. The largest is {first} in layer 1, and {last} at the outputs."


def scene_of(step: LearningStep, weight: Weight, stage: int, labels: Sequence[str], room: int) -> Scene:
    """`room` is how many neurons of a layer fit."""
    values = [each[0] for each in (step.after.forward(step.a[0]) if stage == UPDATE else step.a)]
    shown = _neurons(step, weight, room)
    lines = {GRADIENT: step.gradients.weights, UPDATE: step.after.weights}.get(stage, step.before.weights)
    ringed = weight.layer + 1, weight.target
    links = {layer: _links(lines[layer], layer, shown, ringed) for layer in range(1, len(shown))}
    is_about_blame = stage in (DELTAS, GRADIENT)
    if stage == ERROR:
        values[-1] = values[-1] - step.targets[0]
    elif is_about_blame:
        largest = max(np.abs(each).max() for each in step.deltas) or 1
        values[1:] = [each[0] / largest for each in step.deltas]
        links = _on_one_scale(links)
    marked = weight if stage >= GRADIENT else None
    return Scene(step.before, labels, values, shown, links, ringed, marked, is_scaled=is_about_blame)


def _neurons(step: LearningStep, weight: Weight, room: int) -> dict[int, Integers]:
    """Choose the same neurons at every stage: the outputs, and the hidden ones that are both active and to blame."""
    wanted = {weight.layer: [weight.source], weight.layer + 1: [weight.target]}
    shown = {}
    for layer, delta in enumerate(step.deltas, start=1):
        if layer == len(step.deltas):
            shown[layer] = standing_out(delta[0], room, wanted.get(layer, ()))
        else:
            shown[layer] = standing_out(delta[0] * step.a[layer][0], min(NEURONS, room), wanted.get(layer, ()))
    return shown


def _links(lines: Floats, layer: int, shown: dict[int, Integers], ringed: tuple[int, int]) -> list[Link]:
    """Choose the links from `layer` to the next: all that touch the ringed neuron, or else the strongest few."""
    ends = [np.array([ringed[1]]) if each == ringed[0] else shown[each] for each in (layer, layer + 1)]
    count = len(ends[0]) * len(ends[1]) if ringed[0] in (layer, layer + 1) else LINKS
    return strongest_links(lines, ends[0], ends[1], count)


def _on_one_scale(links: dict[int, list[Link]]) -> dict[int, list[Link]]:
    largest = max((abs(link.value) for each in links.values() for link in each), default=1)
    return {layer: [link._replace(value=link.value / largest) for link in each] for layer, each in links.items()}
