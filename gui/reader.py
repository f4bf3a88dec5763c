"""Keeps a reading of the document up to date, and knows which of its digits is selected."""

from PySide6.QtCore import QObject, Signal

from gui.answerer import Answerer
from gui.background import Background
from gui.document import Document
from network.ink.drawing import Drawing
from network.ink.marks import Frame, Ink
from network.recognizer import Digit, Reading, Recognizer, read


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
        self._recognizer = Recognizer(self.model)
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

        self._background.cancel()  # this is quick enough to do between two moves of the pen
        if model is not self._recognizer.model:
            self._recognizer = Recognizer(model)
        self.model, reading, before = model, self._recognizer.read(ink), set(self.reading.digits)
        changed = [index for index, digit in enumerate(reading.digits) if digit not in before]
        self._show(reading, changed[-1] if changed and is_new_ink else self.selected)

    def _show(self, reading: Reading, selected: int) -> None:
        self.reading, self.selected = reading, max(0, min(selected, len(reading.digits) - 1))
        self.changed.emit()
