"""Choose a preset, press Start, and watch."""

import os

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QProgressBar, QPushButton, QSizePolicy, QToolButton, QWidget

from gui.state.messages import explained
from gui.state.state import State
from gui.training.follower import Follower
from gui.training.form import SettingsForm
from gui.widgets.builders import button, column, label, named, row
from gui.widgets.curves import Curves
from network.core.checks import count_parameters
from network.errors import InklingError
from network.models.library import load_reading_model
from network.training.command import command_for
from network.training.recipes import PRESETS, Recipe

PROGRESS_STEPS = 100_000  # fine enough to move within one of many epochs


class TrainPage(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._training = state, state.training
        self.preset = named(QComboBox(), "Preset")
        self.preset.setObjectName("preset")
        for name, preset in PRESETS.items():
            self.preset.addItem(preset.title, name)
        self.preset.currentIndexChanged.connect(self._load_preset)
        self.preset.activated.connect(self._load_preset)
        self.advice, self.summary, self.status = (
            label(wrap=True, name=each) for each in ("advice", "summary", "status")
        )
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.form = SettingsForm(PRESETS["default"].recipe)
        self.form.edited.connect(self._check)
        self.fold = QToolButton()
        self.fold.setText("Settings")
        self.fold.setCheckable(True)
        self.fold.setAutoRaise(True)
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.fold.toggled.connect(self._unfold)
        self.copy = button("&Copy command", self._copy_command, "Copy the terminal command that repeats this run.")
        self.start = button("&Start", self._start)
        self.start.setDefault(True)
        self.pause = QPushButton("&Pause", autoDefault=False)
        self.pause.setObjectName("pause")
        self.pause.setCheckable(True)
        self.pause.toggled.connect(self._set_paused)
        self.stop = button("St&op", self._stop, "Stop, and keep the best epoch so far.")
        self.use = button("&Use this model", self._use, "Let it answer on the canvas from now on.")
        self.use.hide()
        self.progress = named(QProgressBar(maximum=PROGRESS_STEPS, value=0), "Training progress")
        self.curves, self.follower = Curves(), Follower(state)
        self.setLayout(
            column(
                row(label("Preset"), self.preset, self.advice, stretch=(0, 0, 1)),
                row(self.fold, self.summary, self.copy, stretch=(0, 1)),
                self.form,
                row(self.start, self.pause, self.stop, self.progress),
                row(self.status, self.use, stretch=(1, 0)),
                self.curves,
                self.follower,
                stretch=(0, 0, 0, 0, 0, 1),
            )
        )
        state.training.progressed.connect(self._show_progress)
        state.training.ended.connect(self._show_ending)
        state.answering.library_changed.connect(self._offer_result)
        self._unfold(False)
        self._load_preset()

    def _unfold(self, shown: bool) -> None:
        self.form.setVisible(shown)
        self.fold.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)

    def _load_preset(self) -> None:
        self.form.show_recipe(PRESETS[self.preset.currentData()].recipe)

    def show_recipe(self, recipe: Recipe) -> None:
        self.form.show_recipe(recipe)
        self.fold.setChecked(True)

    def _check(self) -> None:
        try:
            recipe = self.form.recipe()
            if recipe.start_from and recipe != (
                shaped := recipe.shaped_like(load_reading_model(recipe.start_from).network)
            ):
                self.form.show_recipe(shaped)  # which checks it again
                return
        except InklingError as error:
            is_valid = False
            self.summary.setText(f"⚠ {explained(error)}")
        else:
            is_valid = True
            self.form.lock_shape(recipe.start_from is not None)
            self.advice.setText(PRESETS[self.preset.currentData()].hint_for(recipe))
            count = count_parameters(recipe.layers, recipe.bias)
            self.summary.setText(f"{'-'.join(map(str, recipe.layers))}: {count:,} parameters")
        self.start.setEnabled(is_valid and not self._training.is_running)
        self.copy.setEnabled(is_valid)
        for part in (self.pause, self.stop):
            part.setEnabled(self._training.is_running)

    def _copy_command(self) -> None:
        QApplication.clipboard().setText(command_for(self.form.recipe()))
        self.summary.setText("The command is on the clipboard.")

    def _start(self) -> None:
        with self._state.messages.reporting():
            recipe = self.form.recipe()
            self.curves.show_runs([[]], recipe.epochs)
            self.stop.setEnabled(True)
            self._training.start(recipe, PRESETS[self.preset.currentData()].name_for(recipe))
            self._offer_result()
            self.fold.setChecked(False)  # to give the curves room
            self.stop.setFocus()
        self._check()

    def _offer_result(self) -> None:
        run, has_ended_well = self._training.run, not self._training.is_running and not self._training.problem
        self.use.setVisible(bool(has_ended_well and run and run.saved_to and os.path.isfile(run.saved_to)))

    def _use(self) -> None:
        if self._training.run and self._training.run.saved_to:
            self._state.answering.choose(self._training.run.saved_to)

    def _set_paused(self, paused: bool) -> None:
        self.pause.setText("&Resume" if paused else "&Pause")
        self._training.set_paused(paused)

    def _stop(self) -> None:
        self._training.stop()
        self.stop.setEnabled(False)

    def _show_progress(self) -> None:
        run, left = self._training.run, self._training.seconds_left
        assert run is not None
        self.progress.setValue(round(run.done * PROGRESS_STEPS))
        curves = list(run.curves)
        if len(curves) != len(self.curves.runs[0]):
            self.curves.show_runs([curves], run.recipe.epochs)
        parts = [f"Epoch {min(len(curves) + 1, run.recipe.epochs)} of {run.recipe.epochs}" if run.done else "Loading…"]
        if curves:
            parts.append(f"{curves[-1].validation_accuracy:.2%} right on validation")
        if not self.stop.isEnabled():
            parts.append("stopped; scoring and saving…")
        elif self.pause.isChecked():
            parts.append("paused")
        elif left is not None:
            parts.append(f"{left / 60:.0f} min left" if left > 100 else f"{left:.0f} s left")
        self.status.setText("\n".join([" · ".join(parts), *self._training.notes[-2:]]))

    def _show_ending(self) -> None:
        assert self._training.run is not None
        self.pause.setChecked(False)
        self._show_progress()
        model, path = self._training.run.result, self._training.run.saved_to
        if model and path and not self._training.problem:
            scores, how = model.card.scores, "Done" if model.card.status == "finished" else "Stopped"
            outcome = (
                f'{how}, and saved as "{model.card.name}": {scores["validation"]:.2%} right on validation, '
                f"{scores['mnist_test']:.2%} on the MNIST test set."
            )
        else:
            outcome = self._training.problem or "Stopped before it had begun."
            outcome += " The best epoch before that is under Models." * bool(path)
        self.status.setText("\n".join([outcome, *self._training.notes[-2:]]))
        if not self.isVisible():
            self._state.messages.tell(outcome)
        self._check()
        self.start.setFocus()
