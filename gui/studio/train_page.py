"""Choose a preset, press Start, and watch."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QComboBox, QProgressBar, QPushButton, QSizePolicy, QToolButton, QWidget

from gui.answerer import Answerer
from gui.background import explained
from gui.reader import Reader
from gui.studio.curves import Curves
from gui.studio.follower import Follower
from gui.studio.form import SettingsForm
from gui.studio.trainer import Trainer
from gui.widgets import button, column, label, named, row
from network import library
from network.errors import InklingError
from network.model import read_card
from network.recipes import PRESETS, recipe_of
from network.settings import command_for
from network.shapes import count_parameters

PROGRESS_STEPS = 100_000  # fine enough to move within one of many epochs


class TrainPage(QWidget):
    cut_short = Signal(str)  # what became of a run whose dialog was closed

    def __init__(self, answerer: Answerer, reader: Reader) -> None:
        super().__init__()
        self._answerer = answerer
        self.trainer: Trainer | None = None
        self._is_abandoned = False
        self.preset = named(QComboBox(), "Preset")
        self.preset.setObjectName("preset")
        for name, preset in PRESETS.items():
            if not preset.recipe.is_xor:
                self.preset.addItem(preset.title, name)
        self.preset.currentIndexChanged.connect(self._load_preset)
        self.preset.activated.connect(self._load_preset)
        self.advice, self.summary, self.status = label(wrap=True), label(wrap=True), label(wrap=True)
        self.status.setObjectName("status")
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
        self.start.setObjectName("start")
        self.start.setDefault(True)
        self.pause = QPushButton("&Pause", autoDefault=False)
        self.pause.setObjectName("pause")
        self.pause.setCheckable(True)
        self.pause.toggled.connect(self._set_paused)
        self.stop = button("St&op", self._stop, "Stop, and keep the best epoch so far.")
        self.stop.setObjectName("stop")
        self.use = button("&Use this model", self._use, "Let it answer on the canvas from now on.")
        self.use.setObjectName("use")
        self.use.hide()
        self.progress = named(QProgressBar(maximum=PROGRESS_STEPS, value=0), "Training progress")
        self.curves, self.follower = Curves(), Follower(answerer, reader)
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
        self._unfold(False)
        self._load_preset()

    @property
    def is_running(self) -> bool:
        return self.trainer is not None and self.trainer.is_running

    def _unfold(self, shown: bool) -> None:
        self.form.setVisible(shown)
        self.fold.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)

    def _load_preset(self) -> None:
        self.form.show_recipe(PRESETS[self.preset.currentData()].recipe)

    def train_further(self, path: Path) -> None:
        model = library.load_digit_model(path)
        start = library.SHIPPED if path == library.SHIPPED_PATH else str(path)
        recipe = recipe_of(model)
        self.form.show_recipe(replace(recipe, start_from=start, epochs=min(recipe.epochs, 10), seed=recipe.seed + 1))
        self.fold.setChecked(True)

    def _check(self) -> None:
        try:
            recipe = self.form.recipe()
        except InklingError as error:
            is_valid = False
            self.summary.setText(f"⚠ {explained(error)}")
        else:
            is_valid = True
            self.form.lock_shape(recipe.start_from is not None)
            further = "Carries on from an earlier model, which stays as it is."
            self.advice.setText(further if recipe.start_from else PRESETS[self.preset.currentData()].hint_for(recipe))
            count = count_parameters(recipe.layers, recipe.bias)
            self.summary.setText(f"{'-'.join(map(str, recipe.layers))}: {count:,} parameters")
        self.start.setEnabled(is_valid and not self.is_running)
        self.copy.setEnabled(is_valid)
        for part in (self.pause, self.stop):
            part.setEnabled(self.is_running)

    def _copy_command(self) -> None:
        QApplication.clipboard().setText(command_for(self.form.recipe()))
        self.summary.setText("The command is on the clipboard.")

    def _start(self) -> None:
        try:
            recipe = self.form.recipe()
            name = PRESETS[self.preset.currentData()].name_for(recipe)
            if recipe.start_from:
                name = f"{read_card(library.locate(recipe.start_from)).name} further"
            trainer = Trainer(recipe, name, self)
        except InklingError as error:
            self.status.setText(explained(error))
            return
        if self.trainer:
            self.trainer.setParent(None)  # lets go of its replay
        self.trainer, self._is_abandoned = trainer, False
        self.use.hide()
        self.follower.attach(trainer)
        trainer.progressed.connect(self._show_progress)
        trainer.ended.connect(self._show_ending)
        self.curves.show_runs([[]], trainer.run.recipe.epochs)
        self.fold.setChecked(False)  # to give the curves room
        trainer.start()
        self._check()
        self.stop.setFocus()
        self._show_progress()

    def _use(self) -> None:
        if self.trainer and self.trainer.run.saved_to:
            self._answerer.choose(self.trainer.run.saved_to)

    def _set_paused(self, paused: bool) -> None:
        self.pause.setText("&Resume" if paused else "&Pause")
        if self.trainer:
            self.trainer.set_paused(paused)

    def _stop(self) -> None:
        if self.trainer:
            self.trainer.stop()
            self.stop.setEnabled(False)
            self._show_progress()

    def abandon(self) -> None:
        """End any run now. Its best epoch is kept."""
        self._is_abandoned = True
        if self.trainer:
            self.trainer.stop_and_wait()
        self.follower.let_go()

    def _show_progress(self) -> None:
        assert self.trainer is not None
        run, left = self.trainer.run, self.trainer.seconds_left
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
        self.status.setText("\n".join([" · ".join(parts), *self.trainer.notes[-2:]]))

    def _show_ending(self) -> None:
        assert self.trainer is not None
        self.pause.setChecked(False)
        self._show_progress()
        model, path = self.trainer.model, self.trainer.run.saved_to
        if model and path:
            scores, how = model.card.scores, "Done" if model.card.status == "finished" else "Stopped"
            outcome = (
                f'{how}, and saved as "{model.card.name}": {scores["validation"]:.2%} right on validation, '
                f"{scores['mnist_test']:.2%} on the MNIST test set."
            )
            self.use.show()
        else:
            outcome = self.trainer.problem or "Stopped before it had begun."
            outcome += " The best epoch before that is under Models." * bool(path)
        self.status.setText("\n".join([outcome, *self.trainer.notes[-2:]]))
        if self._is_abandoned:
            self.cut_short.emit(f"Closing the studio ended the training. {outcome}")
        self._answerer.notice_library()
        self._check()
        self.start.setFocus()
