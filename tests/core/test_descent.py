import numpy as np
import pytest

from network import Network, load_mnist, train
from network.core.dropout import with_dropout
from network.core.schedules import SCHEDULES
from network.errors import Diverged
from network.explain.problems import XOR_INPUTS, XOR_TARGETS

TUTORIAL = {"optimizer": "sgd", "learning_rate": 1.5, "batch_size": None, "epochs": 10_000, "tolerance": 1e-3}


def test_xor_reaches_the_tolerance_from_most_seeds():
    histories = [train(Network([2, 2, 1], seed=seed), XOR_INPUTS, XOR_TARGETS, **TUTORIAL) for seed in range(7)]
    reached = [history[-1] <= 1e-3 < history[-2] for history in histories]
    assert reached[0], "the docs use seed 0"
    assert sum(reached) >= 4


def test_the_tutorials_deeper_network_learns_its_one_sample():
    net = Network([3, 5, 7, 2], seed=0)
    train(net, [[2, 1, 4]], [[0.5, 0.7]], **TUTORIAL)
    assert net.predict([[2, 1, 4]])[0] == pytest.approx([0.5, 0.7], abs=0.045)


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("loss", ["squared_error", "cross_entropy"])
def test_steps_follow_the_textbook_formulas(optimizer, loss):
    """The set is larger than is worked through at once, and the first layer larger than one block."""
    random = np.random.default_rng(0)
    inputs, targets = random.normal(size=(700, 300)), random.dirichlet([9, 9, 9], 700)
    net = Network([300, 200, 3], "tanh", loss, seed=0)
    expected, rate, decay = net.copy(), 1e-3, 2.0
    errors, mean, squares = [], [0] * 4, [0] * 4
    for step in (1, 2, 3):
        errors.append(expected.error(inputs, targets))
        weights, biases = expected.gradients(inputs, targets)
        for index, (w, g) in enumerate(zip(expected.weights + expected.biases, weights + biases, strict=True)):
            if optimizer == "momentum":
                g = mean[index] = 0.9 * mean[index] + g
            if optimizer == "adam":
                mean[index], squares[index] = 0.9 * mean[index] + 0.1 * g, 0.999 * squares[index] + 0.001 * g * g
                g = mean[index] / (1 - 0.9**step) / (np.sqrt(squares[index] / (1 - 0.999**step)) + 1e-8)
            w -= rate * (g + decay * w * (index < 2))

    history = train(net, inputs, targets, optimizer=optimizer, learning_rate=rate, epochs=3, weight_decay=decay)

    assert history == pytest.approx(errors, rel=1e-3)
    for found, wanted in zip(net.weights + net.biases, expected.weights + expected.biases, strict=True):
        assert np.quantile(np.abs(found - wanted), 0.99) < 1e-5
        assert found.dtype == np.float32


@pytest.mark.parametrize("batch_size", [1, 3, None])
def test_a_seed_repeats_a_run(batch_size):
    def weights(seed):
        net = Network([2, 3, 1], seed=seed)
        train(net, XOR_INPUTS, XOR_TARGETS, optimizer="adam", batch_size=batch_size, seed=seed)
        return net.weights[0].tolist()

    assert weights(1) == weights(1) != weights(2)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "gelu", "softmax"])
def test_gradients_under_dropout_match_finite_differences(activation):
    random = np.random.default_rng(1)
    net = Network([3, 6, 5, 2], activation)
    net.weights = [random.normal(size=each.shape) for each in net.weights]
    net.biases = [random.normal(size=each.shape) for each in net.biases]
    inputs, targets = random.normal(size=(4, 3)), random.random((4, 2))

    def thinned():
        return with_dropout(net, 0.4, np.random.default_rng(0))

    for values, gradient in zip(net.weights, thinned().gradients(inputs, targets).weights, strict=True):
        for place in np.ndindex(values.shape):
            before = thinned().error(inputs, targets)
            values[place] += 1e-7
            assert gradient[place] == pytest.approx((thinned().error(inputs, targets) - before) / 1e-7, abs=1e-4)
            values[place] -= 1e-7


def test_dropout_silences_its_share_of_hidden_neurons_and_keeps_their_mean():
    net, inputs = Network([2, 500, 3], seed=0), np.ones((100, 2))
    given, hidden, outputs = with_dropout(net, 0.3, np.random.default_rng(0)).forward(inputs)
    assert (hidden == 0).mean() == pytest.approx(0.3, abs=0.01)
    assert hidden.mean() == pytest.approx(net.forward(inputs)[1].mean(), rel=0.02)
    assert (given.all(), outputs.all(), hidden.dtype) == (True, True, np.float32)


def test_dropout_acts_in_training_only_and_repeats_with_the_seed():
    def outputs(dropout):
        net = Network([2, 9, 1], seed=0)
        train(net, XOR_INPUTS, XOR_TARGETS, dropout=dropout)
        assert (net.predict(XOR_INPUTS) == net.predict(XOR_INPUTS)).all()
        return net.predict(XOR_INPUTS).tolist()

    assert outputs(0.5) == outputs(0.5) != outputs(0)


def test_each_epoch_is_reported():
    seen = []
    history = train(Network([2, 2, 1]), XOR_INPUTS, XOR_TARGETS, epochs=3, on_epoch=lambda *both: seen.append(both))
    assert seen == list(enumerate(history, start=1))


def test_schedules_fade_out_and_one_cycle_warms_up():
    assert [SCHEDULES["cosine"](done) for done in (0, 0.5, 1)] == pytest.approx([1, 0.5, 0])
    assert [SCHEDULES["one_cycle"](done) for done in (0, 0.1, 1)] == pytest.approx([0.05, 1, 0])


def test_a_run_that_turns_non_finite_stops_and_names_its_step():
    net = Network([2, 8, 2], "relu", "cross_entropy", seed=0)
    with pytest.raises(Diverged, match=r"learning rate 1e\+30 and batch size 2"):
        train(net, [[1, 2], [2, 1]] * 2, [[0, 1], [1, 0], [1, 0], [0, 1]], learning_rate=1e30, batch_size=2)


def test_missing_values_are_not_blamed_on_the_rate():
    with pytest.raises(ValueError, match="no NaN"):
        train(Network([2, 1]), [[0, np.nan]], [[1]])


def test_a_run_at_chance_says_so():
    frames, labels = load_mnist("test")
    net = Network([784, 200, 10], bias=False, seed=0)
    with pytest.warns(RuntimeWarning, match="at chance.*learning rate 3 and batch size 32"):
        train(net, frames[:2000], np.eye(10)[labels[:2000]], learning_rate=3, batch_size=32, epochs=1)


@pytest.mark.parametrize(
    "settings",
    [
        {"optimizer": "rmsprop"},
        {"epochs": 0},
        {"batch_size": 0},
        {"learning_rate": float("nan")},
        {"schedule": "x"},
        {"dropout": 1},
        {"dropout": -0.1},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match="expected"):
        train(Network([2, 1]), XOR_INPUTS, XOR_TARGETS, **settings)


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("convert", [np.copy, np.ndarray.tolist, np.asfortranarray, np.float64])
def test_parameters_that_are_set_between_epochs_go_on_learning(optimizer, convert):
    plain, net = Network([2, 3, 1], seed=0), Network([2, 3, 1], seed=0)

    def set_them_anew(epoch, error):
        net.weights = [convert(each) for each in net.weights]
        net.biases[0] = convert(net.biases[0])

    expected = train(plain, XOR_INPUTS, XOR_TARGETS, optimizer=optimizer, epochs=20)
    history = train(net, XOR_INPUTS, XOR_TARGETS, optimizer=optimizer, epochs=20, on_epoch=set_them_anew)
    assert history == pytest.approx(expected, rel=1e-4)


def test_training_leaves_the_arrays_that_were_set_as_they_are():
    net = Network([2, 3, 1], seed=0)
    kept = np.ones((2, 3), np.float32)

    def go_back(epoch, error):
        if epoch == 1:
            net.weights[0] = kept

    train(net, XOR_INPUTS, XOR_TARGETS, epochs=3, on_epoch=go_back)
    assert (kept == 1).all()
    assert (net.weights[0] != 1).all()
