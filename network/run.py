"""One training run on digits, from a recipe to a saved model. The command and the dialog both drive this."""

import time
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from network import library
from network.arrays import Bytes, Floats
from network.calibration import at_temperature, fit_temperature
from network.data.feed import Feed
from network.data.mnist import mnist
from network.data.training_data import load_training_data
from network.errors import Diverged, SettingError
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

    The model goes to the library, or else to `out`. Checkpoints for `out` go to a file beside it, so that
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
        if out:
            library.check_destination(out, recipe.data)
        self.recipe = recipe
        self.done = 0.0
        self.curves: list[Epoch] = []
        self.saved_to: Path | None = None
        self._tell = tell
        self._card = Card(name=name, recipe=asdict(recipe))
        self._path = out or library.new_path()
        self._checkpoint = out.with_name(f"{out.stem}.unfinished.npz") if out else self._path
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
                self._save(self._model(self._best, "unfinished"), self._checkpoint)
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
        if self._path == self._checkpoint and not self.saved_to:  # only now, since another run may have taken it
            self._card = replace(self._card, name=library.free_name(self._card.name))
        scores = {"validation": checked.epoch.validation_accuracy}
        card = replace(self._card, status=status, scores=scores, curves=list(self.curves), temperature=temperature)
        return Model(at_temperature(checked.network, temperature), card)

    def _finish(self, checked: _Checked, status: str) -> Model:
        model = self._model(checked, status)
        # The test set is looked at once, after every choice has been made.
        answers = predict_in_pieces(model.network, self._test.pixels).argmax(axis=1)
        model.card.scores["mnist_test"] = float(np.mean(answers == self._test.labels))
        path = self._checkpoint if status != "finished" and self._path.exists() else self._path
        had_checkpoint = self.saved_to is not None
        self._save(model, path)
        if had_checkpoint and path != self._checkpoint:
            library.delete(self._checkpoint)
        return model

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
