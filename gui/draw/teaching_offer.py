"""Offers to teach the model a mark that the user has just corrected, and says how that went."""

from PySide6.QtCore import Qt

from gui.draw.popover import Popover
from gui.state.canvas_page import CanvasPage
from gui.state.state import State
from gui.widgets.builders import action, button, label, row, tool
from gui.widgets.canvas import Canvas
from gui.widgets.theme import GAP, units
from network.data.dataset import Sample
from network.ink.marks import Box
from network.reading.found import DOUBTFUL, Guess
from network.reading.wording import called

LONGEST_NAME = 20


class TeachingOffer(Popover):
    """It stays until the page changes or a mark is chosen."""

    def __init__(self, state: State, canvas: Canvas) -> None:
        super().__init__(canvas, "Teach the model")
        self._state = state
        self._about: tuple[CanvasPage, Box] | None = None
        self._taught: Sample | None = None
        self._words = label(name="teaching")
        self._words.setIndent(units(GAP))
        self._teaching = action(self, "teach", "Teach it", self._teach, ["T"])
        self._teaching.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        canvas.addAction(self._teaching)
        self._teacher = button("Teach it", self._teach, "link", "A copy of the model learns this sample. (T)")
        self._undo = button("Undo", state.handwriting.undo, "link", "Take back this sample, and all that it taught.")
        self._undo.setObjectName("undo teaching")
        dismiss = tool(action(self, "no teaching", "Close", self._withdraw, icon="x", muted=True), "tiny")
        self.setLayout(row(self._words, self._teacher, self._undo, dismiss, gap=0.5, margin=1))
        state.answering.changed.connect(self.refresh)

    def offer(self, box: Box) -> None:
        self._about = self._state.document.page, box
        self._taught = None
        self.refresh()

    def _withdraw(self) -> None:
        self._about = None
        self.refresh()

    def _guess(self) -> Guess | None:
        """Return the corrected mark, if the model has an output for what it is."""
        live = self._state.live
        if self._about is None or self._canvas.marks.reading is not live.reading:
            return None
        guesses = (each for each in live.reading.guesses if each.mark.box == self._about[1])
        return next((each for each in guesses if each.label in each.model.labels), None)

    def refresh(self) -> None:
        live = self._state.live
        if self._about and (self._about[0] is not self._state.document.page or live.is_chosen):
            self._about = None
        guess = self._guess()
        words = self._news_of(guess) if guess else ""
        is_kept = self._taught is not None and self._state.handwriting.last_taught is self._taught
        can_teach = bool(words) and not is_kept and not self._is_refused
        self._teaching.setEnabled(can_teach)
        if guess is None or not words or (live.is_busy and self.isHidden()):  # a picture is still being read again
            self.put_away()
            return
        self._words.setText(words)
        self._teacher.setVisible(can_teach)
        self._undo.setVisible(is_kept)
        self.show_at(guess)

    @property
    def _is_refused(self) -> bool:
        return self._taught is not None and self._state.handwriting.refused is self._taught

    def _news_of(self, guess: Guess) -> str:
        """Return nothing if the model has nothing to learn here."""
        name = called(guess.label)[:LONGEST_NAME]
        if self._is_refused:
            return "It could not learn this."
        if self._taught and self._state.handwriting.last_taught is self._taught:
            is_learning = self._state.answering.is_learning
            return f"Learning that this is {name}…" if is_learning else f"It now knows that this is {name}."
        seen = guess.model.labels[guess.winner]
        if seen != guess.label:
            return f"The model still says {called(seen)[:LONGEST_NAME]}."
        return "The model is not sure of it." if guess.outputs.max() < DOUBTFUL else ""

    def _teach(self) -> None:
        self._canvas.setFocus()
        if self._state.answering.off:
            self._state.messages.mention("Switch its neurons on again before you teach it.")
        elif self._state.training.shown:
            self._state.messages.mention("A model that is in training cannot be taught. Choose another first.")
        elif guess := self._guess():
            self._taught = Sample(guess.mark, guess.label)
            self._state.handwriting.correct(self._taught)
