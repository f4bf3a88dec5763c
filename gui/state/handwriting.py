"""The user's sets of samples, whether the chosen model should learn from its own, and the last correction."""

import hashlib
from functools import partial

from PySide6.QtCore import QObject, Signal

from gui.state.messages import Messages
from gui.state.sample_set import SampleSet
from network.data.dataset import Sample
from network.data.sets import SymbolSet, set_at
from network.data.store import Store
from network.files import delete
from network.models.model import Model
from network.training.personal import discard_personal_models


class Handwriting(QObject):
    changed = Signal()  # the samples in `taught`, or the wish to use them

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._messages, self._sets = messages, dict[str, SampleSet]()
        self.digits = self.taught = self.samples_of(None)  # the second is where corrections go
        self._symbols: SymbolSet | None = None
        self.is_used = False
        self.last_lesson: Sample | None = None
        self._new_lesson: Sample | None = None
        self._before_lesson: tuple[Sample | None, bool] = None, False  # the same ink's earlier label, and is_used

    def samples_of(self, symbols: SymbolSet | None) -> SampleSet:
        """None stands for the user's digits."""
        store = Store(symbols.place) if symbols else Store()
        if store.place not in self._sets:
            made = self._sets[store.place] = SampleSet(store, self._messages)
            made.changed.connect(partial(self._follow_samples, made))
        return self._sets[store.place]

    def notice_changes(self) -> None:
        for each in list(self._sets.values()):
            each.notice_changes()

    def follow(self, model: Model) -> None:
        """A model of symbols learns from the set that it was trained on, or else from one for its labels."""
        symbols, self.last_lesson = None, None
        if model.is_of_symbols:
            key = hashlib.sha256(str(model.labels).encode()).hexdigest()[:16]
            own = set_at(str(model.card.recipe.get("data")))
            is_intact = own is not None and set(model.labels) <= set(own.symbols)  # none has been renamed since
            symbols = own if is_intact else set_at(key) or SymbolSet(key, f"{model.card.name} lessons", model.labels)
        self.taught, self._symbols = self.samples_of(symbols), symbols
        self.use(False)

    def use(self, wanted: bool) -> None:
        self.is_used = wanted and self.taught.has_samples
        self.changed.emit()

    def correct(self, sample: Sample) -> None:
        def keep() -> None:
            if self._symbols and not set_at(self._symbols.key):
                self._symbols.save()
            self._before_lesson = self.taught.store.like(sample), self.is_used
            self.taught.store.keep([sample])
            self._new_lesson, self.is_used = sample, True

        self.taught.change(keep)

    def undo(self) -> None:
        if lesson := self.last_lesson:
            (replaced, self.is_used), store = self._before_lesson, self.taught.store
            self.taught.change(lambda: store.keep([replaced]) if replaced else delete(store.path_of(lesson)))

    def _follow_samples(self, changed: SampleSet) -> None:
        with self._messages.reporting():
            discard_personal_models()  # each may hold what a sample taught that is now gone
        if changed is self.taught:
            self.last_lesson, self._new_lesson = self._new_lesson, None
            self.use(self.is_used)
