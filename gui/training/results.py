"""How a run or a comparison stands: its score, its progress, what ails it, and its curves."""

import math

from PySide6.QtWidgets import QProgressBar, QWidget

from gui.parts.replay_slider import ReplaySlider
from gui.state.training import Training
from gui.widgets.builders import column, label, named, row, sized, styled, text_block
from gui.widgets.painted import LEFT, RIGHT
from gui.widgets.run_charts import RunCharts
from gui.widgets.theme import PADDING
from network.models.model import Measure
from network.training.recipes import Recipe
from network.training.run import Run

PROGRESS_STEPS = 100_000  # fine enough to move within one of many epochs
ABOVE_CHANCE = 0.15


class Results(QWidget):
    def __init__(self, training: Training, *buttons: QWidget) -> None:
        """The buttons stand beside the score."""
        super().__init__()
        self._training = training
        self._charts = RunCharts(names=10)
        self._score = label(role="answer", name="score")
        self._status = sized(text_block(2, "Choose what to train, and press Start.", "muted", "status"), height=6)
        self._status.setAlignment(LEFT)
        self._left = label(role="muted", name="time left")
        self._left.setAlignment(RIGHT)
        self._progress = named(QProgressBar(maximum=PROGRESS_STEPS, value=0, textVisible=False), "Training progress")
        self._replay = ReplaySlider(training)
        self._diagnosis = label(role="doubt", name="diagnosis", wrap=True)
        self._points = -1  # that the charts show
        top = row(self._score, self._status, self._left, *buttons, stretch=(0, 1), gap=1.5)
        head = column(top, self._progress, self._replay, gap=0.25)
        self.setLayout(column(head, self._diagnosis, self._charts, stretch=(0, 0, 1), gap=PADDING / 2))
        self._score.hide()
        self._diagnosis.hide()
        training.started.connect(self._begin)
        training.progressed.connect(self._show_progress)
        training.ended.connect(self._show_ending)

    def _begin(self) -> None:
        self._points = -1
        self._progress.show()

    def _show_progress(self) -> None:
        training, run = self._training, self._training.run
        assert run is not None
        self._progress.setValue(round(training.share_done * PROGRESS_STEPS))
        measures = list(run.measures)
        if len(measures) != self._points:
            self._points = len(measures)
            self._show_curves(run)
            self._show_score(measures[-1] if measures else None, self._which_run())
        self._diagnosis.setText(self._ailments(run))
        self._diagnosis.setVisible(bool(self._diagnosis.text()))
        epoch = max(1, math.ceil(run.done * run.recipe.epochs))
        self._left.setText(f"Epoch {epoch} of {run.recipe.epochs}\n{self._time_left()}")

    def _time_left(self) -> str:
        left = self._training.seconds_left
        if self._training.is_stopping:
            return "Saving…"
        if self._training.is_paused:
            return "Paused"
        if left is None:
            return ""
        return f"{left / 60:.0f} min left" if left > 100 else f"{left:.0f} s left"

    def _show_curves(self, run: Run) -> None:
        if compared := self._training.compared:
            self._charts.show_runs(
                [(value, list(each.measures)) for value, each in compared.items()], run.recipe.epochs
            )
        else:
            self._charts.show_run(list(run.measures), run.recipe.epochs)

    def _called(self, value: str) -> str:
        return f"{Recipe.declared()[str(self._training.compared_setting)].label} {value}"

    def _which_run(self) -> str:
        compared = self._training.compared
        for number, (value, run) in enumerate(compared.items(), start=1):
            if run is self._training.run:
                return f"Run {number} of {len(compared)}: {self._called(value).lower()}"
        return ""

    def _ailments(self, run: Run) -> str:
        """A comparison has room only for the name of each cause."""
        if not self._training.compared:
            return str(run.diagnosis or "")
        diagnoses = {value: each.diagnosis for value, each in self._training.compared.items()}
        return "  ".join(f"{self._called(value)}: {each.cause}." for value, each in diagnoses.items() if each)

    def _show_score(self, measure: Measure | None, more: str) -> None:
        self._score.setVisible(measure is not None)
        words = "Loading…"
        if measure and math.isnan(measure.unseen_accuracy):
            self._score.setText(f"{measure.training_accuracy:.0%}")
            words = "right on the samples that it trains on."
        elif measure:
            self._score.setText(f"{measure.unseen_accuracy:.1%}")
            words = "right on samples that it has not seen."
        styled(self._status, "doubt" if is_guessing(self._training.run) else "muted")
        self._status.setText(f"{words}\n{more}".strip())

    def _show_ending(self) -> None:
        training, run = self._training, self._training.run
        assert run is not None
        self._show_progress()
        self._left.clear()
        self._progress.setVisible(self._replay.isHidden())
        if any(each.result for each in training.compared.values()):
            scores = ", ".join(
                f"{value} {_score_of(each)}" for value, each in training.compared.items() if each.measures
            )
            self._show_words(f"Right on unseen samples: {scores}. The neurons and health below are the last run's.")
        elif run.result and not training.problem:
            card = run.result.card
            how = "It is only guessing" if is_guessing(run) else "Done"
            how = how if card.status == "finished" else "Stopped"
            last = card.measures[-1]._replace(unseen_accuracy=card.scores.get("validation", math.nan))
            self._show_score(last, f'{how}. Saved as "{card.name}".')
        elif run.saved_to:
            self._show_words("It did not finish. Its best epoch is under Models.")
        else:
            self._show_words("It did not finish." if training.problem else "Stopped before it had begun.")

    def _show_words(self, words: str) -> None:
        self._score.hide()
        styled(self._status, "muted").setText(words)


def is_guessing(run: Run | None) -> bool:
    model = run.result if run else None
    return model is not None and model.card.scores.get("validation", 1) < 1 / len(model.labels) + ABOVE_CHANCE


def _score_of(run: Run) -> str:
    if not run.result:
        return "(failed)"
    score = run.result.card.scores.get("validation")
    return "(unknown)" if score is None else f"({score:.1%})"
