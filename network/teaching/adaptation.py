"""Adapts a copy of a model to a few samples, without letting it forget everyone else's handwriting."""

from dataclasses import replace
from functools import cache

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.data.distortion import distort
from network.data.mnist import mnist
from network.data.records import NOT_A_DIGIT, Labelled
from network.data.styles import generate
from network.data.training_data import hold_back
from network.errors import SettingError
from network.files import Pulse, no_pulse
from network.ink.marks import to_floats
from network.mlp import Network
from network.model import Card, Model
from network.run import predict_in_pieces
from network.training import Descent, descend

METHOD = 2  # raise it when teaching changes, so that stored personal models are made again
WHY_NOT_LEARNED = "the ink is too like other people's digits, which would then be misread"

STEPS = 100  # for a few samples; a whole class's get more
MAX_STEPS = 400
BATCH = 84
MOST_OWN = 54  # of each batch, and fewer for a few samples. The rest is rehearsal.
EXCEPTIONS = 1
DISTORTION = 1.3  # strong, since three samples must stand for every way that this hand writes a digit
RATE = 0.004  # as a share of the size of a typical weight, so that it suits any network
DRAWN = 6_000  # generated digits: half to rehearse, and half held back
LOOKALIKES = 150  # ordinary digits that are most like each sample but have another label
MOST_LOST = 0.0075  # of any label's held-back digits: less than the promised point, since they are only a sample


@cache
def _generated(digits: bool, count: int) -> Labelled:
    return generate(count, digits, np.random.default_rng([7, digits]))


def _likely_slips(base: Model, samples: Labelled) -> Mask:
    """Labels that the model and the user's other samples both speak against, with no second one to back them."""
    answers = predict_in_pieces(base.network, samples.pixels).argmax(axis=1)
    slips = np.zeros(len(answers), bool)
    for index in np.flatnonzero(answers != samples.labels):
        read_alike = samples.labels[answers == answers[index]]
        slips[index] = np.sum(read_alike == samples.labels[index]) == 1 and np.sum(read_alike == answers[index]) >= 2
    return slips


def adapt(base: Model, samples: Labelled, pulse: Pulse = no_pulse) -> Model:
    """The result depends on the model and the samples alone, so removing a sample removes all it taught."""
    own = samples.learnable_by(base.network.sizes[-1])
    if not len(own.labels):
        raise SettingError("there is no sample that this model can learn from")
    # MNIST's pens are broader than the canvas's, so a lesson can spoil drawn digits and leave those alone.
    scanned, drawn = hold_back(mnist("train", pulse), 20_000), _generated(True, DRAWN)
    ordinary = Labelled.join([scanned[1], drawn.take(np.arange(DRAWN // 2))])
    held_back = [scanned[0], drawn.take(np.arange(DRAWN // 2, DRAWN))]
    net, share = _harmless(base.network, _taught(base, own, ordinary, pulse), held_back, pulse)
    is_learned = _are_right(net, own, pulse)
    if share < 1 and not is_learned.all():  # what cannot be learned safely must not hold back the rest
        own = own.take(np.flatnonzero(is_learned))
        taught = _taught(base, own, ordinary, pulse) if is_learned.any() else base.network
        net, _ = _harmless(base.network, taught, held_back, pulse)
    card = Card(name=f"{base.card.name} + handwriting", recipe=base.card.recipe, temperature=base.card.temperature)
    return Model(net, replace(card, status="taught"))


def _are_right(net: Network, samples: Labelled, pulse: Pulse) -> Mask:
    right: Mask = predict_in_pieces(net, samples.pixels, pulse).argmax(axis=1) == samples.labels
    return right


def _harmless(base: Network, taught: Network, held_back: list[Labelled], pulse: Pulse) -> tuple[Network, float]:
    """As far along the way from `base` to `taught` as costs no label more than MOST_LOST, and how far that is."""

    def accuracies(net: Network) -> Floats:
        shares = [
            np.bincount(each.labels, _are_right(net, each, pulse)) / np.bincount(each.labels) for each in held_back
        ]
        return np.concatenate(shares)

    before = accuracies(base)
    net = base.copy()
    for share in (1, 0.8, 0.6, 0.4, 0.2):
        net.weights = [old + share * (new - old) for old, new in zip(base.weights, taught.weights, strict=True)]
        net.biases = [old + share * (new - old) for old, new in zip(base.biases, taught.biases, strict=True)]
        if (before - accuracies(net)).max() <= MOST_LOST:
            return net, share
    return base.copy(), 0


def _lookalikes(own: Labelled, ordinary: Labelled) -> Labelled:
    """The digits that a lesson would spoil first."""
    frames = to_floats(ordinary.pixels)
    some = own.take(np.arange(0, len(own.labels), 1 + len(own.labels) // 100))
    likeness = to_floats(some.pixels) @ frames.T / np.linalg.norm(frames, axis=1)
    likeness[some.labels[:, None] == ordinary.labels] = 0
    return ordinary.take(np.argpartition(-likeness, LOOKALIKES)[:, :LOOKALIKES].ravel())


def _taught(base: Model, own: Labelled, ordinary: Labelled, pulse: Pulse) -> Network:
    """Each batch has the samples, distorted, and some ordinary ones. For those the target is whatever
    the base model says: "stay as you were".
    """
    outputs = base.network.sizes[-1]
    random = np.random.default_rng(0)
    is_slip = _likely_slips(base, own)
    trusted, slips = np.flatnonzero(~is_slip), np.flatnonzero(is_slip)
    rehearsed = [
        (ordinary, 3),
        (_lookalikes(own, ordinary), 1),
        (_generated(True, DRAWN).take(np.arange(DRAWN // 2)), 1),
    ]
    pulse()
    if outputs > NOT_A_DIGIT:
        rehearsed.append((_generated(False, 800), 2))
    own_count = min(2 * len(own.labels) + 1, MOST_OWN)
    plain = max(2, own_count // 6)  # left undistorted, so that the very drawing comes right
    per_share = (BATCH - own_count) // sum(share for _, share in rehearsed)

    def fetch(rows: Integers) -> tuple[Floats, Floats]:
        chosen = random.choice(trusted, own_count)
        if len(slips):  # never distorted, so that they are learned as exceptions and not as rules
            chosen[:EXCEPTIONS] = random.choice(slips, EXCEPTIONS)
        mine = own.take(chosen)
        others = [pool.pixels[random.integers(len(pool.pixels), size=share * per_share)] for pool, share in rehearsed]
        frames = distort(to_floats(np.concatenate([mine.pixels, *others])), DISTORTION, random)
        frames[:plain] = to_floats(mine.pixels[:plain])
        targets = np.concatenate(
            [np.eye(outputs, dtype=np.float32)[mine.labels], base.network.predict(frames[own_count:])]
        )
        return frames, targets

    net = base.network.copy()
    steps = min(max(STEPS, len(own.labels) // 2), MAX_STEPS)
    rate = RATE * float(np.mean([np.abs(weights).mean() for weights in net.weights[:-1] or net.weights])) or RATE
    descent = Descent(optimizer="adam", learning_rate=rate, batch_size=1, epochs=1, schedule="one_cycle")
    for _ in descend(net, steps, fetch, descent):  # one "sample" here is a whole batch
        pulse()
    return net
