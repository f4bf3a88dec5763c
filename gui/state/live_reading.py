"""Reads the page again whenever it or the model changes, and knows which of its marks is selected."""

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.answering import AnsweringModel
from gui.state.background import Background
from gui.state.canvas_page import CanvasPage
from gui.state.document import Document
from gui.state.messages import Messages
from network.finder.convnet import load_weights
from network.ink.drawing import Stroke
from network.models.library import load_model
from network.models.model import Model
from network.reading.corrections import typed_by_cell
from network.reading.found import Found, Guess, Row
from network.reading.pen import guess_at, marks_continued
from network.reading.reader import Reader
from network.reading.reading import Reading
from network.reading.tables import with_typed_cells

FEW_STROKES = 40  # these are read as soon as the pen lifts
REST_MS = 120  # a pen that has been still for so long leaves time for the finder
MANY_DIGITS = 4  # a picture with this many clear digits is not a symbol


class LiveReading(QObject):
    """Holds the latest reading. One mark of it is always selected.

    That is the mark that the user has chosen, or else the one under the pen, or else the most doubtful. If none is
    doubtful, it is the one that was written last.
    """

    changed = Signal()

    def __init__(self, document: Document, answering: AnsweringModel, messages: Messages) -> None:
        super().__init__(messages)
        self._document = document
        self._answering = answering
        self._background = Background(messages)
        self._page = CanvasPage()
        self.model = answering.model  # the one that made `reading`
        self._next_model = self.model
        self._reader = Reader(self.model)
        self._as_read = Reading()  # without what the user has typed into cells
        self.reading = self._as_read
        self.selected = 0
        self.is_chosen = False
        self._before_stroke: Reading | None = None  # while the pen is down
        self._under_pen: Guess | None = None  # while it moves
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._draft)
        QTimer.singleShot(0, load_weights)  # once the window is up, and before the first stroke
        document.changed.connect(self._read)
        answering.changed.connect(self._read)
        self._background.ended.connect(self.changed)

    @property
    def found(self) -> Found | None:
        """Return the selected mark."""
        return self._under_pen or (self.reading.found[self.selected] if self.reading.found else None)

    @property
    def guess(self) -> Guess | None:
        """Return the selected mark. The model never sees a sign, so for a sign this is the nearest digit."""
        if isinstance(self.found, Guess):
            return self.found
        digits = [(index, each) for index, each in enumerate(self.reading.found) if isinstance(each, Guess)]
        return min(digits, key=lambda digit: abs(digit[0] - self.selected))[1] if digits else None

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def choose(self, index: int | None) -> None:
        """Choose a mark by its position in the reading, or none."""
        self.is_chosen = index is not None
        self._show(self.model, self._as_read, self.selected if index is None else index)

    def step(self, by: int) -> None:
        """Choose the next or the previous mark. The first step chooses the mark that is selected already."""
        if self.reading.found and not self.reading.cells:
            index = self.selected + by if self.is_chosen else self.selected
            self.choose(index % len(self.reading.found))

    def catch_up(self) -> None:
        """Finish reading a drawing now, if that is going on in the background, so that the reading is current."""
        if self.is_busy and not self._page.ink.is_picture:
            self._read(at_once=True)

    def _read(self, *, at_once: bool = False) -> None:
        """Read the page in the way that suits it, so that the pen never has to wait."""
        old_page = self._page
        page = self._page = self._document.page
        model = self._answering.model
        is_new_model = model is not self._next_model
        self._next_model = model
        is_new_ink = page.ink is not old_page.ink
        if is_new_ink:
            self.is_chosen = False
        self._rest.stop()
        earlier = self._before_stroke
        pen = self._document.current_stroke
        self._before_stroke = (earlier or self.reading) if pen else None
        if page.ink.is_picture:
            if is_new_ink or is_new_model or page.corrections.marks != old_page.corrections.marks:
                self._background.start(
                    lambda: _read_picture(page, model), lambda reading: self._show(model, reading, self.selected)
                )
            if is_new_ink:
                self._show(model, Reading(), 0)
            else:
                self._show(self.model, self._as_read, self.selected)
            return

        self._background.cancel()
        is_same_reader = model is self._reader.model
        if not is_same_reader:
            self._reader = Reader(model)
        if pen and is_same_reader and not model.is_of_symbols:  # symbols need no finder, so they are quick to read
            self._follow_pen(pen, earlier or self.reading)
        elif at_once or model.is_of_symbols or len(page.ink.strokes) <= FEW_STROKES:
            self._show_drawing(self._reader.read(page.ink, page.corrections_on_ink.marks))
        else:
            self._read_in_background(has_lifted=earlier is not None and is_same_reader and not is_new_ink)

    def _follow_pen(self, pen: Stroke, earlier: Reading) -> None:
        """Give the mark under the pen to the model. The slower finder runs only when the pen rests or lifts."""
        if not pen.box.size:  # it may stay a click
            return
        model = self._reader.model
        continued = marks_continued(pen, earlier.lines)
        guess = guess_at(pen, continued, model)  # strokes -> 28x28 frame -> the network's outputs
        if len(continued) == len(earlier.found):
            self._show(model, Reading((Row.of_one(guess),)), 0)
        else:
            self._show(model, self._as_read, self.selected, guess)
        self._rest.start()

    def _draft(self) -> None:
        """Read again only the marks that are near the pen."""
        self._show_drawing(self._reader.draft(self._page.ink, self._page.corrections_on_ink.marks))

    def _read_in_background(self, has_lifted: bool) -> None:
        """Read a full page in another thread, and show a draft meanwhile."""
        page = self._page
        reader = Reader(self._reader.model)

        def adopt(reading: Reading) -> None:
            self._reader = reader
            self._show_drawing(reading)

        start = self._background.start_after_pause if has_lifted else self._background.start
        start(lambda: reader.read(page.ink, page.corrections_on_ink.marks), adopt)
        if has_lifted:
            self._draft()
            self._reader.keep_draft()

    def _show_drawing(self, reading: Reading) -> None:
        """Show a drawing's reading. Unless the user has chosen a mark, the last one that has changed is selected."""
        known = {each.mark.box for each in self.reading.found}
        changed = [index for index, each in enumerate(reading.found) if each.mark.box not in known]
        self._show(self._reader.model, reading, changed[-1] if changed and not self.is_chosen else self.selected)

    def _show(self, model: Model, reading: Reading, selected: int, under_pen: Guess | None = None) -> None:
        """Make a reading the current one, and tell the widgets."""
        self.model = model
        self._under_pen = under_pen
        self._as_read = reading
        self.reading = with_typed_cells(reading, typed_by_cell(reading, self._page.corrections_on_ink.cells))
        self.selected = max(0, min(selected, len(reading.found) - 1))
        self.is_chosen = self.is_chosen and bool(reading.found)
        if self.reading.found and not self.is_chosen and not self._document.is_in_a_gesture:
            weakest = min(self.reading.found, key=lambda each: each.confidence)
            if weakest.is_doubtful:
                self.selected = self.reading.found.index(weakest)
        self.changed.emit()


def _read_picture(page: CanvasPage, model: Model) -> Reading:
    """Read a picture. A model of symbols would see one in anything, so it gives no answer for a page of numbers."""
    if model.is_of_symbols:
        guesses = Reader(load_model()).read(page.ink).guesses
        if sum(not each.is_doubtful and not each.is_unread for each in guesses) >= MANY_DIGITS:
            return Reading()
    return Reader(model).read(page.ink, page.corrections_on_ink.marks)
