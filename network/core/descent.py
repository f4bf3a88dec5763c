"""Gradient descent: the one training loop, shared by scripts, the commands and the window."""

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

JUDGED_ON = 500  # samples, to tell whether a script's network is at chance

Fetch = Callable[[Integers], tuple[Floats, Floats]]  # sample numbers -> their inputs and targets


@dataclass(frozen=True, kw_only=True)
class Descent(Settings):
    """How to go downhill."""

    # fmt: off
    optimizer: str = setting("sgd", "Optimizer", str,
        "How a gradient becomes a step: plainly (sgd), with a run-up (momentum), or sized for each weight (adam).",
        OPTIMIZERS)
    learning_rate: float = setting(0.1, "Learning rate", float,
        "The size of a step. Too small is slow; too large overshoots.", least=1e-38)
    schedule: str = setting("constant", "Schedule", str,
        "How the rate changes: not at all, fading out (cosine), or rising and then fading (one_cycle).", SCHEDULES)
    batch_size: int | None = setting(None, "Batch size", int,
        "How many samples are looked at before each step, or 'all'.", least=1, nothing="all")
    epochs: int = setting(10, "Epochs", int, "How many times to go through the samples.", least=1)
    weight_decay: float = setting(0.0, "Weight decay", float,
        "Shrinks the weights a little at each step, as AdamW does, against learning by heart. 0 is off.")
    dropout: float = setting(0.0, "Dropout", float,
        "The share of hidden neurons that are silenced at random in training, against learning by heart. 0 is off.",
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
    def step_size(self) -> str:
        return f"learning rate {self.learning_rate:g} and batch size {self.batch_size or 'all'}"

    def check_finite(self, epoch: int, *values: ArrayLike) -> None:
        if not all(np.isfinite(each).all() for each in values):
            raise Diverged(
                f"training stopped in epoch {epoch}: the numbers blew up and are no longer finite, "
                f"with {self.step_size}. Try a smaller learning rate or smaller starting weights."
            )


class Progress(NamedTuple):
    epoch: int  # from 1
    done: float  # the share of the whole run
    epoch_error: float | None = None  # given at the end of each epoch


def descend(net: Network, count: int, fetch: Fetch, descent: Descent) -> Iterator[Progress]:
    """Train `net` on `count` samples. It yields after each batch, so the caller can watch, wait or stop."""
    updater = Updater(net, OPTIMIZERS[descent.optimizer], descent.weight_decay)
    schedule = SCHEDULES[descent.schedule]
    batch_size = descent.batch_size or count
    random = np.random.default_rng(descent.seed)
    dropping = np.random.default_rng([descent.seed, 4])  # its own, so that dropout changes no shuffle

    for epoch in range(1, descent.epochs + 1):
        order = random.permutation(count)  # shuffle
        epoch_error = 0.0
        for start in range(0, count, batch_size):
            batch = order[start : start + batch_size]  # batch
            done = (epoch - 1 + start / count) / descent.epochs
            learner = with_dropout(net, descent.dropout, dropping) if descent.dropout else net
            error, gradients = error_and_gradients(learner, batch, fetch)
            descent.check_finite(epoch, error)
            updater.update(gradients, rate=float(descent.learning_rate) * schedule(done))  # update
            epoch_error += error * (len(batch) / count if net.loss.is_mean else 1)
            yield Progress(epoch, done)

        descent.check_finite(epoch, *net.weights, *net.biases)
        yield Progress(epoch, epoch / descent.epochs, epoch_error)
        if descent.tolerance is not None and epoch_error <= descent.tolerance:
            return


@np.errstate(all="ignore")  # overflow is caught by its result, since some BLAS builds give false alarms
def error_and_gradients(net: Network, batch: Integers, fetch: Fetch) -> tuple[float, list[Floats]]:
    stop_if_asked()
    if len(batch) <= rows_at_once(net):
        inputs, targets = fetch(batch)
        trace = net.trace(inputs)
        weights, biases = net.backward(trace, targets)
        return net.loss.error(trace.a[-1], targets, net.activations[-1]), weights + biases
    # A huge batch is the sum of its halves, which bounds the memory and the wait for a stop.
    first, second = np.array_split(batch, 2)
    p, q = (len(half) / len(batch) if net.loss.is_mean else 1 for half in (first, second))
    (error, gradients), (more_error, more) = (error_and_gradients(net, half, fetch) for half in (first, second))
    return p * error + q * more_error, [p * one + q * other for one, other in zip(gradients, more, strict=True)]


def rows_at_once(net: Network) -> int:
    return min(512, 400_000_000 // checks.count_parameters(net.sizes))


def chance_warning(accuracy: float, diagnosis: Diagnosis | None, descent: Descent) -> str:
    """Say that a network is only guessing, and why. Its step size is named unless something else is to blame."""
    state = f"The network is still at chance ({accuracy:.0%} right)"
    if diagnosis is None or "learning rate" in diagnosis.cure:
        state += f", with {descent.step_size}"
    return f"{state}. {diagnosis or ''}".strip()


def _warn_if_at_chance(monitor: Monitor, inputs: Floats, classes: Integers, descent: Descent) -> None:
    accuracy = float(np.mean(monitor.net.predict(inputs).argmax(axis=1) == classes))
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

    stride = max(1, len(x) // JUDGED_ON)
    are_classes = ((t > 0.5).sum(axis=1) == 1).all()
    few = slice(None, None, max(1, len(x) // health.SAMPLES))
    monitor = Monitor(net, x[few], t[few]) if are_classes else None
    history = []
    for epoch, _, error in descend(net, len(x), lambda rows: (x.take(rows, axis=0), t[rows]), descent):
        if error is None:
            continue
        history.append(error)
        if on_epoch:
            on_epoch(epoch, error)
        if epoch == 1 and monitor:
            _warn_if_at_chance(monitor, x[::stride], t[::stride].argmax(axis=1), descent)
    return history
