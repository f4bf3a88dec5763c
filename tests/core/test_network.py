import itertools

import numpy as np
import pytest

from network import Network

ACTIVATIONS = ["sigmoid", "tanh", "relu", "softmax"]
ENDINGS = [(last, "squared_error") for last in ACTIVATIONS] + [
    ("softmax", "cross_entropy"),
    ("sigmoid", "cross_entropy"),
]


@pytest.mark.parametrize(("hidden", "ending", "bias"), list(itertools.product(ACTIVATIONS, ENDINGS, [True, False])))
def test_every_gradient_matches_finite_differences(hidden, ending, bias):
    random = np.random.default_rng(1)
    net = Network([3, 5, 4, 3], [hidden, hidden, ending[0]], ending[1], bias, seed=0)
    net.weights = [random.normal(size=each.shape) for each in net.weights]  # float64, for exact differences
    net.biases = [random.normal(size=each.shape) for each in net.biases]
    inputs, targets = random.normal(size=(4, 3)), random.integers(0, 5, (4, 3)) / 4

    weights, biases = net.gradients(inputs, targets)

    for values, gradient in zip(net.weights + net.biases, weights + biases, strict=True):
        for place in np.ndindex(values.shape):
            values[place] += 1e-6
            above = net.error(inputs, targets)
            values[place] -= 2e-6
            below = net.error(inputs, targets)
            values[place] += 1e-6
            assert gradient[place] == pytest.approx((above - below) / 2e-6, abs=1e-5)


def test_weights_set_by_hand_give_the_result_on_paper():
    net = Network([2, 2, 1], ["relu", "relu"])
    net.weights = [[[1, -1], [2, 0.5]], [[3], [4]]]
    net.biases[0][:] = [0.5, 1]
    inputs, hidden, output = net.forward([1, 2])
    assert (inputs.tolist(), hidden.tolist(), output.tolist()) == ([[1, 2]], [[5.5, 1]], [[20.5]])
    assert net.error([1, 2], [20]) == 0.125
    assert net.gradients([1, 2], [20]).weights[0].tolist() == [[1.5, 2], [3, 4]]


@pytest.mark.parametrize(("loss", "last"), [("squared_error", "sigmoid"), ("cross_entropy", "softmax")])
def test_one_activation_name_is_for_the_hidden_layers(loss, last):
    assert [each.name for each in Network([2, 3, 3, 2], "tanh", loss).activations] == ["tanh", "tanh", last]


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_huge_inputs_stay_finite_and_float32(name):
    outputs = Network([2, 3, 2], [name, name], seed=0).predict([[1e6, -1e6], [-1e6, 1e6]])
    assert np.isfinite(outputs).all()
    assert outputs.dtype == np.float32


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Network([2]), "2 to 64 layer sizes"),
        (lambda: Network([2, 0]), "from 1 to"),
        (lambda: Network([2, 1.5]), "whole layer size"),
        (lambda: Network([784, 16000, 16000]), "the limit is"),
        (lambda: Network([2, 1], "swish"), "sigmoid, tanh, relu, softmax"),
        (lambda: Network([2, 1], loss="hinge"), "squared_error, cross_entropy"),
        (lambda: Network([2, 2, 1], ["relu"]), "expected 2 activations"),
        (lambda: Network([2, 2], ["relu"], "cross_entropy"), "softmax or sigmoid"),
        (lambda: Network([2, 1]).predict([[1, 2, 3]]), r"\(samples, 2\), not \(1, 3\)"),
        (lambda: Network([2, 1]).predict([[1, 2], [3]]), "rows of numbers"),
        (lambda: Network([2, 1]).gradients([[1, 2], [3, 4]], [[1]]), r"\(2, 1\)"),
    ],
)
def test_mistakes_are_told_what_was_expected(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_a_bias_of_the_wrong_shape_is_not_broadcast():
    net = Network([2, 3])
    net.biases[0] = np.array([1.0])
    with pytest.raises(ValueError, match=r"\(3,\)"):
        net.predict([0, 0])
