"""Loads and changes one folder of the user's samples, and tells the window about it."""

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
    changed = Signal()  # the files in the folder have changed
    shown_changed = Signal()  # `samples` or `is_busy` has changed

    def __init__(self, store: Store, messages: Messages) -> None:
        super().__init__(messages)
        self.store = store
        self._messages = messages
        self._stamp = store.stamp()
        self._reading = Background(messages)
        self._writing = Background(messages)
        self._writing.ended.connect(self._follow_files)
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
        """Return whether samples are being written. `is_busy` is also true while they are being read."""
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
            self._follow_files()
        return is_outdated

    def change(self, edit: Callable[[], object]) -> None:
        """Make a quick change, to one or two samples, in the window's own thread."""
        with self._messages.reporting():
            edit()
        self._follow_files()

    def work_on(self, work: Callable[[], T], then: Callable[[T], object]) -> bool:
        """Make a change to any number of samples in the background. Return whether the work has begun."""
        if self._writing.is_busy:
            self._messages.tell("Inkling is still busy with your samples. Try again in a moment.")
            return False
        self._writing.start(work, then)
        self.shown_changed.emit()
        return True

    def work_to_the_end(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do work in the background that must not be left half done. Quitting waits for it."""
        self.work_on(lambda: Context().run(work), then)  # in a new context, no request to stop reaches it

    def finish_renaming(self, renaming: tuple[str, str], then: Callable[[], object]) -> None:
        """Show a symbol's new name at once, and write it into the samples' files in the background."""
        if self.samples:
            self.samples = renamed(self.samples, *renaming)
        self.work_on(self.store.finish_renaming, lambda _: then())

    def wait(self) -> None:
        self._writing.wait()

    def _follow_files(self) -> None:
        self._stamp = self.store.stamp()
        if self.samples is not None:
            self.load()
        self.changed.emit()
