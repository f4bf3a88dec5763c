"""Keeps a reading of the document up to date, and knows which of its marks is selected."""

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.answering import AnsweringModel
from gui.state.background import Background
from gui.state.document import Document
from gui.state.messages import Messages
from network.ink.marks import Ink
from network.models.model import Model
from network.reading.reader import Reader
from network.reading.reading import Found, Guess, Reading
from network.reading.splitter import load_splitter


class LiveReading(QObject):
    changed = Signal()

    def __init__(self, document: Document, answering: AnsweringModel, messages: Messages) -> None:
        super().__init__(messages)
        self._document, self._answering, self._background = document, answering, Background(messages)
        self._ink: Ink | None = None
        self._is_draft = False
        self.model = answering.model  # the one that made `reading`
        self._reader = Reader(self.model)
        self.reading, self.selected = Reading(), 0
        QTimer.singleShot(0, load_splitter)  # once the window is up, and before the first stroke
        document.changed.connect(self._read)
        answering.changed.connect(self._read)

    @property
    def found(self) -> Found | None:
        return self.reading.found[self.selected] if self.reading.found else None

    @property
    def guess(self) -> Guess | None:
        """The selected mark, unless it is a sign, which the model never sees."""
        return self.found if isinstance(self.found, Guess) else None

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def select(self, index: int) -> None:
        if self.reading.found:
            self._show(self.model, self.reading, index % len(self.reading.found))

    def _read(self) -> None:
        ink, edits, model = self._document.page.ink, self._document.page.edits, self._answering.model
        is_new_ink, self._ink = ink is not self._ink, ink
        was_drafted, self._is_draft = self._is_draft, self._document.growing is not None
        if ink.is_picture:
            self._background.start(
                lambda: Reader(model).read(ink, edits), lambda found: self._show(model, found, self.selected)
            )
            if is_new_ink:
                self._show(model, Reading(), 0)
            return

        self._background.cancel()  # this is quick enough to do between two moves of the pen
        if model is not self._reader.model:
            self._reader = Reader(model)
        reading, before = self._reader.read(ink, edits, self._document.growing), self.reading.found
        known = {each.keys for each in before}
        changed = [index for index, each in enumerate(reading.found) if each.keys not in known]
        # A sign has no bars, so the pen's latest digit stays selected.
        digits = [
            index for index, each in enumerate(reading.found) if changed and index <= changed[-1] and not each.is_sign
        ]
        self._show(model, reading, digits[-1] if digits and (is_new_ink or was_drafted) else self.selected)

    def _show(self, model: Model, reading: Reading, selected: int) -> None:
        self.model, self.reading, self.selected = model, reading, max(0, min(selected, len(reading.found) - 1))
        self.changed.emit()
