"""Adapts a copy of a model to a few samples, without letting it forget everyone else's handwriting."""

from dataclasses import replace
from functools import cache

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.data.distortion import distort
from network.data.mnist import mnist
from network.data.records import NOT_A_DIGIT, Labelled
from network.data.styles import generate
from network.errors import SettingError
from network.files import Pulse, no_pulse
from network.ink.marks import to_floats
from network.model import Card, Model
from network.run import predict_in_pieces
from network.training import Descent, descend

STEPS = 100  # for a few samples; a whole class's get more
MAX_STEPS = 400
BATCH = 84
MOST_OWN = 54  # of each batch, and fewer for a few samples. The rest is rehearsal.
EXCEPTIONS = 1
DISTORTION = 1.3  # strong, since three samples must stand for every way that this hand writes a digit
RATE = 0.003  # as a share of the size of a typical weight, so that it suits any network


@cache
def _generated(digits: bool) -> Labelled:
    return generate(800, digits, np.random.default_rng([7, digits]))


def _likely_slips(base: Model, samples: Labelled) -> Mask:
    """Labels that the model and the user's other samples both speak against, with no second one to back them."""
    answers = predict_in_pieces(base.network, samples.pixels).argmax(axis=1)
    slips = np.zeros(len(answers), bool)
    for index in np.flatnonzero(answers != samples.labels):
        read_alike = samples.labels[answers == answers[index]]
        slips[index] = np.sum(read_alike == samples.labels[index]) == 1 and np.sum(read_alike == answers[index]) >= 2
    return slips


def adapt(base: Model, samples: Labelled, pulse: Pulse = no_pulse) -> Model:
    """The result depends on the model and the samples alone, so removing a sample removes all it taught.

    Each batch has the samples, distorted, and some ordinary ones. For those the target is whatever
    the base model says: "stay as you were".
    """
    outputs = base.network.sizes[-1]
    own = samples.learnable_by(outputs)
    if not len(own.labels):
        raise SettingError("there is no sample that this model can learn from")
    random = np.random.default_rng(0)
    is_slip = _likely_slips(base, own)
    trusted, slips = np.flatnonzero(~is_slip), np.flatnonzero(is_slip)
    rehearsed = [(mnist("train", pulse), 3), (_generated(True), 1)]
    pulse()
    if outputs > NOT_A_DIGIT:
        rehearsed.append((_generated(False), 2))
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
    card = Card(name=f"{base.card.name} + handwriting", recipe=base.card.recipe, temperature=base.card.temperature)
    return Model(net, replace(card, status="taught"))
