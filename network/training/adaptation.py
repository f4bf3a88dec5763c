"""Adapts a copy of a model to a few samples, without letting it forget everyone else's handwriting."""

from dataclasses import replace
from functools import cache

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.core.descent import Descent, Fetch, descend
from network.core.mlp import Network
from network.data.dataset import NONE, Dataset
from network.data.mnist import mnist
from network.data.synthetic.distortion import distort
from network.data.synthetic.styles import generate
from network.errors import SettingError
from network.ink.marks import to_bytes, to_floats
from network.models.fingerprints import fingerprints
from network.models.model import Card, Model

METHOD = 5  # raise it when teaching changes, so that stored personal models are made again
WHY_NOT_LEARNED = "the ink is too like samples with another label, which would then be misread"

STEPS = 100  # for a few samples; a whole class's get more
MAX_STEPS = 400
BATCH = 84
MOST_OWN = 54  # of each batch, and fewer for a few samples. The rest is rehearsal.
EXCEPTIONS = 1
DISTORTION = 1.3  # strong, since three samples must stand for every way that this hand writes a digit
RATE = 0.004  # as a share of the size of a typical weight, so that it suits any network
DRAWN = 3_000  # generated digits to rehearse. As many again are held back.
LOOKALIKES = 150  # ordinary digits that are most like each sample but have another label
REHEARSED, UNREHEARSED = 20_000, 7_000  # of MNIST. The second lot swells the held-back digits, to steady the measure.
# On any label's held-back digits, scanned and drawn. It is less than the promised point, since they are only a sample.
# The second row is of its mean output, which shows harm that happens to tip few of them over.
MOST_LOST = np.repeat([[0.0035, 0.0075], [0.007, 0.015]], 10, axis=1)


@cache
def _generated(digits: bool, count: int) -> Dataset:
    return generate(count, digits, np.random.default_rng([7, digits]))


def _bent(data: Dataset) -> Dataset:
    """A model knows its own training digits too well for a lesson to shake them, unless they are bent."""
    return replace(data, pixels=to_bytes(distort(data.pixels, 0.7, np.random.default_rng(0))))


def _likely_slips(base: Model, own: Dataset) -> Mask:
    """Labels that the model and the user's other samples both speak against, with no second one to back them."""
    answers = base.outputs_for(own).argmax(axis=1)
    slips = np.zeros(len(answers), bool)
    for index in np.flatnonzero(answers != own.classes):
        read_alike = own.classes[answers == answers[index]]
        slips[index] = np.sum(read_alike == own.classes[index]) == 1 and np.sum(read_alike == answers[index]) >= 2
    return slips


def adapt(base: Model, samples: Dataset) -> Model:
    """The result depends on the model and the samples alone, so removing a sample removes all it taught."""
    own = samples.for_labels(base.labels)
    if not own:
        raise SettingError("there is no sample that this model can learn from")
    model = replace(base, network=_taught_symbols(base, own)) if base.is_of_symbols else _adapted_digits(base, own)
    card = Card(name=f"{base.card.name} + handwriting", recipe=base.card.recipe, temperature=base.card.temperature)
    return replace(
        model, card=replace(card, status="taught"), fingerprints=base.fingerprints | fingerprints(own.pixels)
    )


def _taught_symbols(base: Model, own: Dataset) -> Network:
    """It rehearses its own examples, but for any that the user has since called something else."""
    examples, mine = base.known_samples("train"), {row.tobytes() for row in own.pixels}
    others = examples.take(np.flatnonzero([row.tobytes() not in mine for row in examples.pixels]))
    random, everything, wrong = np.random.default_rng(0), own + others, np.flatnonzero(~base.is_right_on(own))

    def fetch(rows: Integers) -> tuple[Floats, Floats]:
        chosen = random.integers(len(everything), size=len(rows))
        chosen[: BATCH // 8] = random.choice(wrong if len(wrong) else len(own), BATCH // 8)
        batch = everything.take(chosen)
        frames = distort(batch.pixels, DISTORTION, random, alike=1)
        frames[:2] = to_floats(batch.pixels[:2])
        return frames, np.eye(len(base.labels), dtype=np.float32)[batch.classes]

    return _descended(base, fetch, 2 * STEPS, 4 * RATE)


def _adapted_digits(base: Model, own: Dataset) -> Model:
    # MNIST's pens are broader than the canvas's, so a lesson can spoil drawn digits and leave those alone.
    (held_back, scanned), drawn = mnist("train").hold_back(REHEARSED + UNREHEARSED), _generated(True, 2 * DRAWN)
    guards = [held_back + _bent(scanned.take(slice(REHEARSED, None))), drawn.take(slice(DRAWN, None))]
    ordinary = scanned.take(slice(REHEARSED)) + drawn.take(slice(DRAWN))
    model, share = _harmless(base, _taught(base, own, ordinary), guards)
    is_learned = model.is_right_on(own)
    if share < 1 and not is_learned.all():  # what cannot be learned safely must not hold back the rest
        own = own.take(np.flatnonzero(is_learned))
        model = _harmless(base, _taught(base, own, ordinary), guards)[0] if own else base
    return model


def _harmless(base: Model, taught: Network, guards: list[Dataset]) -> tuple[Model, float]:
    """As far along the way from `base` to `taught` as costs no label too much, and how far that is."""

    def scores(model: Model) -> Floats:
        return np.hstack([_by_label(model, each) for each in guards])

    before, start, net = scores(base), base.network, base.network.copy()
    for share in (1, 0.8, 0.6, 0.4, 0.2):
        net.weights = [old + share * (new - old) for old, new in zip(start.weights, taught.weights, strict=True)]
        net.biases = [old + share * (new - old) for old, new in zip(start.biases, taught.biases, strict=True)]
        if (before - scores(model := replace(base, network=net)) <= MOST_LOST).all():
            return model, share
    return base, 0


def _by_label(model: Model, digits: Dataset) -> Floats:
    """A row of accuracies, and one of the right output's means."""
    outputs, is_true = model.outputs_for(digits), digits.truths[:, None] == np.array(model.labels)
    scores = is_true[np.arange(len(digits)), outputs.argmax(axis=1)], np.sum(outputs * is_true, axis=1)
    return np.array([np.bincount(digits.classes, each) / np.bincount(digits.classes) for each in scores])


def _lookalikes(own: Dataset, ordinary: Dataset) -> Dataset:
    """The digits that a lesson would spoil first."""
    frames, some = to_floats(ordinary.pixels), own.take(slice(None, None, 1 + len(own) // 100))
    likeness = to_floats(some.pixels) @ frames.T / np.linalg.norm(frames, axis=1)
    likeness[some.truths[:, None] == ordinary.truths] = 0
    return ordinary.take(np.argpartition(-likeness, LOOKALIKES)[:, :LOOKALIKES].ravel())


def _taught(base: Model, own: Dataset, ordinary: Dataset) -> Network:
    """Each batch has the samples, distorted, and ordinary ones, whose target is what the base model says."""
    random, is_slip = np.random.default_rng(0), _likely_slips(base, own)
    trusted, slips = np.flatnonzero(~is_slip), np.flatnonzero(is_slip)
    rehearsed = [(ordinary, 3), (_lookalikes(own, ordinary), 1), (ordinary.take(slice(-DRAWN, None)), 1)]
    if NONE in base.labels:
        rehearsed.append((_generated(False, 800), 2))
    own_count = min(2 * len(own) + 1, MOST_OWN)
    plain = max(2, own_count // 6)  # left undistorted, so that the very drawing comes right
    per_share = (BATCH - own_count) // sum(share for _, share in rehearsed)

    def fetch(rows: Integers) -> tuple[Floats, Floats]:
        chosen = random.choice(trusted, own_count)
        if len(slips):  # never distorted, so that they are learned as exceptions and not as rules
            chosen[:EXCEPTIONS] = random.choice(slips, EXCEPTIONS)
        mine = own.take(chosen)
        others = [pool.pixels[random.integers(len(pool), size=share * per_share)] for pool, share in rehearsed]
        frames = distort(np.concatenate([mine.pixels, *others]), DISTORTION, random, alike=1)
        frames[:plain] = to_floats(mine.pixels[:plain])
        wanted = np.eye(len(base.labels), dtype=np.float32)[mine.classes]
        return frames, np.concatenate([wanted, base.network.predict(frames[own_count:])])

    return _descended(base, fetch, min(max(STEPS, len(own) // 2), MAX_STEPS), RATE)


def _descended(base: Model, fetch: Fetch, steps: int, share: float) -> Network:
    net = base.network.copy()
    rate = share * float(np.mean([np.abs(weights).mean() for weights in net.weights[:-1] or net.weights])) or RATE
    descent = Descent(optimizer="adam", learning_rate=rate, batch_size=BATCH, epochs=1, schedule="one_cycle")
    for _ in descend(net, steps * BATCH, fetch, descent):
        pass
    return net
