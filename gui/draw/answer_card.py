"""The answer, and what to make of it."""

from PySide6.QtGui import QAction

from gui.parts.outcomes import lines_of
from gui.parts.words import verdict
from gui.state.state import State
from gui.widgets.answer_label import AnswerLabel
from gui.widgets.builders import column, row, styled, text_block, tool
from gui.widgets.cards import Card


class AnswerCard(Card):
    def __init__(self, state: State, copy: QAction, copy_latex: QAction) -> None:
        answer, copier = AnswerLabel(), tool(copy)
        self._latex = tool(copy_latex)
        words, hint = text_block(2, role="muted", name="verdict"), text_block(1, role="small")
        super().__init__(
            row(answer, column(row(self._latex, copier, gap=0), None, margin=0.75), stretch=(1, 0), gap=0),
            words,
            hint,
            gap=0.5,
        )
        self._state, self.answer, self._copier, self._verdict, self._hint = state, answer, copier, words, hint
        answer.setObjectName("answer")
        self._announced = ""

    def hasHeightForWidth(self) -> bool:
        """Qt never shrinks a widget that has one, so many lines would squash the card below."""
        return False

    def refresh(self) -> None:
        live, document = self._state.live, self._state.document
        lines = lines_of(live.reading, live.found if live.is_chosen else None)
        is_writing = document.is_in_a_gesture
        self.answer.show_lines(live.reading.text, lines)
        if live.found:
            words, is_a_doubt = verdict(live.reading)
        else:
            waiting = "Reading…" if live.is_busy else "No writing found."
            words, is_a_doubt = "The answer appears here as you write." if document.page.is_own else waiting, False
        is_a_doubt &= not is_writing
        styled(self._verdict, "doubt" if is_a_doubt else "muted").setText("●  " * is_a_doubt + words)
        has_a_cross = any(each.check is False for each in live.reading.sums)
        hint = (
            "Click a crossed line for its right value."
            if has_a_cross
            else "Click a mark to see how it was read, or to fix it."
        )
        self._hint.setText(hint if live.found else "")
        self._copier.setVisible(bool(lines))
        self._latex.setVisible(any(not isinstance(item, str) for line in lines for item in line.written))
        spoken = ". ".join([*(line.in_words for line in lines), words]) * bool(lines)
        if not is_writing and not self._state.training.shown and spoken not in (self._announced, ""):
            self.answer.announce(spoken)
        self._announced = self._announced if is_writing else spoken
