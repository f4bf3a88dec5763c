import re

import numpy as np
import pytest
from handwriting import ROOT

from network import Network, evidence, train
from network.data.mnist import mnist
from network.explain.examples import Examples
from network.explain.ideals import ideal_inputs
from network.explain.lab import Lab
from network.explain.narration import Weight, busiest_weight, narrate, number
from network.explain.problems import GATES, PROBLEMS, XOR_INPUTS, XOR_TARGETS, Points
from network.explain.saliency import lead_slopes
from network.explain.signal import neuron, standing_out, strongest_links
from network.explain.step import learning_step, visible_rate
from network.ink.marks import to_floats


def lead(net, frame, digit, against):
    sums = net.weighted_sums(len(net.weights) - 1, net.forward(frame)[-2])[0]
    return sums[digit] - (np.logaddexp.reduce(np.delete(sums, digit)) if against is None else sums[against])


@pytest.mark.parametrize("against", [None, 0])
@pytest.mark.parametrize("sizes", [[6, 3], [6, 5, 4, 3]])
def test_slopes_match_finite_differences_and_evidence_adds_up_to_the_lead(sizes, against):
    net, frame = Network(sizes, "tanh", seed=0), np.linspace(0.1, 1, 6)
    nudged = [lead(net, frame + step, 2, against) - lead(net, frame - step, 2, against) for step in np.eye(6) / 100]
    assert lead_slopes(net, frame[None], np.array([2]), against)[0] == pytest.approx(np.array(nudged) * 50, abs=1e-3)
    gained = lead(net, frame, 2, against) - lead(net, 0 * frame, 2, against)
    assert evidence(net, frame, 2, against).sum() == pytest.approx(gained, abs=0.01)


def test_evidence_is_faithful(shipped, digits):
    net, random, gaps = shipped.network, np.random.default_rng(0), []
    for frame, digit in zip(to_floats(digits.pixels[:200]), digits.classes, strict=False):
        ink = np.flatnonzero(frame)
        ranked, by_chance = np.tile(frame, (2, 1))
        ranked[ink[np.argsort(-evidence(net, frame, digit)[ink])[: len(ink) // 5]]] = 0
        by_chance[random.choice(ink, len(ink) // 5, replace=False)] = 0
        gaps.append(np.diff(net.predict([ranked, by_chance])[:, digit]))
    assert np.mean(gaps) >= 0.3


def test_each_ideal_input_excites_its_output_more_than_most_real_digits_do(shipped, digits):
    net, last = shipped.network, len(shipped.network.weights)
    ideal = net.predict(ideal_inputs(net, last, Examples(net, mnist("train")).averages(last))).diagonal()
    assert (ideal > np.quantile(shipped.network.predict(to_floats(digits.pixels[:1000])), 0.95, axis=0)).all()
    assert ideal.min() > 0.99


def test_a_neuron_and_its_links_by_plain_arithmetic():
    net = Network([3, 2], ["relu"])
    net.weights, net.biases = [np.array([[1.0, 9], [-4, 9], [9, 9]])], [np.array([10.0, 0])]
    a = net.forward([2, 1, 0])
    assert neuron(net, a, 1, 0) == (-2, 10, 8)
    assert strongest_links(net.weights[0], np.arange(3), np.array([0]), 5, a[0][0]) == [(1, 0, -4), (0, 0, 2)]
    assert standing_out(np.array([0.1, -5, 0, 3]), 3, [2]).tolist() == [1, 2, 3]


def test_examples_are_the_most_exciting_and_the_nearest():
    net = Network([784, 12, 10], "tanh", seed=0)
    examples = Examples(net, mnist("train"))
    hidden = net.forward(to_floats(examples.samples.pixels))[1]
    assert (examples.favourites(1, 5).pixels == examples.samples.pixels[np.argsort(-hidden[:, 5])[:8]]).all()
    closest = np.argsort(np.linalg.norm(hidden - hidden[77], axis=1))[:8]
    assert (examples.nearest(hidden[77]).pixels == examples.samples.pixels[closest]).all()


def test_a_step_moves_the_bars_and_leaves_the_model_alone(shipped, digits):
    net, frame, target = shipped.network, to_floats(digits.pixels[0]), np.eye(11)[3]
    before = net.predict(frame)
    step = learning_step(net, frame, target, visible_rate(net, frame, target))
    assert step.outputs_after[0, 3] > before[0, 3] + 0.3
    assert (net.predict(frame) == before).all()


@pytest.mark.parametrize(
    ("names", "loss"),
    [
        (["sigmoid", "sigmoid"], "squared_error"),
        (["tanh", "relu"], "squared_error"),
        (["relu", "softmax"], "cross_entropy"),
        (["tanh", "sigmoid"], "cross_entropy"),
    ],
)
@pytest.mark.parametrize("decay", [0, 0.2])
def test_the_narrated_arithmetic_is_true(names, loss, decay):
    step = learning_step(Network([2, 3, 2], names, loss, seed=3), [0.5, -1], [0, 1], 0.5, decay)
    sums = re.findall(
        r"= ([^=\n]+) = (\S+)$", "\n".join(told.numbers for told in narrate(step, busiest_weight(step))), re.M
    )
    functions = {"ln": np.log, "sigmoid": lambda z: 1 / (1 + np.exp(-z)), "tanh": np.tanh, "relu": lambda z: max(z, 0)}
    signs = str.maketrans({"×": "*", "−": "-", "[": "(", "]": ")", "²": "**2", "½": "0.5 *"})
    assert len(sums) == 7
    for workings, result in sums:
        value = eval(re.sub(r"ln ([\d.]+)", r"ln(\1)", workings.translate(signs)), functions)
        assert value == pytest.approx(float(result.translate(signs)), abs=1e-3)


def test_the_xor_lab_is_the_real_training_and_goes_back():
    lab, net = Lab(), GATES.new_network()
    start = lab.step.error
    while not lab.is_solved:
        assert not lab.is_stuck
        lab.advance()
    train(net, XOR_INPUTS, XOR_TARGETS, learning_rate=1.5, epochs=len(lab.errors))
    assert lab.step.before.weights[0] == pytest.approx(net.weights[0], abs=0.01)
    assert lab.maps(7)[-1][0, 1::4, 1::4].round().tolist() == [[1, 0], [0, 1]]
    while lab.can_go_back:
        lab.back()
    assert (len(lab.errors), lab.step.error) == (0, start)


@pytest.mark.parametrize("name", ["AND", "Circle", "Spiral"])
def test_each_problem_is_solved_as_it_is_offered(name):
    lab = Lab(PROBLEMS[name])
    while not (lab.is_solved or lab.is_stuck):
        lab.advance()
    assert (lab.step.before.predict(lab.training.inputs).round() == lab.training.targets).all()
    assert lab.right(lab.tests) == len(lab.tests)
    assert len(lab.errors) < 6000


@pytest.mark.parametrize("activation", ["tanh", "relu", "leaky_relu", "gelu"])
@pytest.mark.parametrize("name", ["XOR", "AND"])
def test_every_activation_learns_the_gates_from_the_first_start(name, activation):
    lab = Lab(PROBLEMS[name])
    lab.restart(activation=activation)
    while not (lab.is_solved or lab.is_stuck):
        lab.advance()
    assert lab.is_solved


@pytest.mark.parametrize(("decay", "overfits"), [(0, True), (0.3, False)])
def test_a_large_network_overfits_a_noisy_circle_unless_its_weights_decay(decay, overfits):
    lab = Lab(PROBLEMS["Circle"])
    lab.set_noise(0.5)
    lab.restart(layers=(2, 8, 8, 1), weight_decay=decay)
    for _ in range(2000):
        lab.advance()
    assert (lab.overfitting_since is not None) == overfits
    assert (lab.test_error > 1.3 * min(lab.test_errors)) == overfits


def test_the_lab_decays_as_training_does_and_never_learns_from_a_test_point():
    lab = Lab()
    lab.add(Points.of([[0.5, 0.5], [0.2, 0.2]], [1, 1], is_test=True))
    lab.adjust(weight_decay=0.01)
    for _ in range(50):
        lab.advance()
    net = GATES.new_network()
    train(net, XOR_INPUTS, XOR_TARGETS, learning_rate=1.5, weight_decay=0.01, epochs=50)
    assert lab.step.before.weights[0] == pytest.approx(net.weights[0], abs=1e-4)
    assert lab.test_error == pytest.approx(2 * net.error([[0.5, 0.5], [0.2, 0.2]], [[1], [1]]), abs=1e-4)


def test_more_points_lower_the_rate_unless_one_was_typed():
    lab = Lab()
    lab.set_noise(0.2)
    assert (len(lab.training), len(lab.tests), lab.step.rate) == (40, 40, 0.15)
    lab.adjust(learning_rate=0.5)
    lab.set_noise(0)
    assert (lab.training.inputs.tolist(), lab.step.rate) == (XOR_INPUTS, 0.5)


def test_twin_neurons_get_stuck():
    lab, net = Lab(), Network([2, 2, 1])
    net.weights = [np.ones((2, 2)), np.ones((2, 1))]
    lab.start_from(net)
    while not lab.is_stuck and len(lab.errors) < 9000:
        lab.advance()
    assert lab.is_stuck


def test_the_lessons_worked_step_has_the_right_numbers_and_its_weights_converge():
    lesson = (ROOT / "docs/lesson.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(.+?)` \|.*\| (\S+) \|$", lesson, re.M)
    typed = [float(each.replace("−", "-")) for each in re.findall(r"→ \w+ = (\S+)", lesson)]
    net, lab = Network([2, 2, 1]), Lab()
    net.weights, net.biases = (
        [np.reshape(typed[:4], (2, 2)).T, np.array(typed[4:])[:, None]],
        [np.zeros(2), np.zeros(1)],
    )
    lab.start_from(net)
    while not (lab.is_solved or lab.is_stuck):
        lab.advance()
    assert (lab.is_solved, round(len(lab.errors), -3)) == (True, 2000)
    step = learning_step(net, XOR_INPUTS, XOR_TARGETS, 1.5)
    computed = {
        "h1": step.a[1][2, 0],
        "h2": step.a[1][2, 1],
        "y": step.a[2][2, 0],
        "E": step.error,
        "δy": step.deltas[1][2, 0],
        "δh1": step.deltas[0][2, 0],
        "δh1 for 1 xor 1": step.deltas[0][3, 0],
        "∂E/∂w": step.gradients.weights[0][0, 0],
        "new w": step.after.weights[0][0, 0],
        "new E": step.error_after,
    }
    assert dict(rows) == {name: number(value) for name, value in computed.items()}
    assert number(step.after.weights[0][0, 0]) in narrate(step, Weight(0, 0, 0), sample=2)[-1].numbers
