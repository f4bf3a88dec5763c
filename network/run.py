"""One training run on digits, from a recipe to a saved model. The command and the dialog both drive this."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from network import library
from network.arrays import Bytes, Floats
from network.calibration import at_temperature, fit_temperature
from network.data.feed import Feed
from network.data.mnist import mnist
from network.data.training_data import load_training_data
from network.errors import Diverged, FileError, SettingError
from network.files import Pulse, no_pulse
from network.ink.marks import to_floats
from network.mlp import Network
from network.model import Card, Epoch, Model
from network.recipes import Recipe
from network.training import chance_warning, descend, rows_at_once

CHECKPOINT_SECONDS = 4  # with epochs of any length, a kill then costs one epoch or under ten seconds
ENOUGH_TO_CALIBRATE = 500


class Stop(Exception):
    """Raised by a pulse, to end a run early."""


class _Checked(NamedTuple):
    """A copy of the network, and how it did on the held-out samples."""

    network: Network
    outputs: Floats
    epoch: Epoch


class Run:
    """While `execute` works, a pulse can look at `done`, `curves` and `network` to follow it.

    The model goes to the library, or else to `out`. Checkpoints for `out` go to a new file beside it, so that
    a run which does not finish never replaces an earlier model.
    """

    def __init__(self, recipe: Recipe, name: str, tell: Callable[[str], object], out: Path | None = None) -> None:
        if recipe.start_from is None:
            self.network = recipe.new_network()
        else:
            self.network = library.load_digit_model(recipe.start_from).network
            recipe = recipe.shaped_like(self.network)
        if recipe.is_xor:
            raise SettingError("expected digits to train on; XOR is in Look inside")
        self.recipe = recipe
        self.done = 0.0
        self.curves: list[Epoch] = []
        self.saved_to: Path | None = None
        self._tell = tell
        self._card = Card(name=name, recipe=asdict(recipe))
        self._out, self._path = out, out or library.new_path()
        self._best: _Checked | None = None

    def execute(self, pulse: Pulse = no_pulse) -> Model | None:
        """Train and save. A run that is stopped keeps its best epoch, or gives None if it had not begun."""
        from threadpoolctl import threadpool_limits

        with threadpool_limits(self.recipe.threads):
            try:
                return self._finish(self._train(pulse), "finished")
            except (Stop, KeyboardInterrupt):
                return self._finish(self._best or self._check(0, no_pulse), "stopped") if self.done else None
            except Diverged:
                if self._best:
                    self._finish(self._best, "diverged")
                raise

    def _train(self, pulse: Pulse) -> _Checked:
        recipe = self.recipe
        self._test = mnist("test", pulse)
        self._data = load_training_data(recipe, pulse, self._tell)
        feed = Feed(self._data.training, recipe)
        last_saved = time.monotonic()
        for step in descend(self.network, feed.count, feed.fetch, recipe):
            self.done = step.done
            pulse()
            if step.epoch_error is None:
                continue
            latest = self._check(step.epoch_error / (1 if self.network.loss.is_mean else feed.count), pulse)
            if not np.isfinite(latest.outputs).all():
                raise recipe.diverged(step.epoch)
            self.curves.append(latest.epoch)
            if self._best is None or latest.epoch.validation_accuracy >= self._best.epoch.validation_accuracy:
                self._best = latest
            labels = self._data.validation.labels
            if step.epoch == 1 and (warning := chance_warning(latest.outputs[: len(labels)], labels, recipe)):
                self._tell(warning)
            if time.monotonic() - last_saved > CHECKPOINT_SECONDS:
                self._keep_checkpoint(self._model(self._best, "unfinished"))
                last_saved = time.monotonic()
        self.done = 1.0
        return latest

    def _check(self, loss: float, pulse: Pulse) -> _Checked:
        net, labels = self.network, self._data.validation.labels
        outputs = predict_in_pieces(net, self._data.held_out.pixels, pulse)
        real = outputs[: len(labels)]
        with np.errstate(all="ignore"):
            error = net.loss.error(real, np.eye(net.sizes[-1])[labels], net.activations[-1])
        accuracy = float(np.mean(real.argmax(axis=1) == labels))
        return _Checked(net.copy(), outputs, Epoch(loss, error / (1 if net.loss.is_mean else len(real)), accuracy))

    def _model(self, checked: _Checked, status: str) -> Model:
        labels = self._data.held_out.labels
        can_calibrate = Model(checked.network).gives_shares and len(labels) >= ENOUGH_TO_CALIBRATE
        temperature = fit_temperature(checked.outputs, labels) if can_calibrate else 1.0
        if not self._out and not self.saved_to:  # only now, since another run may have taken it
            self._card = replace(self._card, name=library.free_name(self._card.name))
        scores = {"validation": checked.epoch.validation_accuracy}
        card = replace(self._card, status=status, scores=scores, curves=list(self.curves), temperature=temperature)
        return Model(at_temperature(checked.network, temperature), card)

    def _finish(self, checked: _Checked, status: str) -> Model:
        model = self._model(checked, status)
        # The test set is looked at once, after every choice has been made.
        answers = predict_in_pieces(model.network, self._test.pixels).argmax(axis=1)
        model.card.scores["mnist_test"] = float(np.mean(answers == self._test.labels))
        checkpoint = self.saved_to
        spares_earlier_model = status != "finished" and self._out and os.path.exists(self._out)
        try:
            self._save(model, self._checkpoint_path() if spares_earlier_model else self._path)
        except FileError as error:  # another program may be holding the file open
            self._save(model, self._unused_path())
            self._tell(f"{error}. The model went to another file.")
        if checkpoint and checkpoint != self.saved_to:
            with suppress(FileError):
                library.delete(checkpoint)
        return model

    def _keep_checkpoint(self, model: Model) -> None:
        try:
            self._save(model, self._checkpoint_path())
        except FileError as error:
            self._tell(f"{error}. Training goes on without this checkpoint.")

    def _checkpoint_path(self) -> Path:
        return self.saved_to or (self._unused_path() if self._out else self._path)

    def _unused_path(self) -> Path:
        if not self._out:
            return library.new_path()
        endings = (".unfinished.npz" if number == 1 else f".unfinished-{number}.npz" for number in count(1))
        paths = (self._out.with_name(self._out.stem + ending) for ending in endings)
        return next(path for path in paths if not os.path.lexists(path))

    def _save(self, model: Model, path: Path) -> None:
        model.save(path)
        self.saved_to = path


@np.errstate(all="ignore")
def predict_in_pieces(net: Network, pixels: Bytes, pulse: Pulse = no_pulse) -> Floats:
    pieces, size = [], rows_at_once(net)
    for first in range(0, len(pixels), size):
        pulse()
        pieces.append(net.predict(to_floats(pixels[first : first + size])))
    return np.concatenate(pieces)
