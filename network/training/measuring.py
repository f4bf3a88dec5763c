"""The points of a run's curves."""

import numpy as np

from network.data.dataset import Dataset
from network.models.model import Measure, Model

SAMPLES = 1_000  # of each kind
POINTS = 32  # so that measuring takes a twentieth of the default run


class Measurer:
    """Most of the learning happens at the very start, so that is where the points are closest together."""

    def __init__(self, training: Dataset, unseen: Dataset, epochs: int) -> None:
        self._sets = [each.take(slice(None, None, 1 + max(len(each) - 1, 0) // SAMPLES)) for each in (training, unseen)]
        self._epochs, self._due = epochs, 0.0

    def measure_if_due(self, model: Model, done: float) -> list[Measure]:
        if done < self._due:
            return []
        self._due = min(1, (done**0.5 + 1 / POINTS) ** 2) if done < 1 else np.inf
        (training_loss, training_accuracy), (unseen_loss, unseen_accuracy) = (
            model.loss_and_accuracy(model.outputs_for(each), each.classes) for each in self._sets
        )
        measure = Measure(done * self._epochs, training_loss, unseen_loss, training_accuracy, unseen_accuracy)
        return [measure] if np.isfinite(training_loss) and not np.isinf(unseen_loss) else []
