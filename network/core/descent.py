"""This is the training loop, mini-batch gradient descent. Scripts, the commands and the window all use it."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats, Integers
from network.core import checks, health
from network.core.diagnosis import AT_CHANCE, Diagnosis, headway, why_stalled
from network.core.dropout import with_dropout
from network.core.health import Monitor
from network.core.mlp import Network
from network.core.optimizers import OPTIMIZERS
from network.core.schedules import SCHEDULES
from network.core.settings import Settings, setting
from network.core.updater import Updater
from network.errors import Diverged, SettingError, look_up
from network.stopping import stop_if_asked

ACCURACY_SAMPLES = 500  # are enough to tell whether a network is only guessing

Fetch = Callable[[Integers], tuple[Floats, Floats]]  # sample numbers -> their inputs and targets


@dataclass(frozen=True, kw_only=True)
class Descent(Settings):
    """These settings say how a network is trained."""

    # fmt: off
    optimizer: str = setting("sgd", "Optimizer", str,
        "How the weights move: straight downhill (sgd), gathering speed (momentum), or each at its own pace (adam).",
        OPTIMIZERS)
    learning_rate: float = setting(0.1, "Learning rate", float,
        "The size of each step. If it is too small, learning is slow. If it is too large, it jumps too far.",
        least=1e-38)
    schedule: str = setting("constant", "Schedule", str,
        "How the learning rate changes: it stays (constant), falls (cosine), or rises and then falls (one_cycle).",
        SCHEDULES)
    batch_size: int | None = setting(None, "Batch size", int,
        "How many samples are looked at before each step, or 'all'.", least=1, nothing="all")
    epochs: int = setting(10, "Epochs", int, "How many times to go through the samples.", least=1)
    weight_decay: float = setting(0.0, "Weight decay", float,
        "Shrinks the weights a little at each step, as AdamW does, to reduce overfitting. 0 is off.")
    dropout: float = setting(0.0, "Dropout", float,
        "The share of hidden neurons that are switched off at random in training, to reduce overfitting. 0 is off.",
        most=0.99)
    tolerance: float | None = setting(None, "Tolerance", float,
        "Stop once an epoch's error is this small, or 'none'.", nothing="none")
    seed: int = setting(0, "Seed", int, "Decides everything random. The same seed repeats a run exactly.")
    # fmt: on

    def __post_init__(self) -> None:
        super().__post_init__()
        look_up("optimizer", self.optimizer, OPTIMIZERS)
        look_up("schedule", self.schedule, SCHEDULES)

    @property
    def rate_and_batch(self) -> str:
        """Name the two settings that decide how large a step is, for a message."""
        return f"learning rate {self.learning_rate:g} and batch size {self.batch_size or 'all'}"

    def check_finite(self, epoch: int, *values: ArrayLike) -> None:
        """Raise `Diverged` if any of the values is infinite or NaN."""
        if not all(np.isfinite(each).all() for each in values):
            raise Diverged(
                f"training stopped in epoch {epoch}: the numbers grew until they were no longer finite, "
                f"with {self.rate_and_batch}. Try a smaller learning rate or smaller starting weights."
            )


class Progress(NamedTuple):
    """This says how far a run has come."""

    epoch: int  # from 1
    done: float  # the share of the whole run
    epoch_error: float | None = None  # given at the end of each epoch


def shuffles(count: int, descent: Descent) -> Iterator[Integers]:
    """Yield the numbers of the samples in a new order for each epoch."""
    random = np.random.default_rng(descent.seed)
    for _ in range(descent.epochs):
        yield random.permutation(count)


def descend(net: Network, count: int, fetch: Fetch, descent: Descent) -> Iterator[Progress]:
    """Train `net` on `count` samples. It yields after each batch, so the caller can watch, wait or stop."""
    updater = Updater(net, OPTIMIZERS[descent.optimizer], descent.weight_decay)
    schedule = SCHEDULES[descent.schedule]
    batch_size = descent.batch_size or count
    dropout_random = np.random.default_rng([descent.seed, 4])  # separate, so that dropout does not change the shuffle

    for epoch, order in enumerate(shuffles(count, descent), start=1):
        epoch_error = 0.0
        for start in range(0, count, batch_size):
            batch = order[start : start + batch_size]
            done = (epoch - 1 + start / count) / descent.epochs
            learner = with_dropout(net, descent.dropout, dropout_random) if descent.dropout else net
            error, gradients = error_and_gradients(learner, batch, fetch)
            descent.check_finite(epoch, error)
            updater.update(gradients, rate=float(descent.learning_rate) * schedule(done))
            epoch_error += error * _share_of_loss(net, len(batch), count)
            yield Progress(epoch, done)

        descent.check_finite(epoch, *net.weights, *net.biases)
        yield Progress(epoch, epoch / descent.epochs, epoch_error)
        if descent.tolerance is not None and epoch_error <= descent.tolerance:
            return


@np.errstate(all="ignore")  # Some BLAS builds warn of overflow falsely, so `check_finite` looks at the result.
def error_and_gradients(net: Network, batch: Integers, fetch: Fetch) -> tuple[float, list[Floats]]:
    """Return the error on a batch, and the gradients of the weights followed by those of the biases."""
    stop_if_asked()
    if len(batch) <= rows_at_once(net):
        inputs, targets = fetch(batch)
        trace = net.trace(inputs)
        weights, biases = net.backward(trace, targets)
        return net.loss.error(trace.a[-1], targets, net.activations[-1]), weights + biases
    # Gradient accumulation: a huge batch is the sum of its halves. That needs less memory, and can stop sooner.
    half_1, half_2 = np.array_split(batch, 2)
    error_1, gradients_1 = error_and_gradients(net, half_1, fetch)
    error_2, gradients_2 = error_and_gradients(net, half_2, fetch)
    share_1 = _share_of_loss(net, len(half_1), len(batch))
    share_2 = _share_of_loss(net, len(half_2), len(batch))
    gradients = [share_1 * g1 + share_2 * g2 for g1, g2 in zip(gradients_1, gradients_2, strict=True)]
    return share_1 * error_1 + share_2 * error_2, gradients


def _share_of_loss(net: Network, part: int, whole: int) -> float:
    """Return how much the loss on `part` samples counts towards the loss on `whole` samples."""
    return part / whole if net.loss.is_mean else 1


def rows_at_once(net: Network) -> int:
    """Return how many samples to pass through this network together. A huge network takes fewer."""
    return min(512, 400_000_000 // checks.count_parameters(net.sizes))


def chance_warning(accuracy: float, diagnosis: Diagnosis | None, descent: Descent) -> str:
    """Say that a network is only guessing, and why. Name its learning rate, unless the cause is something else."""
    state = f"The network is still at chance ({accuracy:.0%} right)"
    if diagnosis is None or "learning rate" in diagnosis.cure:
        state += f", with {descent.rate_and_batch}"
    return f"{state}. {diagnosis or ''}".strip()


def _warn_if_at_chance(monitor: Monitor, inputs: Floats, targets: Floats, descent: Descent) -> None:
    stride = max(1, len(inputs) // ACCURACY_SAMPLES)
    classes = targets[::stride].argmax(axis=1)
    accuracy = float(np.mean(monitor.net.predict(inputs[::stride]).argmax(axis=1) == classes))
    if headway(accuracy, classes) < AT_CHANCE:
        monitor.examine(1 / descent.epochs)
        warnings.warn(chance_warning(accuracy, why_stalled(monitor), descent), RuntimeWarning, stacklevel=3)


def train(
    net: Network,
    inputs: ArrayLike,
    targets: ArrayLike,
    *,
    on_epoch: Callable[[int, float], object] | None = None,
    **settings: Any,
) -> list[float]:
    """Train `net` in place, and return the error of each epoch. `settings` are the fields of `Descent`."""
    descent = Descent(**settings)
    x = checks.rows("inputs", inputs, net.sizes[0])
    t = checks.targets(targets, (len(x), net.sizes[-1]))
    if not len(x) or not np.isfinite(np.vdot(x, x) + np.vdot(t, t)):
        raise SettingError("expected at least one sample, and no NaN or infinity in inputs and targets")

    is_one_hot = ((t > 0.5).sum(axis=1) == 1).all()
    stride = max(1, len(x) // health.SAMPLES)
    monitor = Monitor(net, x[::stride], t[::stride]) if is_one_hot else None
    history = []
    for epoch, _, error in descend(net, len(x), lambda rows: (x.take(rows, axis=0), t[rows]), descent):
        if error is None:
            continue
        history.append(error)
        if on_epoch:
            on_epoch(epoch, error)
        if epoch == 1 and monitor:
            _warn_if_at_chance(monitor, x, t, descent)
    return history
