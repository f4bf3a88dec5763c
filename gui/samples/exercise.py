"""The guided exercise: write each digit a few times, then see what the model gained."""

import numpy as np
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gui.parts.page_actions import draw_on
from gui.state.document import Document
from gui.state.state import State
from gui.widgets.builders import button, column, label, named, row
from gui.widgets.canvas import Canvas
from gui.widgets.notice import Notice
from gui.widgets.theme import PADDING, units
from network.data.dataset import Dataset, Sample
from network.files import delete
from network.ink.drawing import mark_of_strokes
from network.models.model import Model
from network.reading.parts import whole
from network.reading.reader import Reader

TAUGHT_ROUNDS = 3
ASKED = "0123456789" * (TAUGHT_ROUNDS + 1)  # the last round is the test, and is never taught


class Exercise(QDialog):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Teach it my handwriting")
        self._handwriting, self._answering = state.handwriting, state.answering
        state.answering.switch_off(())
        self._before = state.answering.settled
        self._reader = Reader(self._before)
        self._written: list[Sample] = []
        self._document, self.canvas = Document(self), Canvas("exercise canvas")
        draw_on(self.canvas, self._document)
        self._document.changed.connect(self._show_page)
        self.prompt, self.report = label(role="title", name="prompt"), label(role="muted", wrap=True)
        self.progress = named(QProgressBar(maximum=len(ASKED), textVisible=False), "Digits written")
        self.next = button("Next", self._take, "primary", "Enter")
        self.next.setDefault(True)
        self.back = button("Back", self._go_back, hint="Write the last digit again.")
        self._clear, self._close = button("Clear", self._document.clear), button("Close", self.reject)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._document.undo)
        QShortcut(QKeySequence("Backspace"), self, self._document.clear)
        buttons = row(self.back, self._clear, None, self._close, self.next)
        parts = self.prompt, self.report, self.canvas, self.progress, buttons
        self.setLayout(column(*parts, stretch=(0, 0, 1), margin=PADDING))
        Notice(self)
        self.resize(units(60), units(62))
        self._ask()

    def _mark_drawn(self) -> Sample | None:
        """All of the ink but stray dots, as one digit, since that is what was asked for."""
        reading = self._reader.read(self._document.page.ink)
        strokes = tuple(stroke for stroke in self._document.strokes if whole(stroke) not in reading.left_out)
        return Sample(mark_of_strokes(strokes), ASKED[len(self._written)]) if strokes else None

    def _show_page(self) -> None:
        self.next.setEnabled(len(self._written) < len(ASKED) and self._mark_drawn() is not None)

    def _ask(self) -> None:
        count = len(self._written)
        self.prompt.setText(f"Write {ASKED[count]}")
        self.canvas.invite(f"Write {ASKED[count]} here", "in your usual way, then press Enter")
        self.report.setText(
            f"Round {count // 10 + 1} of {TAUGHT_ROUNDS + 1}. What you have written is kept if you stop early."
            if count < 10 * TAUGHT_ROUNDS
            else "Last round: a test. These are neither taught nor kept."
        )
        self.progress.setValue(count)
        self.back.setEnabled(count > 0)
        self._show_page()

    def _go_back(self) -> None:
        digits = self._handwriting.digits
        digits.change(lambda: delete(digits.store.path_of(self._written.pop())))
        self._document.start_over()
        self._ask()

    def _take(self) -> None:
        if (sample := self._mark_drawn()) is None:
            return
        self._written.append(sample)
        self._document.start_over()
        if len(self._written) <= 10 * TAUGHT_ROUNDS:
            self._handwriting.keep(sample)
        if len(self._written) < len(ASKED):
            self._ask()
            return
        for part in (self.canvas, self.back, self._clear, self.next, self.progress):
            part.hide()
        self._close.setDefault(True)
        self._answering.changed.connect(self._show_result)
        self._show_result()
        self.adjustSize()

    def _score(self, model: Model) -> tuple[int, float]:
        """How many of the test digits it reads, and its mean output for the right answer."""
        tests = Dataset.of(self._written[10 * TAUGHT_ROUNDS :]).for_labels(model.labels)
        wanted = model.outputs_for(tests)[np.arange(len(tests)), tests.classes]
        return int(model.is_right_on(tests).sum()), float(wanted.mean())

    def _show_result(self) -> None:
        after = self._answering.personal
        if self._answering.is_learning or after is None:
            self.prompt.setText("Learning…" if self._answering.is_learning else "It could not be taught")
            return
        (right_before, sure_before), (right_after, sure_after) = self._score(self._before), self._score(after)
        self.prompt.setText(f"{right_before} of 10 before, {right_after} of 10 now")
        self.report.setText(
            "That is on the last ten digits, which it was not taught. "
            f"Its bar for the right answer averaged {sure_before:.2f} before, and {sure_after:.2f} now."
        )
