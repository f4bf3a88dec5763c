"""Decides which model answers. No other part of the window does."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gui.state.background import Background, Saving
from gui.state.handwriting import Handwriting
from gui.state.messages import Messages
from gui.state.training import Training
from network.data.dataset import Dataset
from network.errors import FileError
from network.explain.pruning import NeuronIndex, pruned, switched_off
from network.models import library
from network.models.model import Card, Model, read_card, with_test_score
from network.reading.found import spoken
from network.training.adaptation import WHY_NOT_LEARNED
from network.training.personal import personal_model, save_personal

TAUGHT = " + my handwriting"
_bundled_card = cache(read_card)


class ModelChoice(NamedTuple):
    """Describes one item in the list of models."""

    name: str
    path: Path | None  # None for the run that is being trained or replayed
    is_taught: bool = False
    card: Card | None = None

    def is_like(self, other: "ModelChoice") -> bool:
        """Compare two items without their cards. A card that holds NaN would not equal a copy of itself."""
        return (self.name, self.path, self.is_taught) == (other.name, other.path, other.is_taught)


def _has(model: Model, hidden_neuron: NeuronIndex) -> bool:
    layer, index = hidden_neuron
    sizes = model.network.sizes
    return layer < len(sizes) - 1 and index < sizes[layer]


class AnsweringModel(QObject):
    """Gives the chosen model, or in its place the copy that the user has taught, or a network in training.

    The user may switch off some neurons of any of them (ablation). That is never saved.
    """

    changed = Signal()
    library_changed = Signal()

    def __init__(self, handwriting: Handwriting, training: Training, messages: Messages) -> None:
        super().__init__(messages)
        self._handwriting = handwriting
        self._training = training
        self._messages = messages
        self._background = Background(messages)
        self._saving = Saving(messages)
        self.path = library.SHIPPED_PATH
        self.chosen = library.load_model()
        self.personal: Model | None = None
        handwriting.changed.connect(self._relearn)
        self.off: frozenset[NeuronIndex] = frozenset()
        self._altered: tuple[Model, frozenset[NeuronIndex], Model] | None = None
        self._was_watching = False
        training.shown_changed.connect(self._follow_run)
        training.ended.connect(self.notice_library)

    @property
    def settled(self) -> Model:
        """Return the model that answers when no training run is being watched."""
        return self.personal or self.chosen

    @property
    def unaltered(self) -> Model:
        """Return the model that answers, with all of its neurons on."""
        return self._training.shown or self.settled

    @property
    def model(self) -> Model:
        """Return the model that answers, without the neurons that are switched off."""
        whole = self.unaltered
        if not self.off:
            return whole
        if self._altered is None or self._altered[:2] != (whole, self.off):
            self._altered = whole, self.off, replace(whole, network=switched_off(whole.network, self.off))
        return self._altered[2]

    def switch_off(self, places: Iterable[NeuronIndex]) -> None:
        """Switch these neurons off, and all others on."""
        self.off = frozenset(places)
        self.changed.emit()

    def save_pruned(self) -> None:
        """Save a smaller model that lacks the neurons that are off. This is called pruning."""
        whole = self.unaltered
        run = self._training.run
        name = (run.learner if run and self._training.shown else whole).card.name
        with self._messages.reporting():
            net = pruned(whole.network, self.off)
            card = Card(name=f"{name} pruned", recipe=whole.card.recipe | {"layers": net.sizes}, status="pruned")
            small = replace(whole, network=net, card=card)
            self._saving.start(lambda: library.add(with_test_score(small)), self._take_pruned)

    def _take_pruned(self, entry: library.LibraryEntry) -> None:
        self.choose(entry.path)
        layers = "-".join(map(str, self.chosen.network.sizes))
        self._messages.mention(f'Saved as "{entry.card.name}", with layers {layers}.')

    def _follow_run(self) -> None:
        """Switch all neurons on again when a run starts or stops being watched, or when its layers change."""
        is_watching = self._training.shown is not None
        if is_watching != self._was_watching or not self._fits(self.off):
            self.off = frozenset()
        self._was_watching = is_watching
        self.changed.emit()

    def _fits(self, places: frozenset[NeuronIndex]) -> bool:
        return all(_has(self.unaltered, place) for place in places)

    @property
    def choice(self) -> ModelChoice:
        if shown := self._training.shown:
            return ModelChoice(shown.card.name, None)
        is_taught = self._handwriting.is_used
        name = self.chosen.card.name + TAUGHT if is_taught else self.chosen.card.name
        return ModelChoice(name, self.path, is_taught, self.chosen.card)

    @property
    def is_learning(self) -> bool:
        return self._background.is_busy

    def choices(self) -> list[ModelChoice]:
        """List the bundled models, those of the library, the taught copy, and any run in progress."""
        cards = {path: _bundled_card(path) for path in library.BUNDLED.values()}
        cards |= {entry.path: entry.card for entry in library.entries()}
        choices = []
        for path, card in (cards | {self.path: self.chosen.card}).items():
            choices.append(ModelChoice(card.name, path, card=card))
            if path == self.path and self._handwriting.taught.has_samples:
                choices.append(ModelChoice(card.name + TAUGHT, path, is_taught=True, card=card))
        if self._training.shown or self._training.is_running:
            choices.append(self.choice if self._training.shown else ModelChoice("In training", None))
        return choices

    def take(self, choice: ModelChoice) -> None:
        """Let the item that the user has picked from the list answer."""
        if choice.path is None:
            self._training.watch()
            return
        self.choose(choice.path)
        if choice.is_taught != self._handwriting.is_used:
            self._handwriting.use(choice.is_taught)

    def choose(self, path: Path) -> None:
        """Let the model in a file answer. It is used without the user's handwriting until they ask for that."""
        with self._messages.reporting():
            if path != self.path:
                self.chosen = library.load_reading_model(path)
                self.path = path
                self.personal = None
                self.off = frozenset()
                self._handwriting.follow(self.chosen)
            self._training.stop_watching()
        self.library_changed.emit()

    def notice_library(self) -> None:
        """Check whether models have been added, renamed or deleted, here or in another window."""
        card = next((entry.card for entry in library.entries() if entry.path == self.path), self.chosen.card)
        if not os.path.isfile(self.path):
            self.choose(library.SHIPPED_PATH)
        elif card.name != self.chosen.card.name:
            self.chosen = replace(self.chosen, card=card)
            self.changed.emit()
        self.library_changed.emit()

    def _relearn(self) -> None:
        base = self.chosen
        store = self._handwriting.taught.store

        def learn() -> tuple[Model | None, list[FileError]]:
            samples, problems = store.read()
            return personal_model(base, samples), problems

        if self._handwriting.is_used:
            self._background.start(learn, lambda result: self._adopt(*result))
        else:
            self._background.cancel()
            self._take_personal(None)
        self.changed.emit()

    def _take_personal(self, personal: Model | None) -> None:
        """Each personal copy has neurons of its own, so only the chosen model's can stay switched off."""
        self.personal = personal
        if self._training.shown is None:
            self.off = frozenset(place for place in self.off if _has(self.chosen, place))

    def _adopt(self, personal: Model | None, problems: list[FileError]) -> None:
        if self._handwriting.taught.notice_changes():  # so that an outdated result is never saved
            return
        if personal is None:
            self._handwriting.use(False)
            self._messages.tell("This model has no output for any of your samples' labels.")
            return
        refused = self._handwriting.withdraw_unlearned(lambda sample: personal.is_right_on(Dataset.of([sample]))[0])
        if refused:
            label = spoken(str(refused.label))
            self._messages.tell(f"This could not be learned as {label}: {WHY_NOT_LEARNED}. It is not kept.")
            return
        self._take_personal(personal)
        with self._messages.reporting():
            save_personal(self.chosen, personal)
        self.changed.emit()
        if problems:
            self._messages.tell(f"{problems[0]}. It is left out; the other samples are used.")
