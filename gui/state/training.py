"""Drives a training run in a thread, and reports on it at the window's pace."""

import threading
import time
from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.background import Worker
from network.models.model import Card, Model
from network.training.recipes import Recipe
from network.training.replay import Moment, Replay
from network.training.run import Run

REPORT_MS = 125
SNAPSHOT_SECONDS = 0.22


class Training(QObject):
    """The latest run. The thread only leaves values here; a timer tells the window to look at them."""

    progressed = Signal()
    ended = Signal()
    shown_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        self.problem: str | None = None
        self.is_watched = True
        self.shown: Model | None = None  # the moment of the run that the user is looking at
        self._shown_moment: Moment | None = None
        self._worker: Worker | None = None
        self._going = threading.Event()
        self._timer = QTimer(self, interval=REPORT_MS)
        self._timer.timeout.connect(self._report)

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    @property
    def seconds_left(self) -> float | None:
        done = self.run.done if self.run else 0
        return self._seconds * (1 - done) / done if done and self._seconds > 0.5 else None

    def start(self, recipe: Recipe, name: str) -> None:
        self.notes: list[str] = []
        run = self.run = Run(recipe, name, self.notes.append)
        self.replay, self._seconds = Replay(run.learner.network), 0.0
        self._snapshot: Moment | None = None
        self._worker = Worker(lambda: self._work(run), self)
        self._worker.finished.connect(self._end)
        self._going.set()
        self._worker.start()
        self._timer.start()
        self._report()

    def set_paused(self, paused: bool) -> None:
        self._going.clear() if paused else self._going.set()

    def stop(self, wait: bool = False) -> None:
        if self._worker:
            self._worker.requestInterruption()
            self._going.set()
            if wait:
                self._end()

    def watch(self, wanted: bool) -> None:
        self.is_watched = wanted
        if self.is_running:
            self._report()

    def look_back(self, position: int) -> None:
        self._show(self.replay.moments[position] if position < len(self.replay.moments) else None, "Replay")

    def look_away(self) -> None:
        self.is_watched &= not self.is_running
        self._show(None, "")

    def _work(self, run: Run) -> None:
        last_snapshot = last_batch = 0.0
        with closing(run.train()) as batches:
            for _ in batches:
                now = time.monotonic()
                self._seconds += now - last_batch if run.done else 0
                self.replay.offer(run.done, run.snapshot)
                if self.is_watched and now - last_snapshot > SNAPSHOT_SECONDS:
                    self._snapshot, last_snapshot = Moment(run.done, run.snapshot()), now
                self._going.wait()
                last_batch = time.monotonic()

    def _report(self) -> None:
        self._show(self._snapshot if self.is_watched else None, "In training")
        self.progressed.emit()

    def _show(self, moment: Moment | None, title: str) -> None:
        if self.run and moment is not self._shown_moment:
            name = f"{title}, at epoch {(moment.done if moment else 0) * self.run.recipe.epochs:.3f}"
            self._shown_moment, self.shown = moment, replace(moment.model, card=Card(name=name)) if moment else None
            self.shown_changed.emit()

    def _end(self) -> None:
        if self._worker:
            self._worker.wait()
            self._timer.stop()
            self._worker.deleteLater()
            self.problem, self._worker = self._worker.problem, None
            self.look_away()
            self.ended.emit()
