"""The canvas, with its answer beside it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication

from gui.draw.answer_card import AnswerCard, lines_of
from gui.draw.bars_card import BarsCard
from gui.draw.mark_menu import MarkMenu
from gui.draw.page_bar import PageBar
from gui.draw.tools import Tools
from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.state.state import State
from gui.widgets.builders import action, beside, column, holding, row
from gui.widgets.canvas import Canvas
from gui.widgets.cards import show_only
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.focus import put_in_tab_order
from gui.widgets.theme import PADDING, WIDE
from network.files import write_csv
from network.reading.cells import as_cell

if TYPE_CHECKING:
    from gui.draw.table_card import TableCard

Key = QKeySequence.StandardKey


class DrawScreen(Screen):
    shows_the_page = True
    tools: Tools

    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._state, self._canvas = state, Canvas("canvas")
        canvas = self._canvas
        page.serve(canvas)
        self.copy = action(self, "copy", "Copy the answer", self._copy, Key.Copy, "copy", muted=True)
        self.save = action(self, "save", "Save…", self._save, Key.Save, "download", muted=True)
        self.addActions([self.copy, self.save])
        self.tools, self._page_bar = Tools(state.document, canvas, page), PageBar(state, canvas)
        self._menu = MarkMenu(state, canvas, page.delete)
        self._table: TableCard | None = None
        self._answer, self._bars = AnswerCard(state, self.copy), BarsCard(state)
        self._side = beside(holding(column(self._answer, self._bars, stretch=(0, 1), gap=PADDING)), WIDE)
        drawing = column(canvas, self._page_bar, stretch=(1,))
        self._columns = row(drawing, self._side, stretch=(3, 1), gap=PADDING)
        self.setLayout(self._columns)
        self.main = canvas
        self._is_writing = False
        self._connect()
        self._refresh()

    def _connect(self) -> None:
        state, canvas, bars = self._state, self._canvas, self._bars.bars
        canvas.mark_picked.connect(state.live.choose)
        canvas.mark_stepped.connect(state.live.step)
        canvas.part_picked.connect(state.document.pick_part)
        self._bars.taught.connect(canvas.setFocus)
        there = action(self, "teach", "Teach it", lambda: bars.setFocus(Qt.FocusReason.ShortcutFocusReason), ["W"])
        back = self._back = action(self, "back to the canvas", "Back to the canvas", canvas.setFocus, ["Esc"])
        for owner, each in ((canvas, there), (bars, back)):
            each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            owner.addAction(each)
        state.live.changed.connect(lambda: self._refresh() if self.isVisible() else self._answer.refresh())

    def _add_table(self) -> None:
        """Only once there is one, so that the window opens sooner."""
        from gui.draw.table_card import TableCard

        self._table = table = TableCard(self._state, self.copy, self.save)
        table.hide()
        self._columns.addWidget(table, 3)
        self._canvas.spot_picked.connect(table.choose_at)
        table.cell_chosen.connect(self._canvas.show_cell)
        table.grid.addAction(self._back)
        put_in_tab_order(self.window())

    def _show_table(self) -> None:
        is_wanted = bool(self._state.live.reading.cells)
        if is_wanted and self._table is None:
            self._add_table()
        if self._table:
            was_shown = self._table.isVisible()
            show_only(self._table if is_wanted else self._side, self._side, self._table)
            self._table.refresh()
            if was_shown != is_wanted and self.isVisible():
                (self._table.grid if is_wanted else self._canvas).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        live = self._state.live
        self._canvas.show_reading(live.reading, live.selected, live.is_chosen)
        was_writing, self._is_writing = self._is_writing, self._state.document.is_in_a_gesture
        if was_writing and self._is_writing:  # nothing else changes between two moves of the pen
            self._answer.refresh()
            self._bars.refresh()
            return
        self._show_table()
        for part in (self.tools, self._page_bar, self._menu, self._answer, self._bars):
            part.refresh()
        if live.model.is_of_symbols:
            self._canvas.invite("Draw one of its symbols", ", ".join(live.model.labels))
        else:
            self._canvas.invite("Write a digit, a number or a sum", "or drop a photo here")
        page = self._state.document.page
        self.copy.setEnabled(bool(live.reading.rows or live.reading.cells))
        self.save.setEnabled(bool(page.ink.strokes) or (page.ink.is_picture and self.copy.isEnabled()))
        self.save.setText("Save as a spreadsheet…" if page.ink.is_picture else "Save as a picture…")

    def _rows(self) -> list[list[str]]:
        if self._table and self._table.cells:
            self._table.grid.finish_typing()
            return [[as_cell(cell.text) for cell in cells] for cells in self._table.cells]
        return [[as_cell(each) for each in "".join(line).split("  ")] for line in lines_of(self._state.live.reading)]

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(map("\t".join, self._rows())))
        self._state.messages.mention("Copied.")

    def _save(self) -> None:
        if not self._state.document.page.ink.is_picture:
            if path := ask_where_to_save(self, "Save the drawing", "drawing.png", "PNG picture"):
                self._state.files.save(path)
        elif path := ask_where_to_save(self, "Save the numbers", "numbers.csv", "CSV table"):
            with self._state.messages.reporting():
                write_csv(self._rows(), path)
                self._state.messages.mention(f"Saved as {path.name}.")
