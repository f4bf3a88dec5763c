"""The one owner of which model answers."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.state.background import Background
from gui.state.handwriting import Handwriting
from gui.state.messages import Messages
from gui.state.training import Training
from network.data.dataset import Dataset
from network.errors import FileError
from network.explain.pruning import Place, pruned, switched_off
from network.models import library
from network.models.model import Card, Model, with_test_score
from network.reading.reading import spoken
from network.training.adaptation import WHY_NOT_LEARNED
from network.training.personal import personal_model, save_personal

TAUGHT = " + my handwriting"


class Choice(NamedTuple):
    name: str
    path: Path | None  # None for the run that is being trained or replayed
    is_taught: bool = False


class AnsweringModel(QObject):
    """The chosen model answers, unless its personal copy or a moment of a run stands in for it.

    Whichever it is may have some neurons switched off. That is never saved.
    """

    changed = Signal()
    library_changed = Signal()

    def __init__(self, handwriting: Handwriting, training: Training, messages: Messages) -> None:
        super().__init__(messages)
        self._handwriting, self._training, self._messages = handwriting, training, messages
        self._background, self._saving = Background(messages), Background(messages)
        self.path, self.chosen = library.SHIPPED_PATH, library.load_model()
        self.personal: Model | None = None
        handwriting.changed.connect(self._relearn)
        self.off: frozenset[Place] = frozenset()
        self._altered: tuple[Model, frozenset[Place], Model] | None = None
        self._was_watching = False
        training.shown_changed.connect(self._follow_run)
        training.ended.connect(self.notice_library)

    @property
    def settled(self) -> Model:
        """What answers when no run is being watched."""
        return self.personal or self.chosen

    @property
    def unaltered(self) -> Model:
        return self._training.shown or self.settled

    @property
    def model(self) -> Model:
        whole = self.unaltered
        if not self.off:
            return whole
        if self._altered is None or self._altered[:2] != (whole, self.off):
            self._altered = whole, self.off, replace(whole, network=switched_off(whole.network, self.off))
        return self._altered[2]

    def switch_off(self, places: Iterable[Place]) -> None:
        """These, and no others."""
        self.off = frozenset(places)
        self.changed.emit()

    def save_pruned(self) -> None:
        whole, run = self.unaltered, self._training.run
        name = (run.learner if run and self._training.shown else whole).card.name
        with self._messages.reporting():
            net = pruned(whole.network, self.off)
            card = Card(name=f"{name} pruned", recipe=whole.card.recipe | {"layers": net.sizes}, status="pruned")
            small = replace(whole, network=net, card=card)
            self._saving.start(lambda: library.add(with_test_score(small)), self._take_pruned)

    def _take_pruned(self, entry: library.Entry) -> None:
        self.choose(entry.path)
        self._messages.mention(
            f'Saved as "{entry.card.name}", with layers {"-".join(map(str, self.chosen.network.sizes))}.'
        )

    def _follow_run(self) -> None:
        if self._was_watching != (is_watching := self._training.shown is not None) or not self._fits(self.off):
            self.off = frozenset()
        self._was_watching = is_watching
        self.changed.emit()

    def _fits(self, places: frozenset[Place]) -> bool:
        sizes = self.unaltered.network.sizes
        return all(layer < len(sizes) - 1 and index < sizes[layer] for layer, index in places)

    @property
    def choice(self) -> Choice:
        if shown := self._training.shown:
            return Choice(shown.card.name, None)
        is_taught = self._handwriting.is_used
        return Choice(self.chosen.card.name + TAUGHT * is_taught, self.path, is_taught)

    @property
    def is_learning(self) -> bool:
        return self._background.is_busy

    def choices(self) -> list[Choice]:
        names = {path: name.capitalize() for name, path in library.BUNDLED.items()}
        names |= {entry.path: entry.card.name for entry in library.entries()}
        choices = []
        for path, name in (names | {self.path: self.chosen.card.name}).items():
            choices.append(Choice(name, path))
            if path == self.path and self._handwriting.taught.has_samples:
                choices.append(Choice(name + TAUGHT, path, is_taught=True))
        if self._training.shown or self._training.is_running:
            choices.append(self.choice if self._training.shown else Choice("In training", None))
        return choices

    def take(self, choice: Choice) -> None:
        if choice.path is None:
            self._training.watch()
            return
        self.choose(choice.path)
        if choice.is_taught != self._handwriting.is_used:
            self._handwriting.use(choice.is_taught)

    def choose(self, path: Path) -> None:
        """A newly chosen model answers as itself, until the user asks for their handwriting."""
        with self._messages.reporting():
            if path != self.path:
                self.chosen, self.path, self.personal = library.load_reading_model(path), path, None
                self.off = frozenset()
                self._handwriting.follow(self.chosen)
            self._training.look_away()
        self.library_changed.emit()

    def notice_library(self) -> None:
        """Call when models may have been added, renamed or deleted, here or in another window."""
        card = next((entry.card for entry in library.entries() if entry.path == self.path), self.chosen.card)
        if not os.path.isfile(self.path):
            self.choose(library.SHIPPED_PATH)
        elif card.name != self.chosen.card.name:
            self.chosen = replace(self.chosen, card=card)
            self.changed.emit()
        self.library_changed.emit()

    def _relearn(self) -> None:
        base, store = self.chosen, self._handwriting.taught.store

        def learn() -> tuple[Model | None, list[FileError]]:
            samples, problems = store.read()
            return personal_model(base, samples), problems

        if self._handwriting.is_used:
            self._background.start(learn, lambda result: self._adopt(*result))
        else:
            self._background.cancel()
            self.personal = None
        self.changed.emit()

    def _adopt(self, personal: Model | None, problems: list[FileError]) -> None:
        if self._handwriting.taught.notice_changes():  # so that an outdated result is never saved
            return
        if personal is None:
            self._handwriting.use(False)
            self._messages.tell("This model has no output for any of your samples' labels.")
            return
        refused = self._handwriting.withdraw_unlearned(lambda lesson: personal.is_right_on(Dataset.of([lesson]))[0])
        if refused:
            label = spoken(str(refused.label))
            self._messages.tell(f"This could not be learned as {label}: {WHY_NOT_LEARNED}. It is not kept.")
            return
        self.personal = personal
        with self._messages.reporting():
            save_personal(self.chosen, personal)
        self.changed.emit()
        if problems:
            self._messages.tell(f"{problems[0]}. It is left out; the other samples are used.")
