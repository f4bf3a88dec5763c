"""Choose a preset, press Start, and watch. It does not block the window."""

import math
import os

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QScrollArea, QWidget

from gui.parts.page_actions import PageActions
from gui.state.state import State
from gui.training.form import SettingsForm
from gui.training.watcher import Watcher
from gui.widgets.builders import button, column, holding, label, named, row, sized, styled, text_block
from gui.widgets.dialogs import may_stop_training
from gui.widgets.focus import put_in_tab_order
from gui.widgets.notice import Notice
from gui.widgets.painted import LEFT, RIGHT
from gui.widgets.run_charts import RunCharts
from gui.widgets.theme import PADDING, units
from network.models.model import Measure

PROGRESS_STEPS = 100_000  # fine enough to move within one of many epochs
PANEL = 37
ABOVE_CHANCE = 0.15


class TrainingDialog(QDialog):
    def __init__(self, state: State, page: PageActions, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Train a network")
        self._state, self._training = state, state.training
        self.form, self._charts = SettingsForm(), RunCharts()
        self.start, self._pause = button("Start", self._start, "primary"), button("Pause", self._toggle_pause)
        self._stop = button("Stop", self._ask_to_stop, hint="Stop, and keep the best epoch so far.")
        self._use = button("Use this model", self._use_result, "primary", "Let it answer in the window from now on.")
        self._score, self._left = (
            sized(label(role="answer", name="score"), height=6),
            label(role="muted", name="time left"),
        )
        self._status = text_block(2, "Choose what to train, and press Start.", "muted", "status")
        self._status.setAlignment(LEFT)
        self._left.setAlignment(RIGHT)
        self._progress = named(QProgressBar(maximum=PROGRESS_STEPS, value=0, textVisible=False), "Training progress")
        head = column(
            row(self._score, self._status, self._left, self._use, stretch=(0, 1), gap=1.5), self._progress, gap=0.25
        )
        results = column(head, self._charts, Watcher(state, page), stretch=(0, 1, 1), gap=PADDING, margin=PADDING)
        self.setLayout(row(self._panel(), results, stretch=(0, 1), gap=0))
        self._notice, self._is_paused, self._is_stopping, self._measures, self._notes = (
            Notice(self),
            False,
            False,
            -1,
            0,
        )
        self.start.setDefault(True)
        self.form.checked.connect(self._offer)
        self.form.command_copied.connect(self._copy)
        state.training.progressed.connect(self._show_progress)
        state.training.started.connect(self._begin)
        state.training.ended.connect(self._show_ending)
        state.answering.library_changed.connect(self._offer)
        self._offer()
        put_in_tab_order(self)
        self.resize(
            QSize(units(127), units(78))
            .expandedTo(window.size() * 0.8)
            .boundedTo(window.screen().availableSize() - QSize(0, units(4)))
        )

    def _panel(self) -> QWidget:
        settings = QScrollArea(widgetResizable=True)
        settings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        settings.setWidget(holding(column(self.form, margin=PADDING)))
        settings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._problem = label(role="doubt", name="problem", wrap=True)
        buttons = column(self._problem, row(self.start, self._pause, self._stop), margin=PADDING)
        return sized(holding(column(settings, buttons, stretch=(1, 0), gap=0), "panel"), PANEL)

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.setFocus()  # Enter starts, and Tab leads to the settings

    def reject(self) -> None:
        """Esc and the close button both end up here, whereas Esc skips closeEvent."""
        if may_stop_training(self, self._training.is_running):
            super().reject()

    def done(self, result: int) -> None:
        super().done(result)
        self._training.stop(wait=True)
        self._training.look_away()

    def _offer(self) -> None:
        training, run = self._training, self._training.run
        path = run.saved_to if run and not training.is_running and not training.problem else None
        can_use = bool(path and os.path.isfile(path) and path != self._state.answering.path)
        is_good = can_use and not self._is_guessing
        styled(self._use, "primary" if is_good else "").setVisible(can_use)
        self._problem.setText(self.form.problem)
        self._problem.setVisible(bool(self.form.problem))
        self.start.setVisible(not training.is_running)
        styled(self.start, "" if is_good else "primary").setEnabled(
            self.form.recipe is not None and not training.is_running
        )
        for part in (self._pause, self._stop):
            part.setVisible(training.is_running)
            part.setEnabled(training.is_running and not self._is_stopping)
        self._pause.setText("Resume" if self._is_paused else "Pause")
        self._score.setVisible(bool(self._score.text()))

    @property
    def _is_guessing(self) -> bool:
        model = self._training.run.result if self._training.run else None
        return model is not None and model.card.scores.get("validation", 1) < 1 / len(model.labels) + ABOVE_CHANCE

    def _copy(self, command: str) -> None:
        QApplication.clipboard().setText(command)
        self._notice.tell("The command is on the clipboard.", is_a_problem=False)

    def _start(self) -> None:
        if self.form.recipe:
            with self._state.messages.reporting():
                self._training.start(self.form.recipe, self.form.preset)
            self.setFocus()

    def _begin(self) -> None:
        self._is_paused = self._is_stopping = False
        self._measures, self._notes = -1, 0
        self._notice.tell("")
        self._offer()

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._training.set_paused(self._is_paused)
        self._offer()

    def _ask_to_stop(self) -> None:
        self._is_stopping = True
        self._training.stop()
        self._offer()

    def _use_result(self) -> None:
        if self._training.run and self._training.run.saved_to:
            self._state.answering.choose(self._training.run.saved_to)
            self.accept()

    def _show_progress(self) -> None:
        run, left, notes = self._training.run, self._training.seconds_left, self._training.notes
        assert run is not None
        self._progress.setValue(round(run.done * PROGRESS_STEPS))
        if len(measures := list(run.measures)) != self._measures:
            self._measures = len(measures)
            self._charts.show_run(measures, run.recipe.epochs)
            self._show_score(measures[-1] if measures else None)
        if len(notes) > self._notes:
            self._notes = len(notes)
            self._notice.tell("\n".join(notes[-2:]))
        time = "" if left is None else f"{left / 60:.0f} min left" if left > 100 else f"{left:.0f} s left"
        epoch = f"Epoch {max(1, math.ceil(run.done * run.recipe.epochs))} of {run.recipe.epochs}"
        self._left.setText(f"{epoch}\n{'Saving…' if self._is_stopping else 'Paused' if self._is_paused else time}")

    def _show_score(self, measure: Measure | None, more: str = "") -> None:
        self._score.setVisible(measure is not None)
        words = "Loading…"
        if measure and math.isnan(measure.unseen_accuracy):
            self._score.setText(f"{measure.training_accuracy:.0%}")
            words = "right on the samples that it trains on"
        elif measure:
            self._score.setText(f"{measure.unseen_accuracy:.1%}")
            words = "right on samples that it has not seen"
        styled(self._status, "doubt" if more and self._is_guessing else "muted").setText(words + more)

    def _show_ending(self) -> None:
        assert self._training.run is not None
        self._show_progress()
        self._left.clear()
        model, path = self._training.run.result, self._training.run.saved_to
        if model and path and not self._training.problem:
            how = "It is only guessing" if self._is_guessing else "Done"
            how = how if model.card.status == "finished" else "Stopped"
            last = model.card.measures[-1]._replace(unseen_accuracy=model.card.scores.get("validation", math.nan))
            self._show_score(last, f'.\n{how}. Saved as "{model.card.name}".')
        else:
            outcome = self._training.problem or "Stopped before it had begun."
            self._score.clear()
            self._status.setText("It did not finish." + " Its best epoch is under Models." * bool(path))
            self._notice.tell(outcome)
            if self._training.problem and not self.isVisible():
                self._state.messages.tell(outcome)
        if self.focusWidget() in (self._pause, self._stop):
            self.setFocus()
        self._offer()
