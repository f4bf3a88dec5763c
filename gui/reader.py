"""Keeps a reading of the document up to date, and knows which of its digits is selected."""

from PySide6.QtCore import QObject, Signal

from gui.answerer import Answerer
from gui.background import Background
from gui.document import Document
from network.ink.drawing import Drawing
from network.ink.marks import Frame, Ink, Mark
from network.recognizer import Digit, Reading, read, read_marks


class Reader(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, document: Document, answerer: Answerer, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._answerer = document, answerer
        self._background = Background(self)
        self._background.failed.connect(self.failed)
        self._ink: Ink | None = None
        self.model = answerer.model  # the one that made `reading`
        self.reading = Reading()
        self.selected = 0
        document.changed.connect(self._read)
        answerer.changed.connect(self._read)

    @property
    def digit(self) -> Digit | None:
        return self.reading.digits[self.selected] if self.reading.digits else None

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def select(self, index: int) -> None:
        if self.reading.digits:
            self.selected = index % len(self.reading.digits)
            self.changed.emit()

    def _read(self) -> None:
        ink, model = self._document.page.ink, self._answerer.model
        is_new_ink, self._ink = ink is not self._ink, ink
        if not isinstance(ink, Drawing | Frame):

            def show(reading: Reading) -> None:
                self.model = model
                self._show(reading, self.selected)

            self._background.start(lambda _: read(model, ink), show)
            if is_new_ink:
                self._show(Reading(), 0)
            return

        # Quick enough to do between two moves of the pen, as only the marks that changed are read.
        self._background.cancel()
        known: dict[Mark, Digit] = {digit.mark: digit for digit in self.reading.digits} if model is self.model else {}
        marks = ink.marks()
        fresh = [mark for mark in marks if mark not in known]
        known |= {digit.mark: digit for digit in read_marks(model, fresh)}
        self.model = model
        follows_pen = is_new_ink and fresh
        self._show(
            Reading(tuple(known[mark] for mark in marks)), marks.index(fresh[-1]) if follows_pen else self.selected
        )

    def _show(self, reading: Reading, selected: int) -> None:
        self.reading, self.selected = reading, max(0, min(selected, len(reading.digits) - 1))
        self.changed.emit()
