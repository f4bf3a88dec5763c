"""What is measured as a run goes: the points of its curves, its network's health, and what ails it."""

import numpy as np

from network.core import health
from network.core.descent import chance_warning, rows_at_once
from network.core.diagnosis import AT_CHANCE, FEWEST_SAMPLES, STALLED, Diagnosis, headway, why_diverged, why_stalled
from network.data.dataset import Dataset
from network.ink.marks import to_floats
from network.models.model import Measure, Model
from network.training.recipes import Recipe

SAMPLES = 1_000  # of each kind
POINTS = 28  # so that all measuring takes under a twentieth of the default run
TRAINED_FOR_EACH_EXAMINED = 50  # samples, so that the health takes under a fiftieth of a run
PATIENCE_STEPS = 400  # Every run starts out bad. It is judged after this many steps,
PATIENCE_SHARE = 0.25  # or after this share of a short run.
OVERFIT_RISE = 1.15  # times the lowest loss on unseen samples
OVERFIT_GAP = 0.05  # in accuracy


class Measurer:
    """Most of the learning happens at the very start, so that is where the points are closest together."""

    def __init__(self, model: Model, training: Dataset, unseen: Dataset, recipe: Recipe, count: int) -> None:
        """`count` is the number of samples in an epoch."""
        self._model = model
        self._recipe = recipe
        self._training = _at_most(SAMPLES, training)
        self._unseen = _at_most(SAMPLES, unseen)
        examined = _at_most(min(health.SAMPLES, rows_at_once(model.network)), training)
        targets = np.eye(len(model.labels), dtype=np.float32)[examined.classes]
        self.monitor = health.Monitor(model.network, to_floats(examined.pixels), targets)
        shown = count * recipe.epochs
        self._interval = TRAINED_FOR_EACH_EXAMINED * len(examined) / shown
        self._patience = min(PATIENCE_SHARE, PATIENCE_STEPS * (recipe.batch_size or count) / shown)
        self._due = 0.0
        self.measures: list[Measure] = []
        self.diagnosis: Diagnosis | None = None

    def measure_if_due(self, done: float) -> None:
        if done < self._due:
            return
        self._due = min(1, (done**0.5 + 1 / POINTS) ** 2) if done < 1 else np.inf
        training_loss, training_accuracy = self._loss_and_accuracy(self._training)
        unseen_loss, unseen_accuracy = self._loss_and_accuracy(self._unseen)
        if not np.isfinite(training_loss) or np.isinf(unseen_loss):
            return
        epoch = done * self._recipe.epochs
        self.measures.append(Measure(epoch, training_loss, unseen_loss, training_accuracy, unseen_accuracy))
        if done == 1 or done >= self.monitor.history[-1].done + self._interval:
            self.monitor.examine(done)
        self.diagnosis = self._stall() or self._overfitting()

    def note_divergence(self) -> None:
        self.diagnosis = why_diverged(self.monitor)

    def warning(self) -> str:
        """Put the diagnosis in words for a terminal, which shows neither the score nor the settings beside it."""
        accuracy = self.measures[-1].training_accuracy if self.measures else np.nan
        if self.diagnosis and headway(accuracy, self._training.classes) < AT_CHANCE:
            return chance_warning(accuracy, self.diagnosis, self._recipe)
        return str(self.diagnosis or "")

    def _loss_and_accuracy(self, data: Dataset) -> tuple[float, float]:
        return self._model.loss_and_accuracy(self._model.outputs_for(data), data.classes)

    def _stall(self) -> Diagnosis | None:
        accuracy = self.measures[-1].training_accuracy
        gained = headway(accuracy, self._training.classes)
        if self.monitor.history[-1].done < self._patience or not gained < STALLED:
            return None
        finding = "it has learned nothing, though each layer looks healthy"
        unexplained = Diagnosis("no clear cause", finding, "another learning rate, or check the labels")
        return why_stalled(self.monitor) or (unexplained if gained < AT_CHANCE else None)

    def _overfitting(self) -> Diagnosis | None:
        latest = self.measures[-1]
        best = min(self.measures, key=lambda measure: measure.unseen_loss)
        if (
            len(self._unseen) < FEWEST_SAMPLES
            or latest.unseen_loss < OVERFIT_RISE * best.unseen_loss
            or latest.training_loss >= best.training_loss
            or latest.training_accuracy < latest.unseen_accuracy + OVERFIT_GAP
        ):
            return None
        finding = (
            f"it gets {latest.training_accuracy:.0%} of its own samples right, but its loss on unseen ones has risen "
            f"by {latest.unseen_loss / best.unseen_loss - 1:.0%} since epoch {best.epoch:.0f}"
        )
        cure = "more samples, distortion or fewer epochs" if self._recipe.dropout else "more samples, or dropout"
        return Diagnosis("overfitting", finding, cure)


def _at_most(count: int, data: Dataset) -> Dataset:
    """Copy so many, evenly spread. A view would keep all of the data in memory."""
    return data.take(np.arange(0, len(data), 1 + max(len(data) - 1, 0) // count))
