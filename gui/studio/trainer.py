"""Drives a training run in a thread, and reports on it at the window's pace."""

import threading
import time

from PySide6.QtCore import QObject, QTimer, Signal

from gui.background import Worker
from network.files import Pulse
from network.model import Model
from network.recipes import Recipe
from network.replay import Moment, Replay
from network.run import Run

REPORT_MS = 125
SNAPSHOT_SECONDS = 0.22


class Trainer(QObject):
    """One run. The thread only leaves values here; a timer tells the window to look at them."""

    progressed = Signal()
    ended = Signal()

    def __init__(self, recipe: Recipe, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self.notes: list[str] = []
        self.run = Run(recipe, name, self.notes.append)
        self.replay = Replay(self.run.network)
        self.snapshot: Moment | None = None
        self.wants_snapshots = False
        self.is_running = True
        self._snapshot_time = self._last_pulse = self._seconds_training = 0.0
        self._going = threading.Event()
        self._going.set()
        self._timer = QTimer(self, interval=REPORT_MS)
        self._timer.timeout.connect(self.progressed)
        self._worker = Worker(self._work, self)
        self._worker.finished.connect(self._end)

    @property
    def model(self) -> Model | None:
        result: Model | None = self._worker.result
        return result

    @property
    def problem(self) -> str | None:
        return self._worker.problem

    @property
    def seconds_left(self) -> float | None:
        done = self.run.done
        return self._seconds_training * (1 - done) / done if done and self._seconds_training > 0.5 else None

    def start(self) -> None:
        self._worker.start()
        self._timer.start()

    def set_paused(self, paused: bool) -> None:
        self._going.clear() if paused else self._going.set()

    def stop(self) -> None:
        self._worker.requestInterruption()
        self._going.set()

    def stop_and_wait(self) -> None:
        self.stop()
        self._worker.wait()
        self._end()

    def _work(self, stop_if_asked: Pulse) -> Model | None:
        def pulse() -> None:
            run, now = self.run, time.monotonic()
            self._seconds_training += now - self._last_pulse if run.done else 0
            self.replay.offer(run.network, run.done)
            if self.wants_snapshots and now - self._snapshot_time > SNAPSHOT_SECONDS:
                self.snapshot, self._snapshot_time = Moment(run.done, run.network.copy()), now
            self._going.wait()
            self._last_pulse = time.monotonic()
            stop_if_asked()

        return self.run.execute(pulse)

    def _end(self) -> None:
        if self.is_running:
            self.is_running = False
            self._worker.wait()
            self._timer.stop()
            self.ended.emit()
