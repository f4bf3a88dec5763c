"""Keeps the user's samples, and keeps the chosen model's personal copy in step with them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from gui.answerer import Answerer
from gui.background import Background
from network.errors import FileError
from network.files import Pulse
from network.model import Model
from network.teaching import samples as store
from network.teaching.personal import discard_personal_models, personal_model, save_personal
from network.teaching.samples import Sample


class Teacher(QObject):
    changed = Signal()
    learned = Signal()
    samples_changed = Signal()
    failed = Signal(str)

    def __init__(self, answerer: Answerer, parent: QObject) -> None:
        super().__init__(parent)
        self._answerer = answerer
        self._background = Background(self)
        self._background.failed.connect(self._give_up)
        self.is_enabled = False  # whether the personal copy answers
        self._stamp = store.stamp()
        self.last_lesson: Sample | None = None
        self._replaced: Sample | None = None  # the same ink under its earlier label
        self._was_enabled = False
        answerer.chosen.connect(self._start_afresh)

    @property
    def is_learning(self) -> bool:
        return self._background.is_busy

    @property
    def has_samples(self) -> bool:
        return self._stamp[0] > 0

    def notice_changes(self) -> None:
        """Follow what another window has done to the samples."""
        if store.stamp() != self._stamp:
            self.change(lambda: None)

    def set_enabled(self, enabled: bool) -> None:
        self.is_enabled = enabled
        self._relearn()

    def correct(self, sample: Sample) -> None:
        with self._changing_samples():
            replaced = store.stored_like(sample)
            store.keep(sample)
            self.last_lesson, self._replaced, self._was_enabled = sample, replaced, self.is_enabled
            self.is_enabled = True

    def undo(self) -> None:
        lesson = self.last_lesson
        with self._changing_samples():
            if self._replaced:
                store.keep(self._replaced)
            elif lesson:
                store.discard(lesson)
            self.is_enabled = self._was_enabled

    def keep(self, samples: Iterable[Sample]) -> None:
        with self._changing_samples():
            for sample in samples:
                store.keep(sample)

    def take_back(self, sample: Sample) -> None:
        self.change(lambda: store.discard(sample))

    def change(self, edit: Callable[[], object]) -> None:
        """Make any change to the stored samples, and have the personal model follow."""
        with self._changing_samples():
            edit()

    @contextmanager
    def _changing_samples(self) -> Iterator[None]:
        self.last_lesson = None
        with self._reporting():
            yield
            discard_personal_models()  # each may hold what a sample taught that is now gone
        self._stamp = store.stamp()
        self.samples_changed.emit()
        self._relearn()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self.failed.emit(str(error))

    def _start_afresh(self) -> None:
        """A newly chosen model answers as itself, until the user asks for their handwriting."""
        self.last_lesson = None
        self.set_enabled(False)

    def _relearn(self) -> None:
        self.is_enabled &= self.has_samples
        base = self._answerer.base

        def learn(pulse: Pulse) -> tuple[Model | None, list[FileError]]:
            samples, problems = store.stored_samples()
            return personal_model(base, samples, pulse), problems

        def adopt(result: tuple[Model | None, list[FileError]]) -> None:
            personal, problems = result
            if store.stamp() != self._stamp:
                self.notice_changes()
                return
            self.is_enabled = personal is not None
            with self._reporting():
                save_personal(base, personal)  # here, so that an outdated result is never saved
            self._answerer.use_personal(personal)
            self.changed.emit()
            self.learned.emit()
            if problems:
                self.failed.emit(f"{problems[0]}. It is left out; the other samples are used.")
            elif personal is None:
                self.failed.emit("Your samples are all 'not a digit', and this model has no output for that.")

        if self.is_enabled:
            self._background.start(learn, adopt)
        else:
            self._background.cancel()
            self._answerer.use_personal(None)
        self.changed.emit()

    def _give_up(self, problem: str) -> None:
        self.last_lesson = None
        self.set_enabled(False)
        self.failed.emit(problem)
