"""Each way in which a run can fail is provoked, and must be called by its name."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from handwriting import finish

from network import Network, load_mnist, train
from network.core.health import Monitor
from network.errors import Diverged
from network.training.recipes import PRESETS
from network.training.run import Run

SMALL = replace(PRESETS["linear"].recipe, layers=(784, 64, 64, 10), samples=10_000, epochs=2)
DEEP = (784, *[32] * 8, 10)


def causes_in(recipe):
    """Every cause that is named in the course of a run, and the run."""
    run, causes = Run(recipe, "Run", print), set()
    with suppress(Diverged):
        for _ in run.train():
            causes.add(run.diagnosis and run.diagnosis.cause)
    return causes - {None}, run


@pytest.mark.parametrize(
    ("cause", "advice", "changes"),
    [
        ("vanishing gradients", "relu", {"layers": DEEP, "activation": "sigmoid"}),
        ("exploding gradients", "starting weights", {"layers": DEEP, "init": "large"}),
        (
            "exploding gradients",
            "starting weights",
            {"layers": DEEP, "init": "large", "optimizer": "adam", "learning_rate": 1e-4},
        ),
        ("exploding gradients", "smaller learning rate", {"activation": "leaky_relu", "learning_rate": 100}),
        ("dead neurons", "smaller learning rate", {"optimizer": "adam", "learning_rate": 0.5}),
        ("dead neurons", "smaller learning rate", {"optimizer": "adam", "learning_rate": 0.5, "bias": False}),
        ("saturated neurons", "smaller learning rate", {"activation": "tanh", "learning_rate": 5}),
        ("saturated neurons", "or batch", {"activation": "sigmoid", "loss": "squared_error", "learning_rate": 3}),
        ("neurons all alike", "random", {"init": "zeros"}),
        ("neurons all alike", "random", {"init": "zeros", "activation": "sigmoid"}),
        ("too small a rate", "larger", {"learning_rate": 1e-5}),
        ("too small a rate", "larger", {"learning_rate": 1e-6, "optimizer": "adam", "weight_decay": 1000}),
        ("too large a rate", "smaller", {"layers": (784, 10), "learning_rate": 30, "batch_size": None, "epochs": 3}),
    ],
)
def test_a_run_that_stalls_names_its_cause(cause, advice, changes):
    _, run = causes_in(replace(SMALL, **changes))
    assert run.diagnosis.cause == cause
    assert advice in run.diagnosis.cure


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"activation": "gelu", "dropout": 0.2},
        {"activation": "sigmoid", "epochs": 8},
        {"layers": DEEP, "optimizer": "adam", "learning_rate": 0.003},
        {"layers": (784, 10), "init": "zeros"},
        {"samples": 1000, "batch_size": None, "epochs": 60},
        {"activation": "sigmoid", "loss": "squared_error", "optimizer": "sgd", "learning_rate": 0.2, "batch_size": 5},
    ],
)
def test_a_healthy_run_is_never_told_of_any(changes):
    causes, run = causes_in(replace(SMALL, **changes))
    assert causes == set()
    assert run.result.card.scores["validation"] > 0.8


def test_the_dropout_preset_cures_the_overfitting_preset():
    assert replace(PRESETS["dropout"].recipe, dropout=0) == PRESETS["overfit"].recipe
    (_, overfit), (_, dropout) = (causes_in(PRESETS[name].recipe) for name in ("overfit", "dropout"))
    assert (overfit.diagnosis.cause, dropout.diagnosis) == ("overfitting", None)
    assert dropout.measures[-1].unseen_loss < 0.8 * overfit.measures[-1].unseen_loss
    assert dropout.result.card.scores["mnist_test"] > overfit.result.card.scores["mnist_test"]


def test_the_vanishing_preset_says_so_and_relu_cures_it(inkling):
    told = inkling("train", "--preset", "vanishing", "--epochs", "1").err
    assert told.count("Vanishing gradients: the first layer's gradient is") == 1
    assert ("at chance" in told, "learning rate" in told) == (True, False)
    cured = Run(replace(PRESETS["vanishing"].recipe, activation="relu", epochs=1), "Cured", print)
    assert finish(cured).card.scores["validation"] > 0.85


def test_a_script_is_warned_of_the_cause_that_was_measured():
    frames, labels = load_mnist("test")
    net = Network(DEEP, "sigmoid", "cross_entropy", seed=0)
    with pytest.warns(RuntimeWarning, match="at chance.*Vanishing gradients"):
        train(net, frames[:2000], np.eye(10)[labels[:2000]], batch_size=32, epochs=1)


def test_health_is_what_can_be_worked_out_by_hand():
    net = Network([1, 4, 2, 1], ["relu", "tanh", "sigmoid"], bias=False, seed=0)
    net.weights[:2] = [np.array([[1, -1, -2, -3]], np.float32), np.array([[50, 0.1]] * 4, np.float32)]
    inputs, targets = np.array([[1], [2]], np.float32), np.zeros((2, 1), np.float32)
    layers = Monitor(net, inputs, targets).history[0].layers
    assert [(layer.dead, layer.saturated) for layer in layers] == [(0.75, 0), (0, 0.5), (0, 0)]
    lengths = [np.linalg.norm(each) / 2 for each in net.gradients(inputs, targets).weights]
    assert [layer.gradient for layer in layers] == pytest.approx(lengths)
