"""Runs slow work in other threads, so that the window never freezes."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from gui.state.messages import Messages, explained
from network.stopping import Stop, is_asked_to_stop, stop_if_asked

T = TypeVar("T")

SETTLE_MS = 360
STACK_BYTES = 16 * 2**20  # macOS gives a thread 512 KB, which OpenBLAS can overrun


class Worker(QThread):
    """Runs `work` in a thread. Once it has finished, it has a `result` or a `problem`."""

    def __init__(self, work: Callable[[], Any], parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(STACK_BYTES)
        self._work = work
        self.result: Any = None
        self.problem: str | None = None

    def run(self) -> None:
        is_asked_to_stop.set(self.isInterruptionRequested)
        try:
            self.result = self._work()
        except Stop:
            pass
        except Exception as error:  # uncaught, it would look just like success
            self.problem = explained(error)


class Background(QObject):
    """Runs one job at a time. A new job cancels the one in progress, whose result would be out of date."""

    ended = Signal()  # sent on success and on failure, before anyone gets the result

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._messages = messages
        self._worker: Worker | None = None
        self._then: Callable[[Any], object] | None = None
        self._waiting: tuple[Callable[[], Any], Callable[[Any], object]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._then is not None or self._waiting is not None

    def start(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Run `work` in a thread, and then give its result to `then` in the window's. `work` must touch no widget."""
        self.cancel()
        if self._worker:
            self._waiting = work, then
            return
        self._worker = Worker(work, self)
        self._then = then
        self._worker.finished.connect(self._finish_if_done)
        self._worker.start()

    def start_after_pause(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Start after a short wait, so that no time goes into work that is replaced at once (debouncing)."""

        def wait_and_work() -> T:
            for _ in range(SETTLE_MS // 20):
                stop_if_asked()
                QThread.msleep(20)
            return work()

        self.start(wait_and_work, then)

    def cancel(self) -> None:
        self._then = self._waiting = None
        if self._worker:
            self._worker.requestInterruption()

    def wait(self) -> None:
        """Block until the job has done its work. Its result still arrives through the event loop."""
        if self._worker and self._waiting:
            self._finished()
        if self._worker:
            self._worker.wait()

    def shut_down(self) -> None:
        """Cancel the job and wait for its thread. Qt crashes if a thread is destroyed while it runs."""
        self.cancel()
        if self._worker:
            self._worker.wait()

    def _finish_if_done(self) -> None:
        if self.sender() is self._worker:  # or `wait` has dealt with it
            self._finished()

    def _finished(self) -> None:
        """Start the job that is waiting, or else hand over the result or the problem of the one that has ended."""
        worker = self._worker
        then = self._then
        assert worker is not None
        worker.wait()
        worker.deleteLater()
        self._worker = self._then = None
        if self._waiting:
            self.start(*self._waiting)
            return
        self.ended.emit()
        if then and worker.problem:
            self._messages.tell(worker.problem)
        elif then:
            then(worker.result)


class Saving(Background):
    """Runs a job that writes a file for the user. The window asks before it quits in the middle of one."""


class Latest(QObject, Generic[T]):
    """Keeps a slow result up to date with its inputs, which may change faster than the work is done.

    A job in progress is left to finish. Otherwise a model in training would never get a result at all.
    """

    arrived = Signal()

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._background = Background(messages)
        self._asked: object = None
        self.result: T | None = None
        self.inputs: tuple[object, ...] = ()  # what `result` was worked out from

    def ask(self, inputs: tuple[object, ...], work: Callable[[], T]) -> T | None:
        """Return the result for these inputs, or None until it is ready. Ask again when something has `arrived`."""

        def keep(result: T) -> None:
            self.result = result
            self.inputs = inputs
            self.arrived.emit()

        if inputs != self.inputs and not self._background.is_busy and inputs != self._asked:  # no retry on failure
            self._asked = inputs
            self._background.start(work, keep)
        return self.result if inputs == self.inputs else None
