"""The user's sets of samples, whether the chosen model should learn from its own, and the last correction."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.state.messages import Messages
from gui.state.sample_set import SampleSet
from network.data.dataset import Sample
from network.data.sets import SymbolSet, set_at
from network.data.store import Store
from network.files import delete
from network.models.model import Model
from network.training.personal import discard_personal_models


class _Correction(NamedTuple):
    """A sample, and what it takes to undo it."""

    sample: Sample
    replaced: Sample | None  # the same ink under its earlier label
    was_used: bool


class Handwriting(QObject):
    changed = Signal()  # the samples in `taught`, or the wish to use them
    looked_again = Signal()  # for what another window may have done

    def __init__(self, messages: Messages) -> None:
        super().__init__(messages)
        self._messages, self._sets = messages, dict[str, SampleSet]()
        self.digits = self.taught = self.samples_of(None)  # the second is where corrections go
        self._model: Model | None = None
        self._symbols: SymbolSet | None = None
        self.is_used = False
        self.last_lesson: Sample | None = None
        self.refused: Sample | None = None  # the last correction, if it could not be learned
        self._last: _Correction | None = None
        self._on_trial: list[_Correction] = []  # not yet known to have been learned
        self._outcome: tuple[Sample | None, Sample | None] = None, None  # the next `last_lesson` and `refused`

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
        if self._model and self.samples_of(_set_for(self._model)) is not self.taught:
            self.follow(self._model)  # its set has been deleted, or has had a symbol renamed
        self.looked_again.emit()

    def follow(self, model: Model) -> None:
        """From now on, corrections go to the samples that this model learns from."""
        self._model = model
        self._symbols = _set_for(model)
        self.taught = self.samples_of(self._symbols)
        self.last_lesson = self.refused = None
        self.use(False)

    def use(self, wanted: bool) -> None:
        self.is_used = wanted and self.taught.has_samples
        if not self.is_used:
            self._on_trial = []
        self.changed.emit()

    def keep(self, sample: Sample) -> None:
        """Keeps a sample that was asked for, whether or not this model can learn it."""
        self.taught.change(partial(self._store, sample))

    def correct(self, sample: Sample) -> None:
        """Keeps a sample on trial, until `withdraw_unlearned` has judged it."""

        def keep() -> None:
            correction = _Correction(sample, self.taught.store.like(sample), self.is_used)
            self._store(sample)
            self._last = correction
            self._on_trial.append(correction)
            self._outcome = sample, None

        self.taught.change(keep)

    def _store(self, sample: Sample) -> None:
        if self._symbols and not set_at(self._symbols.key):
            self._symbols.save()
        self.taught.store.keep([sample])
        self.is_used = True

    def undo(self) -> None:
        if self.last_lesson and self._last:
            self.is_used = self._last.was_used
            self._take_back(self._last)

    def withdraw_unlearned(self, is_learned: Callable[[Sample], bool]) -> Sample | None:
        """Takes back the latest correction that was not learned, if there is one. The others are then taught anew."""
        for correction in reversed(self._on_trial):
            kept = self.taught.store.like(correction.sample)
            if kept and kept.label == correction.sample.label and not is_learned(correction.sample):
                if correction is self._on_trial[-1]:
                    self.is_used = correction.was_used
                    self._outcome = None, correction.sample
                else:
                    self._outcome = self.last_lesson, None
                self._take_back(correction)
                return correction.sample
        self._on_trial = []
        return None

    def _take_back(self, correction: _Correction) -> None:
        self._on_trial = [each for each in self._on_trial if each is not correction]
        store = self.taught.store
        if replaced := correction.replaced:
            self.taught.change(lambda: store.keep([replaced]))
        else:
            self.taught.change(lambda: delete(store.path_of(correction.sample)))

    def _follow_samples(self, changed: SampleSet) -> None:
        with self._messages.reporting():
            discard_personal_models()  # each may hold what a sample taught that is now gone
        if changed is self.taught:
            self.last_lesson, self.refused = self._outcome
            self._outcome = None, None
            self.use(self.is_used)


def _set_for(model: Model) -> SymbolSet | None:
    """A model of symbols learns from the set that it was trained on, or else from one for its labels."""
    if not model.is_of_symbols:
        return None
    own = set_at(str(model.card.recipe.get("data")))
    if own and set(model.labels) <= set(own.symbols):  # none has been renamed since
        return own
    key = hashlib.sha256(str(model.labels).encode()).hexdigest()[:16]
    return set_at(key) or SymbolSet(key, f"{model.card.name} lessons", model.labels)
