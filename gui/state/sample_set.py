"""One folder of the user's samples, as the window knows it."""

from collections.abc import Callable
from contextvars import Context
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from gui.state.background import Background
from gui.state.messages import Messages
from network.data.dataset import Sample
from network.data.store import Store, renamed
from network.errors import FileError

T = TypeVar("T")


class SampleSet(QObject):
    changed = Signal()  # its files
    shown_changed = Signal()  # `samples`, or whether it is busy

    def __init__(self, store: Store, messages: Messages) -> None:
        super().__init__(messages)
        self.store, self._messages, self._stamp = store, messages, store.stamp()
        self._reading, self._writing = Background(messages), Background(messages)
        self._writing.ended.connect(self._take_note)
        self.samples: list[Sample] | None = None  # until they are first asked for
        self.problems: list[FileError] = []

    @property
    def has_samples(self) -> bool:
        return self._stamp[0] > 0

    @property
    def is_busy(self) -> bool:
        return self._reading.is_busy or self._writing.is_busy

    @property
    def is_working(self) -> bool:
        return self._writing.is_busy

    def load(self) -> None:
        def read() -> tuple[list[Sample], list[FileError]]:
            samples, problems = self.store.read()
            samples.reverse()  # the newest of each label first
            return sorted(samples, key=lambda sample: str(sample.label)), problems

        def show(found: tuple[list[Sample], list[FileError]]) -> None:
            self.samples, self.problems = found
            self.shown_changed.emit()

        self.samples = self.samples or []
        self._reading.start(read, show)
        self.shown_changed.emit()

    def notice_changes(self) -> bool:
        """Follow what another window has done to the samples, and say whether it has done anything."""
        if is_outdated := not self._writing.is_busy and self.store.stamp() != self._stamp:
            self._take_note()
        return is_outdated

    def change(self, edit: Callable[[], object]) -> None:
        """For a sample or two."""
        with self._messages.reporting():
            edit()
        self._take_note()

    def work_on(self, work: Callable[[], T], then: Callable[[T], object]) -> bool:
        """For any number, off the window's thread. Says whether the work has begun."""
        if self._writing.is_busy:
            self._messages.tell("Inkling is still busy with your samples. Try again in a moment.")
            return False
        self._writing.start(work, then)
        self.shown_changed.emit()
        return True

    def see_through(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """For work that must not be left half done. Quitting waits for it."""
        self.work_on(lambda: Context().run(work), then)  # where nothing asks it to stop

    def finish_renaming(self, renaming: tuple[str, str], then: Callable[[], object]) -> None:
        """Shows the new name at once, and writes it into the samples' files in the background."""
        if self.samples:
            self.samples = renamed(self.samples, *renaming)
        self.work_on(self.store.finish_renaming, lambda _: then())

    def wait(self) -> None:
        self._writing.wait()

    def _take_note(self) -> None:
        self._stamp = self.store.stamp()
        if self.samples is not None:
            self.load()
        self.changed.emit()
