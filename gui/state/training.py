"""Drives a training run in a thread, and reports on it at the window's pace."""

import threading
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.background import Worker
from network.models.model import Model
from network.training.naming import name_for
from network.training.recipes import Preset, Recipe
from network.training.replay import Moment, Replay
from network.training.run import Run

REPORT_MS = 125
SNAPSHOT_SECONDS = 0.22


class Training(QObject):
    """The latest run, which may be one of a comparison.

    The thread only leaves values here; a timer tells the window to look at them.
    """

    started = Signal()
    progressed = Signal()
    ended = Signal()
    moment_changed = Signal()
    shown_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        self.compared_setting: str | None = None
        self.compared: dict[str, Run] = {}  # by their values; there are none after a run on its own
        self.problem: str | None = None
        self.is_stopping = False
        self.moment: Moment | None = None  # the newest, or the one that the replay is at
        self.shown: Model | None = None  # that moment, while it answers in the window too
        self._runs: list[Run] = []
        self._is_watched = False
        self._worker: Worker | None = None
        self._going = threading.Event()
        self._timer = QTimer(self, interval=REPORT_MS)
        self._timer.timeout.connect(self._report)

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    @property
    def is_paused(self) -> bool:
        return self.is_running and not self._going.is_set()

    @property
    def seconds_left(self) -> float | None:
        run = self.run
        return run.seconds * (1 - run.done) / run.done if run and run.done and run.seconds > 0.5 else None

    @property
    def share_done(self) -> float:
        """Tell how far it has come, over all runs of a comparison."""
        return (self._runs.index(self.run) + self.run.done) / len(self._runs) if self.run else 0.0

    def start(self, recipe: Recipe, preset: Preset) -> None:
        self._start_all(None, {"": recipe}, preset)

    def compare(self, setting: str, recipes: Mapping[str, Recipe], preset: Preset) -> None:
        """Train these in turn. Each goes by its value of the one setting in which they differ."""
        self._start_all(setting, recipes, preset)

    def _start_all(self, setting: str | None, recipes: Mapping[str, Recipe], preset: Preset) -> None:
        notes: list[str] = []
        runs = {}
        for value, recipe in recipes.items():
            fixed = preset.fixed_in(recipe) | ({setting} if setting else set())
            runs[value] = Run(recipe, name_for(recipe, preset, setting), notes.append, fixed=fixed)
        self.notes = notes
        self.compared_setting = setting
        self.compared = runs if setting else {}
        self._runs = list(runs.values())
        self.is_stopping = False
        self._is_watched = True
        self._going.set()
        self._begin(self._runs[0])

    def _begin(self, run: Run) -> None:
        self.run = run
        self.replay = Replay(run.learner.network)
        self._snapshot: Moment | None = None
        self._show(None)
        self._worker = Worker(lambda: self._work(run), self)
        self._worker.finished.connect(self._end_if_current)
        self._worker.start()
        self._timer.start()
        self.started.emit()
        self._report()

    def set_paused(self, paused: bool) -> None:
        self._going.clear() if paused else self._going.set()

    def stop(self, wait: bool = False) -> None:
        if self._worker:
            self.is_stopping = True
            self._worker.requestInterruption()
            self._going.set()
            if wait:
                self._end()

    def watch(self) -> None:
        self._is_watched = True
        self._show(self.moment)

    def look_away(self) -> None:
        self._is_watched = False
        self._show(self.moment)

    def look_back(self, position: int) -> None:
        """One past the last moment is the run's result."""
        self._is_watched = position < len(self.replay.moments)
        self._show(self.replay.moments[position] if self._is_watched else self._result())

    def _result(self) -> Moment | None:
        return Moment(self.run.done, self.run.result) if self.run and self.run.result else None

    def _work(self, run: Run) -> None:
        last_snapshot = 0.0
        with closing(run.train()) as batches:
            for _ in batches:
                self.replay.offer(run.done, run.snapshot)
                if (now := time.monotonic()) - last_snapshot > SNAPSHOT_SECONDS:
                    self._snapshot, last_snapshot = Moment(run.done, run.snapshot()), now
                self._going.wait()

    def _report(self) -> None:
        self.progressed.emit()
        # Half a tick later, so that the window is never busy with both at once.
        QTimer.singleShot(REPORT_MS // 2, self, lambda: self._show(self._snapshot) if self.is_running else None)

    def _show(self, moment: Moment | None) -> None:
        is_new, self.moment = moment is not self.moment, moment
        if is_new:
            self.moment_changed.emit()
        if moment and self._is_watched and (is_new or not self.shown):
            name = "In training" if self.is_running else f"Replay of {moment.model.card.name}, {moment.done:.0%}"
            self.shown = replace(moment.model, card=replace(moment.model.card, name=name))
            self.shown_changed.emit()
        elif self.shown and not (moment and self._is_watched):
            self.shown = None
            self.shown_changed.emit()

    def _end_if_current(self) -> None:
        if self.sender() is self._worker:  # or `stop` has dealt with it
            self._end()

    def _end(self) -> None:
        if not self._worker or not self.run:
            return
        self._worker.wait()
        self._timer.stop()
        self._worker.deleteLater()
        self.problem = self._worker.problem
        self._worker = None
        to_come = self._runs[self._runs.index(self.run) + 1 :]
        # A run that blows up is a result, but whatever kept one from beginning would stop the others too.
        if to_come and self.run.measures and not self.is_stopping:
            if self.problem:
                self.notes.append(f"{self.run.learner.card.name}: {self.problem}")
            self._begin(to_come[0])
            return
        self._is_watched = False
        self._show(self._result())
        self.ended.emit()
