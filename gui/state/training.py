"""Drives a training run in a thread, and reports on it at the window's pace."""

import threading
import time
from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.background import Worker
from network.models.model import Model
from network.training.recipes import Preset, Recipe
from network.training.replay import Moment, Replay
from network.training.run import Run

REPORT_MS = 125
SNAPSHOT_SECONDS = 0.22


class Training(QObject):
    """The latest run. The thread only leaves values here; a timer tells the window to look at them."""

    started = Signal()
    progressed = Signal()
    ended = Signal()
    moment_changed = Signal()
    shown_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        self.problem: str | None = None
        self.moment: Moment | None = None  # the newest, or the one that the replay is at
        self.shown: Model | None = None  # that moment, while it answers in the window too
        self._is_watched = False
        self._worker: Worker | None = None
        self._going = threading.Event()
        self._timer = QTimer(self, interval=REPORT_MS)
        self._timer.timeout.connect(self._report)

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    @property
    def seconds_left(self) -> float | None:
        run = self.run
        return run.seconds * (1 - run.done) / run.done if run and run.done and run.seconds > 0.5 else None

    def start(self, recipe: Recipe, preset: Preset) -> None:
        self.notes: list[str] = []
        run = self.run = Run(recipe, preset.name_for(recipe), self.notes.append, fixed=preset.fixed_in(recipe))
        self.replay, self._is_watched = Replay(run.learner.network), True
        self._snapshot: Moment | None = None
        self._show(None)
        self._worker = Worker(lambda: self._work(run), self)
        self._worker.finished.connect(self._end)
        self._going.set()
        self._worker.start()
        self._timer.start()
        self.started.emit()
        self._report()

    def set_paused(self, paused: bool) -> None:
        self._going.clear() if paused else self._going.set()

    def stop(self, wait: bool = False) -> None:
        if self._worker:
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

    def _end(self) -> None:
        if self._worker:
            self._worker.wait()
            self._timer.stop()
            self._worker.deleteLater()
            self.problem, self._worker, self._is_watched = self._worker.problem, None, False
            self._show(self._result())
            self.ended.emit()
