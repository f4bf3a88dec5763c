"""One training run, from a recipe to a saved model. The command and the dialog both drive this."""

import os
import time
from collections.abc import Callable, Collection, Generator
from contextlib import suppress
from contextvars import Context
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from network.arrays import Floats
from network.core.calibration import at_temperature, fit_temperature
from network.core.descent import descend
from network.core.diagnosis import Diagnosis
from network.core.health import Health
from network.errors import Diverged, FileError
from network.files import delete
from network.models import library
from network.models.fingerprints import fingerprints, trained_on
from network.models.model import Card, Epoch, Measure, Model, with_test_score
from network.stopping import Stop
from network.training.feed import Feed
from network.training.gathering import gather, material_in
from network.training.measuring import Measurer
from network.training.recipes import Recipe
from network.training.suiting import suited

CHECKPOINT_SECONDS = 4  # with epochs of any length, a kill then costs one epoch or under ten seconds
ENOUGH_TO_CALIBRATE = 500
EXAMPLES = 1_000  # that a model of symbols keeps, to show and to rehearse


class _Checked(NamedTuple):
    """A copy of the model, and how it did on the held-out samples."""

    model: Model
    outputs: Floats
    epoch: Epoch


class Run:
    """Iterate over `train()` to train. Between batches, its public members show how it stands.

    The model goes to the library, or else to `out`. Checkpoints for `out` go to a new file beside it, so that
    a run which does not finish never replaces an earlier model.
    """

    def __init__(
        self,
        recipe: Recipe,
        name: str,
        tell: Callable[[str], object],
        out: Path | None = None,
        fixed: Collection[str] = tuple(Recipe.declared()),
    ) -> None:
        """The settings that are not `fixed` are suited to the data, once that has been read."""
        start = library.load_reading_model(recipe.start_from) if recipe.start_from else Model(recipe.new_network())
        recipe = recipe.shaped_like(start.network) if recipe.start_from else recipe
        self._start = start
        self.recipe, self._fixed, self.done = recipe, fixed, 0.0
        self.learner = replace(start, card=Card(name=name, recipe=asdict(recipe)))
        self.curves: list[Epoch] = []
        self.seconds = 0.0  # spent on training, without pauses
        self.result: Model | None = None  # it stays None if the run is stopped before it has begun
        self.saved_to: Path | None = None
        self._tell, self._out, self._path = tell, out, out or library.new_path()
        self._best: _Checked | None = None
        self._measurer: Measurer | None = None

    @property
    def measures(self) -> list[Measure]:
        return self._measurer.measures if self._measurer else []

    @property
    def health(self) -> list[Health]:
        return self._measurer.monitor.history if self._measurer else []

    @property
    def diagnosis(self) -> Diagnosis | None:
        """Say what ails the run as it stands, if anything does."""
        return self._measurer.diagnosis if self._measurer else None

    @property
    def warning(self) -> str:
        return self._measurer.warning() if self._measurer else ""

    def train(self) -> Generator[None, None, None]:
        """However it ends, it saves: the last epoch if it finishes, and the best one if it is closed or stopped."""
        from threadpoolctl import threadpool_limits

        with threadpool_limits(self.recipe.threads):
            try:
                last, status = (yield from self._epochs()), "finished"
            except (Stop, GeneratorExit, KeyboardInterrupt):
                last, status = self._best, "stopped"
            except Diverged:
                if self._measurer:
                    self._measurer.note_divergence()
                if self._best:
                    self._finish(self._best, "diverged")
                raise
            if self.done:
                Context().run(lambda: self._finish(last or self._check(0), status))  # where nothing asks it to stop

    def snapshot(self) -> Model:
        return replace(self.learner, network=self.learner.network.copy())

    def _prepare(self) -> None:
        material, card = material_in(self.recipe.data, self._tell, self.recipe.test_writer), self.learner.card
        recipe = self.recipe = suited(self.recipe, material, self._fixed)
        labels, is_of_symbols = self.learner.labels, material.is_of_symbols or self.learner.is_of_symbols
        if material.is_of_symbols and not recipe.start_from:
            labels = material.data.labels_in_use
        self._data = gather(material.data, recipe, labels, self._tell, material.test)
        net = self.learner.network if recipe.start_from else recipe.new_network()
        examples = self._data.training.split_each_label(lambda _: EXAMPLES // len(labels))[0] if is_of_symbols else None
        seen = self._start.fingerprints
        if recipe.data != "mnist":  # which the recipe accounts for
            seen = trained_on(self._start) | fingerprints(self._data.training.pixels)
        self.learner = Model(net, Card(name=card.name, recipe=asdict(recipe)), labels, is_of_symbols, examples, seen)

    def _epochs(self) -> Generator[None, None, _Checked | None]:
        self._prepare()
        recipe, net = self.recipe, self.learner.network
        feed = Feed(self._data.training, recipe, self.learner.is_of_symbols)
        measurer = Measurer(self.learner, self._data.training, self._data.validation, recipe, feed.count)
        measurer.measure_if_due(0)
        self._measurer = measurer
        yield
        last_saved = resumed = time.monotonic()
        for epoch, done, error in descend(net, feed.count, feed.fetch, recipe):
            self.done = done
            measurer.measure_if_due(done)
            self.seconds += time.monotonic() - resumed
            yield
            resumed = time.monotonic()
            if error is None:
                continue
            latest = self._check(error / (1 if net.loss.is_mean else feed.count))
            recipe.check_finite(epoch, latest.outputs)
            self.curves.append(latest.epoch)
            if self._best is None or not latest.epoch.validation_accuracy < self._best.epoch.validation_accuracy:
                self._best = latest
            if time.monotonic() - last_saved > CHECKPOINT_SECONDS:
                self._keep_checkpoint(self._model(self._best, "unfinished"))
                last_saved = time.monotonic()
        self.done = 1.0
        return latest

    def _check(self, loss: float) -> _Checked:
        outputs, classes = self.learner.outputs_for(self._data.held_out), self._data.validation.classes
        epoch = Epoch(loss, *self.learner.loss_and_accuracy(outputs[: len(classes)], classes))
        return _Checked(self.snapshot(), outputs, epoch)

    def _model(self, checked: _Checked, status: str) -> Model:
        model, classes = checked.model, self._data.held_out.classes
        can_calibrate = model.gives_shares and len(classes) >= ENOUGH_TO_CALIBRATE
        temperature = fit_temperature(checked.outputs, classes) if can_calibrate else 1.0
        if not self.saved_to:  # only now, since another run may have taken the name
            self._name = model.card.name if self._out else library.free_name(model.card.name)
        card = replace(model.card, name=self._name, status=status, curves=list(self.curves), temperature=temperature)
        card = replace(card, measures=list(self.measures), seconds=round(self.seconds, 2))
        card = replace(card, scores={"validation": checked.epoch.validation_accuracy} if len(classes) else {})
        return replace(model, network=at_temperature(model.network, temperature), card=card)

    def _finish(self, checked: _Checked, status: str) -> None:
        model, checkpoint = with_test_score(self._model(checked, status)), self.saved_to
        spares_earlier_model = status != "finished" and self._out and os.path.exists(self._out)
        try:
            self._save(model, self._checkpoint_path() if spares_earlier_model else self._path)
        except FileError as error:  # another program may be holding the file open
            self._save(model, self._unused_path())
            self._tell(f"{error}. The model went to another file.")
        self.result = model
        del self._data  # a comparison keeps its runs, and each has read its own copy
        if checkpoint and checkpoint != self.saved_to:
            with suppress(FileError):
                delete(checkpoint)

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
