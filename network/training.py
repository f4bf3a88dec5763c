"""Gradient descent: the one training loop, shared by scripts, the commands and the window."""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from network import shapes
from network.arrays import Floats, Integers
from network.errors import Diverged, SettingError, look_up
from network.mlp import Network
from network.optimizers import OPTIMIZERS
from network.schedules import SCHEDULES

LARGEST_SETTING = 1e38  # about the most that float32 holds

Fetch = Callable[[Integers], tuple[Floats, Floats]]  # sample numbers -> their inputs and targets


@dataclass(frozen=True, kw_only=True)
class Descent:
    """How to go downhill. `batch_size=None` is the whole set."""

    optimizer: str = "sgd"
    learning_rate: float = 0.1
    batch_size: int | None = None
    epochs: int = 10
    schedule: str = "constant"
    weight_decay: float = 0.0
    tolerance: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        look_up("optimizer", self.optimizer, OPTIMIZERS)
        look_up("schedule", self.schedule, SCHEDULES)
        for name, value, kind, least in (
            ("learning rate", self.learning_rate, Real, 0),
            ("batch size", 1 if self.batch_size is None else self.batch_size, Integral, 1),
            ("number of epochs", self.epochs, Integral, 1),
            ("weight decay", self.weight_decay, Real, 0),
            ("tolerance", self.tolerance or 0, Real, 0),
            ("seed", self.seed, Integral, 0),
        ):
            if not isinstance(value, kind) or not least <= value <= LARGEST_SETTING:
                number = "whole number" if kind is Integral else "number"
                raise SettingError(f"expected the {name} to be a {number} from {least} to 1e38, not {value!r:.40}")
        if self.learning_rate == 0:
            raise SettingError("expected a learning rate above 0")

    @property
    def step_size(self) -> str:
        return f"learning rate {self.learning_rate:g} and batch size {self.batch_size or 'all'}"

    def diverged(self, epoch: int) -> Diverged:
        return Diverged(
            f"training stopped in epoch {epoch}: the numbers are no longer finite, with {self.step_size}. "
            "Try a smaller learning rate."
        )


class Step(NamedTuple):
    epoch: int  # from 1
    done: float  # the share of the whole run
    epoch_error: float | None = None  # given with the last step of each epoch


def descend(net: Network, count: int, fetch: Fetch, descent: Descent) -> Iterator[Step]:
    """Train `net` on `count` samples. It yields many times a second, so the caller can watch or stop."""
    net.weights = [np.array(each, np.float32, order="C") for each in net.weights]
    net.biases = [np.array(each, np.float32) for each in net.biases]
    optimizer = OPTIMIZERS[descent.optimizer](net.weights + net.biases)
    decays = [descent.weight_decay] * len(net.weights) + [0.0] * len(net.biases)
    batch_size, piece_size = descent.batch_size or count, rows_at_once(net)
    random = np.random.default_rng(descent.seed)

    for epoch in range(1, descent.epochs + 1):
        order = random.permutation(count)
        epoch_error = 0.0
        for start in range(0, count, batch_size):
            batch = order[start : start + batch_size]
            gradients: list[Floats] = []
            for first in range(0, len(batch), piece_size):
                piece = batch[first : first + piece_size]
                share = len(piece) / len(batch) if net.loss.is_mean else 1
                error, gradients = add_gradients(net, *fetch(piece), share, gradients)
                epoch_error += error * (len(piece) / count if net.loss.is_mean else 1)
                if not math.isfinite(epoch_error):
                    raise descent.diverged(epoch)
                done = (epoch - 1 + (start + first) / count) / descent.epochs
                yield Step(epoch, done)
            rate = float(descent.learning_rate) * SCHEDULES[descent.schedule](done)
            with np.errstate(all="ignore"):
                optimizer.step(gradients, rate, decays)

        if not all(np.isfinite(each).all() for each in net.weights + net.biases):
            raise descent.diverged(epoch)
        yield Step(epoch, epoch / descent.epochs, epoch_error)
        if descent.tolerance is not None and epoch_error <= descent.tolerance:
            return


@np.errstate(all="ignore")  # overflow is caught by its result, since some BLAS builds give false alarms
def add_gradients(
    net: Network, inputs: Floats, targets: Floats, share: float, so_far: list[Floats]
) -> tuple[float, list[Floats]]:
    """The error of one piece of a batch, and the batch's gradients with that piece added."""
    a = net.forward(inputs)
    weights, biases = net.backward(a, targets)
    gradients = weights + biases if share == 1 else [share * each for each in weights + biases]
    for gradient, earlier in zip(gradients, so_far, strict=False):
        gradient += earlier
    return net.loss.error(a[-1], targets, net.activations[-1]), gradients


def rows_at_once(net: Network) -> int:
    """Larger batches are worked through in pieces, to bound memory and the wait for a stop."""
    return min(512, 400_000_000 // shapes.count_parameters(net.sizes))


def chance_warning(outputs: Floats, labels: Integers, descent: Descent) -> str | None:
    """What to tell the user if these outputs are no better than always naming the commonest class."""
    accuracy = np.mean(outputs.argmax(axis=1) == labels)
    chance = np.bincount(labels).max() / len(labels)
    if len(labels) < 50 or chance > 0.8 or accuracy > chance + 0.03:
        return None
    return (
        f"After one epoch the network is still at chance ({accuracy:.0%} right), with {descent.step_size}. "
        "Its steps may be too large, too small or too few. With squared error, a larger batch is a larger step."
    )


def train(
    net: Network,
    inputs: ArrayLike,
    targets: ArrayLike,
    *,
    optimizer: str = Descent.optimizer,
    learning_rate: float = Descent.learning_rate,
    batch_size: int | None = None,
    epochs: int = Descent.epochs,
    schedule: str = Descent.schedule,
    weight_decay: float = 0.0,
    tolerance: float | None = None,
    seed: int = 0,
    on_epoch: Callable[[int, float], object] | None = None,
) -> list[float]:
    """Train `net` in place, and return the error of each epoch. `on_epoch(epoch, error)` sees them live."""
    descent = Descent(
        optimizer=optimizer,
        learning_rate=learning_rate,
        batch_size=batch_size,
        epochs=epochs,
        schedule=schedule,
        weight_decay=weight_decay,
        tolerance=tolerance,
        seed=seed,
    )
    x = shapes.rows("inputs", inputs, net.sizes[0])
    t = shapes.targets(targets, (len(x), net.sizes[-1]))
    if not len(x) or not np.isfinite(np.vdot(x, x) + np.vdot(t, t)):
        raise SettingError("expected at least one sample, and no NaN or infinity in inputs and targets")

    history = []
    for epoch, _, error in descend(net, len(x), lambda rows: (x.take(rows, axis=0), t[rows]), descent):
        if error is None:
            continue
        history.append(error)
        if on_epoch:
            on_epoch(epoch, error)
        if epoch == 1 and ((t > 0.5).sum(axis=1) == 1).all():  # the targets are classes
            some = slice(None, None, max(1, len(x) // 500))
            if warning := chance_warning(net.predict(x[some]), t[some].argmax(axis=1), descent):
                warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return history
