import itertools
import math

import numpy as np
import pytest

from network import Network, check_gradients, train
from network.errors import InklingError
from network.explain.problems import XOR_INPUTS, XOR_TARGETS

ACTIVATIONS = ["sigmoid", "tanh", "relu", "leaky_relu", "gelu", "softmax"]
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


class Swish:
    def forward(self, z):
        return z / (1 + np.exp(-z))

    def backward(self, z, a, blame):
        sigmoid = 1 / (1 + np.exp(-z))
        return blame * (a + sigmoid * (1 - a))


class HalfDoneSwish(Swish):
    def backward(self, z, a, blame):
        return blame / (1 + np.exp(-z))


def test_an_activation_of_ones_own_learns():
    net = Network([2, 8, 1], Swish(), seed=0)
    train(net, XOR_INPUTS, XOR_TARGETS, optimizer="adam", epochs=200, dropout=0.05)
    assert net.predict(XOR_INPUTS).round().tolist() == np.array(XOR_TARGETS).tolist()


@pytest.mark.parametrize("activation", [*ACTIVATIONS, Swish()])
def test_right_gradients_pass_the_check(activation):
    net = Network([30, 20, 20, 3], activation, "cross_entropy", seed=0, init="zeros")
    assert check_gradients(activation) < 1e-5
    assert check_gradients(net) < 1e-5
    assert not net.weights[0].any()


def test_wrong_gradients_fail_the_check():
    assert check_gradients(HalfDoneSwish()) > 0.01
    assert check_gradients(Network([5, 9, 9, 2], HalfDoneSwish(), seed=0)) > 0.01


def test_a_slope_that_is_no_number_fails_the_check_and_a_forgotten_return_is_named():
    own = Swish()
    own.backward = lambda z, a, blame: blame * np.where(z > 0, 1, np.nan)
    assert check_gradients(own) == 1
    own.backward = lambda z, a, blame: None
    with pytest.raises(InklingError, match="backward to return an array"):
        check_gradients(own)


def test_leaky_relu_and_gelu_follow_their_definitions():
    z = np.linspace(-6, 6, 49)
    leaky, gelu = Network([1, 1, 1], ["leaky_relu", "gelu"]).activations
    assert leaky.forward(z) == pytest.approx([each if each > 0 else each / 100 for each in z])
    assert gelu.forward(z) == pytest.approx([each * (1 + math.erf(each / 2**0.5)) / 2 for each in z], abs=1e-3)


@pytest.mark.parametrize(
    ("init", "activation", "variance"),
    [
        ("auto", "tanh", 1 / 400),
        ("auto", "relu", 2 / 400),
        ("auto", "gelu", 2 / 400),
        ("he", "tanh", 2 / 400),
        ("xavier", "relu", 2 / 500),
        ("zeros", "relu", 0),
        ("large", "relu", 1),
    ],
)
def test_each_initialisation_has_its_variance(init, activation, variance):
    net = Network([400, 100, 2], activation, seed=0, init=init)
    assert net.weights[0].var() == pytest.approx(variance, rel=0.03)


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
        (lambda: Network([2, 1], "swish"), "sigmoid, tanh, relu, leaky_relu, gelu, softmax"),
        (lambda: Network([2, 1], Swish), r"write Swish\(\)"),
        (lambda: Network([2, 1], np.sin), r"forward\(z\) and backward"),
        (lambda: Network([2, 1], [Swish()], "cross_entropy"), "softmax or sigmoid"),
        (lambda: Network([2, 1], init="ones"), "auto, he, xavier, zeros, large"),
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
