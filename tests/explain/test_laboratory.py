from dataclasses import asdict

import numpy as np
import pytest

from network import InklingError, Network, load_model
from network.explain.atlas import Atlas
from network.explain.change import smallest_change
from network.explain.examples import Examples
from network.explain.ideals import ideal_inputs
from network.explain.pruning import importances, least_useful_first, pruned, switched_off
from network.explain.saliency import telling_regions
from network.ink.marks import to_floats
from network.training.recipes import PRESETS, recipe_of


@pytest.fixture(scope="module")
def tiny():
    return load_model("tiny")


def test_tiny_is_what_its_preset_makes_and_reads_well(tiny, digits):
    assert asdict(recipe_of(tiny)) == asdict(PRESETS["tiny"].recipe)
    assert (tiny.network.sizes, tiny.is_right_on(digits).mean() >= 0.94) == ([784, 16, 16, 10], True)


@pytest.mark.parametrize("activation", ["sigmoid", "relu"])
def test_a_neuron_that_is_off_counts_for_nothing_and_can_be_taken_out(activation):
    net, inputs = Network([3, 4, 3, 2], activation, seed=0), np.linspace(-1, 2, 6).reshape(2, 3)
    before, hidden = net.predict(inputs), net.forward(inputs)[2] * [1, 0, 1]
    assert net.without(2, [1]).predict(inputs) == pytest.approx(
        net.activations[-1].forward(net.weighted_sums(2, hidden))
    )
    off = {(1, 0), (1, 3), (2, 1)}
    small = pruned(net, off)
    assert small.sizes == [3, 2, 2, 2]
    assert small.predict(inputs) == pytest.approx(switched_off(net, off).predict(inputs))
    assert (net.predict(inputs) == before).all()


@pytest.mark.parametrize(("layer", "neurons"), [(0, [0]), (2, [0]), (1, [4]), (1, [-1]), (1, [0.5])])
def test_only_hidden_neurons_can_be_off(layer, neurons):
    with pytest.raises(InklingError, match="expected"):
        Network([3, 4, 2]).without(layer, neurons)


def test_the_least_useful_neurons_are_missed_least(shipped, digits):
    order, tests = (
        least_useful_first(importances(shipped.network, shipped.known_samples("train"))),
        digits.take(slice(500)),
    )
    first, last = (
        np.mean(switched_off(shipped.network, off).predict(to_floats(tests.pixels)).argmax(axis=1) == tests.classes)
        for off in (order[: len(order) // 3], order[-len(order) // 3 :])
    )
    assert first > 0.97 > 0.8 > last


def test_a_hidden_neurons_ideal_input_excites_it_more_than_most_digits_do(tiny, digits):
    net = tiny.network
    ideals = ideal_inputs(net, 2, Examples(net, tiny.known_samples("train")).averages(2))
    assert (
        net.forward(ideals)[2].diagonal() >= np.quantile(net.forward(to_floats(digits.pixels))[2], 0.99, axis=0)
    ).all()


def test_clusters_pull_apart_layer_by_layer_and_a_known_sample_lands_on_its_own_dot(shipped, digits):
    def neighbours_alike(atlas):
        distances = np.linalg.norm(atlas.places[:, None] - atlas.places, axis=2) + 9 * np.eye(len(atlas.places))
        return np.mean(atlas.samples.classes[distances.argmin(axis=1)] == atlas.samples.classes)

    pixels, deep = (Atlas(shipped.network, layer, digits.take(slice(600))) for layer in (0, 4))
    assert 0.5 < neighbours_alike(pixels) < 0.9 < 0.96 < neighbours_alike(deep)
    assert deep.place_of(to_floats(digits.pixels[7])) == pytest.approx(deep.places[7], abs=0.01)


@pytest.mark.parametrize("name", ["shipped", "tiny"])
def test_the_smallest_change_works_and_is_less_than_a_new_digit(name, digits):
    model = load_model(name)
    known = model.known_samples("train").take(slice(5000))
    nines = to_floats(known.pixels[known.classes == 9])
    for frame in to_floats(digits.pixels[digits.classes == 4][:4]):
        changed = smallest_change(model.network, frame, 9, nines)
        assert model.network.predict(changed).argmax() == 9
        assert np.abs(changed - frame).sum() < 0.6 * np.abs(nines - frame).sum(axis=1).min()


def test_the_caption_names_where_the_evidence_lies():
    support = np.zeros((28, 28))
    support[6, 20], support[22, 14] = 3, -1
    assert telling_regions(support.ravel()) == ("top right", "bottom")
