"""Keeps a reading of the document up to date, and knows which of its marks is selected."""

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.answering import AnsweringModel
from gui.state.background import Background
from gui.state.document import Document, Page
from gui.state.messages import Messages
from network.models.model import Model
from network.reading.corrections import typed_by_cell
from network.reading.reader import Reader
from network.reading.reading import Found, Guess, Reading
from network.reading.splitter import load_splitter
from network.reading.tables import with_typed_cells


class LiveReading(QObject):
    """Some mark is always selected, so that the bars follow the pen. It is chosen only if the user has picked it."""

    changed = Signal()

    def __init__(self, document: Document, answering: AnsweringModel, messages: Messages) -> None:
        super().__init__(messages)
        self._document, self._answering, self._background = document, answering, Background(messages)
        self._page, self._is_draft = Page(), False
        self.model = answering.model  # the one that made `reading`
        self._asked = self.model  # the one that the next will be made by
        self._reader = Reader(self.model)
        self._untyped = self.reading = Reading()
        self.selected, self.is_chosen = 0, False
        QTimer.singleShot(0, load_splitter)  # once the window is up, and before the first stroke
        document.changed.connect(self._read)
        answering.changed.connect(self._read)
        self._background.ended.connect(self.changed)

    @property
    def found(self) -> Found | None:
        return self.reading.found[self.selected] if self.reading.found else None

    @property
    def guess(self) -> Guess | None:
        """The selected mark. The model never sees a sign, so for one of those it is the nearest digit."""
        if isinstance(self.found, Guess):
            return self.found
        digits = [(index, each) for index, each in enumerate(self.reading.found) if isinstance(each, Guess)]
        return min(digits, key=lambda digit: abs(digit[0] - self.selected))[1] if digits else None

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def choose(self, index: int | None) -> None:
        self.is_chosen = index is not None
        self._show(self.model, self._untyped, self.selected if index is None else index)

    def step(self, by: int) -> None:
        """The first step chooses the mark that is selected."""
        if self.reading.found and not self.reading.cells:
            self.choose((self.selected + by * self.is_chosen) % len(self.reading.found))

    def _read(self) -> None:
        before, page, model = self._page, self._document.page, self._answering.model
        self._page, is_new_ink = page, page.ink is not before.ink
        asked, self._asked = self._asked, model
        self.is_chosen &= not is_new_ink
        was_drafted, self._is_draft = self._is_draft, self._document.growing is not None
        if page.ink.is_picture:
            if is_new_ink or page.corrections.marks != before.corrections.marks or model is not asked:
                self._background.start(
                    lambda: Reader(model).read(page.ink, page.corrections_on_ink.marks),
                    lambda read: self._show(model, read, self.selected),
                )
            self._show(*((model, Reading(), 0) if is_new_ink else (self.model, self._untyped, self.selected)))
            return

        self._background.cancel()  # this is quick enough to do between two moves of the pen
        if model is not self._reader.model:
            self._reader = Reader(model)
        reading = self._reader.read(page.ink, page.corrections_on_ink.marks, self._document.growing)
        known = {each.keys for each in self.reading.found}
        changed = [index for index, each in enumerate(reading.found) if each.keys not in known]
        self._show(model, reading, changed[-1] if changed and (is_new_ink or was_drafted) else self.selected)

    def _show(self, model: Model, reading: Reading, selected: int) -> None:
        self.model, self._untyped, self.selected = model, reading, max(0, min(selected, len(reading.found) - 1))
        self.reading = with_typed_cells(reading, typed_by_cell(reading, self._page.corrections_on_ink.cells))
        self.is_chosen &= bool(reading.found)
        self.changed.emit()
