"""Shows the answer and how sure it is. While the page is blank, it suggests things to try."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from gui.draw.suggestions import EXPERIMENTS, Suggestions
from gui.shared.answer_lines import lines_of
from gui.state.state import State
from gui.widgets.answer_label import AnswerLabel
from gui.widgets.builders import announce, button, column, container, row, sized, styled, text_block, tool
from gui.widgets.canvas import Canvas
from gui.widgets.panels import Panel, show_only
from network.models.library import SHIPPED_PATH
from network.reading.found import Guess, symbol
from network.reading.wording import Remark, called, remark_on


class AnswerPanel(Panel):
    def __init__(self, state: State, canvas: Canvas, copy: QAction, copy_latex: QAction, save: QAction) -> None:
        super().__init__()
        self._state = state
        self.answer = AnswerLabel()
        self.answer.setObjectName("answer")
        self._copier = tool(copy, "tiny")
        self._latex = tool(copy_latex, "tiny")
        self._saver = tool(save, "tiny")
        self._remark = text_block(3, role="muted", name="verdict")
        self._remark.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self._hint = text_block(2, role="small", name="hint")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        self._digit_reader = button("Use the digit reader", lambda: state.answering.choose(SHIPPED_PATH))
        head = sized(container(row(None, self._latex, self._copier, self._saver)), height=2.75)
        parts = head, None, self.answer, self._remark, self._digit_reader, None, self._hint
        self._full = container(column(*parts, gap=0))
        self._empty = Suggestions(state, canvas)
        self.set_parts(self._full, self._empty, gap=0)
        self._announced = ""
        self._advised_on = ""

    def hasHeightForWidth(self) -> bool:
        """Say no, because Qt never shrinks a widget that says yes, and this one would squash the network below."""
        return False

    def refresh(self) -> None:
        live = self._state.live
        document = self._state.document
        is_writing = document.is_in_a_gesture
        lines = lines_of(live.reading, live.found if live.is_chosen else None)
        self.answer.show_lines(live.reading.text, lines)
        show_only(self._empty if document.page.is_blank else self._full, self._empty, self._full)
        if document.page.is_blank:
            self._empty.refresh()
        words, is_doubt = self._remark_now()
        if is_doubt and not is_writing:
            styled(self._remark, "doubt").setText(f"●  {words}")
        else:
            styled(self._remark, "muted").setText(words)
        self._digit_reader.setVisible(live.model.is_of_symbols and document.page.ink.is_picture)
        self._copier.setVisible(bool(lines))
        self._saver.setVisible(bool(lines) and document.page.ink.is_picture)
        self._latex.setVisible(any(not isinstance(item, str) for line in lines for item in line.with_its_result()))
        if is_writing:
            if live.reading.text not in self._advised_on + self._hint.text():  # it has become something else
                self._hint.clear()
            return
        self._advised_on = live.reading.text
        self._hint.setText(self._advice())
        spoken = ". ".join([*(line.in_words for line in lines), words]) if lines else ""
        if not self._state.training.shown and spoken not in (self._announced, ""):
            announce(self.answer, spoken)
        self._announced = spoken

    def _remark_now(self) -> Remark:
        """Return the words under the answer. The network takes no credit for an answer that the user has given."""
        reading = self._state.live.reading
        if not reading.found:
            return Remark(self._why_no_answer())
        if self._state.document.page.corrections.marks and [each.confidence for each in reading.found] == [1]:
            return Remark("as you said")
        return remark_on(reading)

    def _why_no_answer(self) -> str:
        live = self._state.live
        if live.is_busy:
            return "Reading…"
        if self._state.document.page.is_own:
            return "The answer appears here as you write."
        if live.model.is_of_symbols:
            return "This model reads only its own symbols, and finds none here."
        return "No writing found."

    def _advice(self) -> str:
        """Return a hint about what the user could do next."""
        live = self._state.live
        found = live.found
        if found is None:
            return ""
        if isinstance(found, Guess) and (live.is_chosen or len(live.reading.found) == 1):
            seen = found.model.labels[found.winner]
            if found.text != symbol(seen):
                return f"The network alone says that this is {called(seen)}."
        if any(each.check is False for each in live.reading.sums):
            return "Click a sum with a cross to see its right result."
        if len(live.reading.found) > 1:
            return "Click a mark to fix it."
        is_a_drawn_digit = not self._state.document.page.ink.is_picture and not live.model.is_of_symbols
        if is_a_drawn_digit and not found.is_doubtful and found.text in EXPERIMENTS:
            return EXPERIMENTS[found.text]
        return "Click the mark to fix it."
