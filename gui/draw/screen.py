"""The canvas, with its answer beside or under it."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from gui.draw.answer_panel import AnswerPanel
from gui.draw.page_bar import PageBar
from gui.draw.teach_bar import TeachBar
from gui.state.state import State
from gui.widgets.builders import column, row
from gui.widgets.canvas import Canvas
from gui.widgets.notice import Notice


class DrawScreen(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.canvas, self.panel, self.teach_bar, self._page_bar = Canvas(), AnswerPanel(), TeachBar(state), PageBar()
        drawing = column(self.canvas, self._page_bar, Notice(), self.teach_bar, stretch=(1,))
        self._layout = row(drawing, self.panel, stretch=(1, 0))
        self._layout.setSpacing(12)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._layout)
        self.canvas.drawn.connect(state.document.draw_to)
        self.canvas.erased.connect(state.document.erase)
        self.canvas.lifted.connect(state.document.lift_pen)
        self.canvas.mark_picked.connect(state.live.select)
        self.canvas.part_picked.connect(state.document.pick_part)
        self._page_bar.row_picked.connect(state.document.go_to_row)
        self.teach_bar.done.connect(self.canvas.setFocus)
        state.document.changed.connect(self._show_page)
        state.live.changed.connect(self._show_reading)
        self._show_reading()

    def set_narrow(self, narrow: bool) -> None:
        self.panel.set_wide(narrow)
        self._layout.setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)

    def _show_page(self) -> None:
        page = self._state.document.page
        self.canvas.show_ink(page.ink, page.is_own)
        self._page_bar.show_page(page)

    def _show_reading(self) -> None:
        live = self._state.live
        self.canvas.show_reading(live.reading, live.selected)
        self.panel.show_reading(live.reading, live.found, live.model, self._state.answering.name)
        if not live.found and not self._state.document.page.is_own:
            self.panel.verdict.setText("Reading…" if live.is_busy else "No writing found")
