"""The user's own digits, whether they want them used, and their last correction."""

from PySide6.QtCore import QObject, Signal

from gui.state.messages import Messages
from gui.state.sample_set import SampleSet
from network.data.dataset import Sample
from network.data.store import Store
from network.files import delete
from network.training.personal import discard_personal_models


class Handwriting(QObject):
    changed = Signal()  # the samples, or the wish to use them

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._messages, self.digits = messages, SampleSet(Store(), messages)
        self.is_used = False
        self.last_lesson: Sample | None = None
        self._new_lesson: Sample | None = None
        self._before_lesson: tuple[Sample | None, bool] = None, False  # the same ink's earlier label, and is_used
        self.digits.changed.connect(self._follow_samples)

    def use(self, wanted: bool) -> None:
        self.is_used = wanted and self.digits.has_samples
        self.changed.emit()

    def correct(self, sample: Sample) -> None:
        def keep() -> None:
            self._before_lesson = self.digits.store.like(sample), self.is_used
            self.digits.store.keep([sample])
            self._new_lesson, self.is_used = sample, True

        self.digits.change(keep)

    def undo(self) -> None:
        if lesson := self.last_lesson:
            (replaced, self.is_used), store = self._before_lesson, self.digits.store
            self.digits.change(lambda: store.keep([replaced]) if replaced else delete(store.path_of(lesson)))

    def _follow_samples(self) -> None:
        self.last_lesson, self._new_lesson = self._new_lesson, None
        with self._messages.reporting():
            discard_personal_models()  # each may hold what a sample taught that is now gone
        self.use(self.is_used)
