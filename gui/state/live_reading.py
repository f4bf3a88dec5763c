"""Keeps a reading of the document up to date, and knows which of its marks is selected."""

from PySide6.QtCore import QObject, Signal

from gui.state.answering import AnsweringModel
from gui.state.background import Background
from gui.state.document import Document
from gui.state.messages import Messages
from network.ink.marks import Ink
from network.models.model import Model
from network.reading.reader import Reader
from network.reading.reading import Guess, Reading


class LiveReading(QObject):
    changed = Signal()

    def __init__(self, document: Document, answering: AnsweringModel, messages: Messages) -> None:
        super().__init__(messages)
        self._document, self._answering, self._background = document, answering, Background(messages)
        self._ink: Ink | None = None
        self.model = answering.model  # the one that made `reading`
        self._reader = Reader(self.model)
        self.reading, self.selected = Reading(), 0
        document.changed.connect(self._read)
        answering.changed.connect(self._read)

    @property
    def guess(self) -> Guess | None:
        return self.reading.guesses[self.selected] if self.reading.guesses else None

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def select(self, index: int) -> None:
        if self.reading.guesses:
            self._show(self.model, self.reading, index % len(self.reading.guesses))

    def _read(self) -> None:
        ink, model = self._document.page.ink, self._answering.model
        is_new_ink, self._ink = ink is not self._ink, ink
        if ink.rgb is not None:
            self._background.start(
                lambda: Reader(model).read(ink), lambda found: self._show(model, found, self.selected)
            )
            if is_new_ink:
                self._show(model, Reading(), 0)
            return

        self._background.cancel()  # this is quick enough to do between two moves of the pen
        if model is not self._reader.model:
            self._reader = Reader(model)
        reading, before = self._reader.read(ink), {guess.mark for guess in self.reading.guesses}
        changed = [index for index, guess in enumerate(reading.guesses) if guess.mark not in before]
        self._show(model, reading, changed[-1] if changed and is_new_ink else self.selected)

    def _show(self, model: Model, reading: Reading, selected: int) -> None:
        self.model, self.reading, self.selected = model, reading, max(0, min(selected, len(reading.guesses) - 1))
        self.changed.emit()
