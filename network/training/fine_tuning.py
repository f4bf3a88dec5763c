"""Teaches a model of symbols by training a copy a little further.

It carries its own training samples and can rehearse them, so it has no stranger's writing to forget.
"""

import numpy as np

from network.arrays import Floats, Integers
from network.core.descent import Descent, descend
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.data.synthetic.distortion import distort
from network.ink.marks import to_floats
from network.models.model import Model

STEPS = 200
BATCH, MISREAD, PLAIN = 84, 10, 2  # each batch starts with misread samples, of which the first are not distorted
DISTORTION = 1.3
RATE = 0.016  # as a share of the size of a typical weight, so that it suits any network


def fine_tuned(base: Model, own: Dataset) -> Network:
    """It rehearses its own examples, but for any that the user has since called something else."""
    examples = base.known_samples("train")
    mine = {row.tobytes() for row in own.pixels}
    everything = own + examples.take(np.flatnonzero([row.tobytes() not in mine for row in examples.pixels]))
    wrong = np.flatnonzero(~base.is_right_on(own))
    random = np.random.default_rng(0)

    def fetch(rows: Integers) -> tuple[Floats, Floats]:
        chosen = random.integers(len(everything), size=len(rows))
        chosen[:MISREAD] = random.choice(wrong if len(wrong) else len(own), MISREAD)
        batch = everything.take(chosen)
        frames = distort(batch.pixels, DISTORTION, random, alike=1)
        frames[:PLAIN] = to_floats(batch.pixels[:PLAIN])
        return frames, np.eye(len(base.labels), dtype=np.float32)[batch.classes]

    net = base.network.copy()
    typical = float(np.mean([np.abs(weights).mean() for weights in net.weights[:-1] or net.weights])) or 1.0
    descent = Descent(optimizer="adam", learning_rate=RATE * typical, batch_size=BATCH, epochs=1, schedule="one_cycle")
    for _ in descend(net, STEPS * BATCH, fetch, descent):
        pass
    return net
