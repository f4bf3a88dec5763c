"""The user's stored samples, whether they want them used, and their last correction."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from gui.state.messages import Messages
from network.data import store
from network.data.dataset import Sample
from network.files import delete
from network.training.personal import discard_personal_models


class Handwriting(QObject):
    samples_changed = Signal()
    changed = Signal()  # the samples, or the wish to use them

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._messages, self._stamp = messages, store.stamp()
        self.is_used = False
        self.last_lesson: Sample | None = None
        self._before_lesson: tuple[Sample | None, bool] = None, False  # the same ink's earlier label, and is_used

    @property
    def has_samples(self) -> bool:
        return self._stamp[0] > 0

    def notice_changes(self) -> bool:
        """Follow what another window has done to the samples, and say whether it has done anything."""
        if is_outdated := store.stamp() != self._stamp:
            self.change(lambda: None)
        return is_outdated

    def use(self, wanted: bool) -> None:
        self.is_used = wanted and self.has_samples
        self.changed.emit()

    def correct(self, sample: Sample) -> None:
        def keep() -> None:
            self._before_lesson = store.stored_like(sample), self.is_used
            store.keep(sample)
            self.last_lesson, self.is_used = sample, True

        self.change(keep)

    def undo(self) -> None:
        if lesson := self.last_lesson:
            replaced, self.is_used = self._before_lesson
            self.change(lambda: store.keep(replaced) if replaced else delete(store.path_of(lesson)))

    def change(self, edit: Callable[[], object]) -> None:
        """Make any change to the stored samples."""
        self.last_lesson = None
        with self._messages.reporting():
            edit()
            discard_personal_models()  # each may hold what a sample taught that is now gone
        self._stamp = store.stamp()
        self.samples_changed.emit()
        self.use(self.is_used)
