"""The answer, and what to make of it."""

from PySide6.QtGui import QAction

from gui.parts.words import verdict
from gui.state.state import State
from gui.widgets.answer_label import AnswerLabel
from gui.widgets.builders import column, row, styled, text_block, tool
from gui.widgets.cards import Card
from network.reading.reading import Reading


def lines_of(reading: Reading) -> list[tuple[str, str]]:
    """Each with its result, or with ""."""
    results = {id(each.line): each.result for each in reading.sums}
    return [("  ".join(line.numbers), results.get(id(line)) or "") for line in reading.lines if any(line.numbers)]


class AnswerCard(Card):
    def __init__(self, state: State, copy: QAction) -> None:
        answer, copier = AnswerLabel(), tool(copy)
        words, hint = text_block(2, role="muted", name="verdict"), text_block(1, role="small")
        super().__init__(row(answer, column(copier, None, margin=0.75), stretch=(1, 0), gap=0), words, hint, gap=0.5)
        self._state, self.answer, self._copier, self._verdict, self._hint = state, answer, copier, words, hint
        answer.setObjectName("answer")
        self._announced = ""

    def refresh(self) -> None:
        live, document = self._state.live, self._state.document
        lines, is_writing, had = lines_of(live.reading), document.is_in_a_gesture, len(self.answer.lines)
        self.answer.show_lines(live.reading.text, lines)
        if len(lines) != had:
            self.answer.updateGeometry()
        if live.found:
            words, is_a_doubt = verdict(live.reading)
        else:
            waiting = "Reading…" if live.is_busy else "No writing found."
            words, is_a_doubt = "The answer appears here as you write." if document.page.is_own else waiting, False
        is_a_doubt &= not is_writing
        styled(self._verdict, "doubt" if is_a_doubt else "muted").setText("●  " * is_a_doubt + words)
        self._hint.setText("Click a mark to see how it was read, or to fix it." * bool(live.found))
        self._copier.setVisible(bool(lines))
        spoken = ". ".join([*(" ".join(line).strip() for line in lines), words]) * bool(lines)
        if not is_writing and not self._state.training.shown and spoken not in (self._announced, ""):
            self.answer.announce(spoken)
        self._announced = self._announced if is_writing else spoken
