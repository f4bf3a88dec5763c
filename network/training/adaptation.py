"""Teaches a copy of a model a few samples. A reader of digits gets new neurons, and keeps every weight that it had.

Each new neuron is a ReLU in the last hidden layer. It fires for ink that is like one of the samples, and votes for that
sample's label. For other ink it is exactly 0, so there the copy answers as the model did.
"""

from dataclasses import replace

import numpy as np

from network.arrays import Floats, Integers, Mask
from network.core.activations import Activation
from network.core.mlp import Network
from network.core.optimizers import Momentum
from network.data.dataset import Dataset
from network.data.synthetic.distortion import distort
from network.errors import SettingError
from network.ink.marks import to_floats
from network.models.fingerprints import fingerprints
from network.models.model import Card, Model
from network.reading.scoring import NEW_NEURONS, count_new_neurons
from network.stopping import stop_if_asked
from network.training.fine_tuning import fine_tuned
from network.training.growing import grown
from network.training.rehearsal import Rehearsal, Seen, rehearsal_for

METHOD = 7  # raise it when teaching changes, so that stored personal models are made again
WHY_NOT_LEARNED = "the ink is too like samples with another label, which would then be misread"

COPIES, MOST_COPIES = 96, 2_000  # of each sample, and of all together
DISTORTION = 1.0  # the copies must stand for every way that this hand writes the digit
SLIP_BELIEF = 0.02  # a label is suspect only if the model gives it next to nothing, in copy after copy
SLIP_WEIGHT = 0.1
LEAD = 6  # in logits: how far ahead a trusted label must come, so that a sloppier drawing is still read
MOST_NEURONS = 48
LEAST_DOUBT = 0.02  # a sample whose copies are read more surely than this needs no neuron
FIRING = 0.01  # the share of other labels' samples for which a new neuron fires at first
NEARLY = 0.5  # a neuron that is no further below its threshold may come to fire within a round

ORDINARY_WEIGHT = 120  # of all the ordinary samples together, at first
# A neuron must clear them by a margin, or it fits the gaps between them, where strangers' digits lie.
WIDE_MARGIN, NARROW_MARGIN = 0.065, 0.025  # in units of their radius: with no trust, and with full trust
SAFETY_FACTOR = 2.5  # strangers' digits are read less surely than these, so these must stand so much stronger a vote
MOST_LOST = 0.005  # of a group of them, under that vote
FIRING_COST = 0.05  # even where it does no harm yet, which keeps a neuron silent for other labels
MOST_GROWTH = 2  # of a group's weight, in one round
ROUNDS, STEPS = 10, 5
RATE = 0.04


def adapt(base: Model, samples: Dataset) -> Model:
    """The result depends on the model and the samples alone, so removing a sample removes all it taught."""
    own = samples.for_labels(base.labels)
    if not own:
        raise SettingError("there is no sample that this model can learn from")
    recipe = base.card.recipe
    if base.is_of_symbols:
        network = fine_tuned(base, own)
    else:
        network, count = _with_new_neurons(base, own)
        recipe = recipe | {NEW_NEURONS: count_new_neurons(base) + count}
    name = f"{base.card.name} + handwriting"
    card = Card(name=name, status="taught", recipe=recipe, temperature=base.card.temperature)
    known = base.fingerprints | fingerprints(own.pixels)
    return replace(base, network=network, card=card, fingerprints=known)


def _with_new_neurons(base: Model, own: Dataset) -> tuple[Network, int]:
    """Return the network with a new neuron for each of the samples that it is least sure of, and their number."""
    rehearsal = rehearsal_for(base)
    output = base.network.activations[-1]
    frames = _with_copies(own)
    samples = np.arange(len(frames)) % len(own)  # the one that each frame was made from
    copies = rehearsal.see(frames, own.classes[samples])
    outputs = output.forward(copies.logits)
    labelled = np.arange(len(frames)), copies.classes
    lots = len(frames) // len(own)
    beliefs = np.bincount(samples, outputs[labelled]) / lots  # in each sample's label

    # A drawing counts as much as all of its copies. A slip is learned without them, as an exception and not a rule.
    is_slip = _likely_slips(own.classes, outputs[: len(own)].argmax(axis=1), beliefs)
    weights = np.where(is_slip[samples], 0, 1 / (lots - 1)).astype(np.float32)
    weights[: len(own)] = np.where(is_slip, SLIP_WEIGHT, 1)

    # A label that the model believes already can be taught boldly. One that overrules it may be a stranger's digit.
    trust = np.maximum(2 * beliefs - 1, 0)
    margins = np.interp(trust, (0, 1), (WIDE_MARGIN, NARROW_MARGIN)).astype(np.float32) * rehearsal.radius
    copies.logits[labelled] -= LEAD * trust[samples]  # a handicap, which the new neurons must make up for

    needs = np.bincount(samples, weights * (1 - output.forward(copies.logits)[labelled]))
    chosen = np.argsort(-needs)[:MOST_NEURONS]
    chosen = chosen[needs[chosen] > LEAST_DOUBT]
    if not len(chosen):
        return base.network, 0

    # A neuron starts as a template of its sample. It votes for that label, and against the others.
    incoming = _of_length_1(copies.features.T @ (weights[:, None] * (samples[:, None] == chosen)))
    votes = np.eye(len(base.labels), dtype=np.float32)[own.classes[chosen]] - 0.5
    _set_thresholds(incoming, copies.features[chosen], own.classes[chosen], rehearsal.ordinary)
    _train(incoming, votes, margins[chosen], output, copies, weights, rehearsal)
    return grown(rehearsal.network, *rehearsal.weights_and_biases(incoming), votes), len(chosen)


def _with_copies(own: Dataset) -> Floats:
    """Return the samples' frames, and then lot after lot of distorted copies of them."""
    lots = int(np.clip(MOST_COPIES // len(own), 1, COPIES))
    bent = distort(np.tile(own.pixels, (lots, 1)), DISTORTION, np.random.default_rng(0), alike=min(len(own), 8))
    return np.vstack([to_floats(own.pixels), bent])


def _likely_slips(classes: Integers, answers: Integers, beliefs: Floats) -> Mask:
    """Find labels that the model and the user's other samples both speak against, with no second one to back them."""
    slips = np.zeros(len(classes), bool)
    for index in np.flatnonzero(beliefs < SLIP_BELIEF):
        read_alike = classes[answers == answers[index]]
        slips[index] = np.sum(read_alike == classes[index]) == 1 and np.sum(read_alike == answers[index]) >= 2
    return slips


def _set_thresholds(incoming: Floats, features: Floats, classes: Integers, ordinary: Seen) -> None:
    """Lower each neuron's bias until it fires for few samples of other labels, but still for its own sample."""
    others = (ordinary.features @ incoming) * (ordinary.classes[:, None] != classes)
    own = np.diag(features @ incoming)
    incoming[-1] -= np.minimum(np.quantile(others, 1 - FIRING, axis=0), own - NEARLY)


def _train(
    incoming: Floats,
    votes: Floats,
    margins: Floats,
    output: Activation,
    copies: Seen,
    weights: Floats,
    rehearsal: Rehearsal,
) -> None:
    """Descend the cross-entropy. The copies draw each neuron out, and ordinary samples of other labels push it back.

    A group of ordinary samples that loses too many counts for more in the next round, as in a penalty method.
    """
    ordinary = rehearsal.ordinary
    was_right = ordinary.logits.argmax(axis=1) == ordinary.classes
    is_at_risk = was_right[:, None] & (ordinary.classes[:, None] != votes.argmax(axis=1))
    penalties = np.full(len(was_right), ORDINARY_WEIGHT / len(was_right), np.float32)
    optimizer = Momentum(incoming.size)
    for rate in np.linspace(RATE, 0, ROUNDS, endpoint=False):
        stop_if_asked()
        sums = ordinary.features @ incoming
        answers = (ordinary.logits + SAFETY_FACTOR * np.maximum(sums, 0) @ votes).argmax(axis=1)
        lost = rehearsal.share_of_group(was_right & (answers != ordinary.classes))
        penalties *= np.clip(lost / MOST_LOST, 1, MOST_GROWTH)

        # A silent neuron has no gradient, so most of the ordinary samples can sit the round out.
        near = (is_at_risk & (sums + _rises(incoming, margins) > -NEARLY)).any(axis=1)
        batch = copies.followed_by(ordinary, near)
        counts = np.vstack([np.tile(weights[:, None], len(votes)), penalties[near, None] * is_at_risk[near]])
        is_ordinary = np.arange(len(counts))[:, None] >= len(weights)
        strengths = np.where(is_ordinary, np.float32(SAFETY_FACTOR), np.float32(1))
        targets = np.eye(votes.shape[1], dtype=np.float32)[batch.classes]
        for _ in range(STEPS):
            fired = np.maximum(batch.features @ incoming + is_ordinary * _rises(incoming, margins), 0)
            errors = output.forward(batch.logits + strengths * (fired @ votes)) - targets
            blame = errors @ votes.T + np.float32(FIRING_COST) * is_ordinary
            gradient = batch.features.T @ (blame * (fired > 0) * counts)
            optimizer.step(incoming.reshape(-1), _of_length_1(gradient).reshape(-1), float(rate))


def _rises(incoming: Floats, distances: Floats) -> Floats:
    """Return how much each neuron's sum would rise if a sample moved straight towards it by a distance."""
    rises: Floats = distances * np.linalg.norm(incoming[:-1], axis=0)
    return rises


def _of_length_1(columns: Floats) -> Floats:
    return np.ascontiguousarray(columns / (np.linalg.norm(columns, axis=0) + 1e-12))
