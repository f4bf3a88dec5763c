"""Runs slow work off the GUI thread."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from gui.state.messages import Messages, explained
from network.stopping import Stop, is_asked_to_stop, stop_if_asked

T = TypeVar("T")

SETTLE_MS = 360
STACK_BYTES = 16 * 2**20  # macOS gives a thread 512 KB, which OpenBLAS can overrun


class Worker(QThread):
    """Runs `work`. Once it has finished, it has a `result` or a `problem`."""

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
    """One job at a time. A new job calls off the one under way, whose result would be outdated."""

    ended = Signal()  # well or badly, and before anyone gets the result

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
        """`work` must touch no widget. `then` gets its result on the GUI thread."""
        self.cancel()
        if self._worker:
            self._waiting = work, then
            return
        self._worker, self._then = Worker(work, self), then
        self._worker.finished.connect(self._finish_if_done)
        self._worker.start()

    def start_once_settled(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Wait a moment first, so that no time goes into a model in training that is about to be replaced."""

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
        """Qt aborts if a thread is destroyed while it runs."""
        self.cancel()
        if self._worker:
            self._worker.wait()

    def _finish_if_done(self) -> None:
        if self.sender() is self._worker:  # or `wait` has dealt with it
            self._finished()

    def _finished(self) -> None:
        worker, then = self._worker, self._then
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


class Latest(QObject, Generic[T]):
    """Keeps a slow result in step with what it is worked out from, which may change faster than the work is done.

    A job under way is left to finish, or a model in training would never get a result at all.
    """

    arrived = Signal()

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._background = Background(messages)
        self._asked: object = None
        self.result: T | None = None
        self.key: tuple[object, ...] = ()  # what `result` is for

    def ask(self, key: tuple[object, ...], work: Callable[[], T]) -> T | None:
        """None until the result for this `key` is there. Ask again when something has `arrived`."""

        def keep(result: T) -> None:
            self.result, self.key = result, key
            self.arrived.emit()

        if key != self.key and not self._background.is_busy and key != self._asked:  # it may have failed
            self._asked = key
            self._background.start(work, keep)
        return self.result if key == self.key else None
