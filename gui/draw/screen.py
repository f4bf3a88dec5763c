"""Lays out the Draw screen: the canvas, with its answer beside it and the network under it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from gui.draw.answer_panel import AnswerPanel
from gui.draw.mark_menu import MarkMenu
from gui.draw.network_strip import NetworkStrip
from gui.draw.page_bar import PageBar
from gui.draw.teaching_offer import TeachingOffer
from gui.draw.tools import Tools
from gui.shared.answer_lines import as_latex
from gui.shared.page_actions import PageActions
from gui.shared.screen import Screen
from gui.shared.spreadsheet_export import FILE_TYPES, clipboard_text, save_numbers
from gui.state.state import State
from gui.widgets.builders import action, button, column, row, side_column
from gui.widgets.canvas import Canvas
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.keyboard import put_in_tab_order
from gui.widgets.panels import show_only
from gui.widgets.theme import PADDING

if TYPE_CHECKING:
    from gui.draw.table_panel import TablePanel

ANSWER_WIDTH = 34


class DrawScreen(Screen):
    shows_the_page = True
    tools: Tools

    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._state = state
        self._canvas = canvas = Canvas("canvas")
        page.serve(canvas)
        self.copy = action(
            self, "copy", "Copy the answer", self._copy, QKeySequence.StandardKey.Copy, "copy", muted=True
        )
        self.copy_latex = action(
            self, "copy latex", "Copy as LaTeX", self._copy_latex, ["Ctrl+Shift+C"], "sigma", muted=True
        )
        self.save = action(self, "save", "Save…", self._save, QKeySequence.StandardKey.Save, "download", muted=True)
        self.addActions([self.copy, self.copy_latex, self.save])
        self.tools = Tools(state.document, canvas, page)
        self._page_bar = PageBar(state, canvas)
        self._menu = MarkMenu(state, canvas, page.delete)
        self._table: TablePanel | None = None
        self._teaching_offer = TeachingOffer(state, canvas)
        self._answer = side_column(AnswerPanel(state, canvas, self.copy, self.copy_latex, self.save), ANSWER_WIDTH)
        self._strip = NetworkStrip(state)
        self._unfold = button("Show the network at work", self._fold_or_unfold, "link")
        self._is_folded = {False: False, True: True}  # by whether the page is a picture, which needs the room
        drawing = column(canvas, self._page_bar, stretch=(1,))
        self._columns = row(drawing, self._answer, stretch=(3, 1), gap=PADDING)
        self.setLayout(column(self._columns, self._strip, self._unfold, stretch=(1,), gap=PADDING))
        self.main = canvas
        self._is_writing = False
        self._connect()
        self._refresh()

    def _connect(self) -> None:
        state = self._state
        canvas = self._canvas
        bars = self._strip.bars
        canvas.mark_picked.connect(state.live.choose)
        canvas.mark_stepped.connect(state.live.step)
        canvas.part_picked.connect(state.document.pick_part)
        self._menu.said.connect(self._teaching_offer.offer)
        self._strip.picked.connect(self.explanation_wanted)
        self._strip.folded.connect(self._fold_or_unfold)
        ask_why = action(self, "ask why", "Ask why", lambda: bars.setFocus(Qt.FocusReason.ShortcutFocusReason), ["W"])
        self._back = action(self, "back to the canvas", "Back to the canvas", canvas.setFocus, ["Esc"])
        for owner, each in ((canvas, ask_why), (bars, self._back)):
            each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            owner.addAction(each)
        state.live.changed.connect(self._follow_reading)

    def _follow_reading(self) -> None:
        if self.isVisible():
            self._refresh()
        else:  # the menu and a screen reader reach these from any screen
            self._enable_actions()
            self._answer.refresh()

    def _add_table(self) -> None:
        """Build the table's panel. That is put off until there is a table, so that the window opens sooner."""
        from gui.draw.table_panel import TablePanel

        self._table = table = TablePanel(self._state, self.copy, self.save)
        table.hide()
        self._columns.addWidget(table, 3)
        self._canvas.spot_picked.connect(table.choose_at)
        table.cell_chosen.connect(self._canvas.show_cell)
        table.editor.addAction(self._back)
        put_in_tab_order(self.window())

    def _show_table(self) -> None:
        """Show the table in place of the answer, if the page has one."""
        is_wanted = bool(self._state.live.reading.cells)
        if is_wanted and self._table is None:
            self._add_table()
        if self._table:
            was_shown = self._table.isVisible()
            show_only(self._table if is_wanted else self._answer, self._answer, self._table)
            self._table.refresh()
            if was_shown != is_wanted and self.isVisible():
                focus = self._table.editor if is_wanted else self._canvas
                focus.setFocus()

    def _fold_or_unfold(self) -> None:
        is_picture = self._state.document.page.ink.is_picture
        self._is_folded[is_picture] = not self._is_folded[is_picture]
        self._canvas.setFocus()
        self._refresh()

    def _show_strip(self) -> None:
        has_table = bool(self._state.live.reading.cells)
        is_folded = self._is_folded[self._state.document.page.ink.is_picture]
        self._strip.setVisible(not is_folded and not has_table)
        self._unfold.setVisible(is_folded and not has_table)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._strip.fit_into(self.size())

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """Show the latest reading in every part of the screen."""
        live = self._state.live
        is_new = live.reading is not self._canvas.marks.reading
        was_writing = self._is_writing
        self._is_writing = self._state.document.is_in_a_gesture
        if was_writing and self._is_writing:  # nothing else changes between two moves of the pen
            if is_new:
                self._canvas.show_reading(live.reading, live.selected, live.is_chosen)
                self._answer.refresh()
            self._strip.refresh()
            return
        self._canvas.show_reading(live.reading, live.selected, live.is_chosen)
        self._show_table()
        self._show_strip()
        for part in (self.tools, self._page_bar, self._menu, self._teaching_offer, self._answer, self._strip):
            part.refresh()
        if live.model.is_of_symbols:
            self._canvas.invite("Draw one of its symbols", ", ".join(live.model.labels))
        else:
            self._canvas.invite("Draw a digit here", "or write a number or a sum, or drop a photo")
        self._enable_actions()

    def _enable_actions(self) -> None:
        live = self._state.live
        page = self._state.document.page
        self.copy.setEnabled(bool(live.reading.rows or live.reading.cells))
        self.copy_latex.setEnabled(bool(live.reading.rows) and not live.reading.cells and not live.model.is_of_symbols)
        self.save.setEnabled(bool(page.ink.strokes) or (page.ink.is_picture and self.copy.isEnabled()))
        self.save.setText("Save as a spreadsheet…" if page.ink.is_picture else "Save as a picture…")

    def _finished_table(self) -> int:
        """Take in what is still being typed into a cell, and return the number of the table that is shown."""
        return self._table.finish() if self._table else 0

    def _copy(self) -> None:
        self._state.live.catch_up()
        table = self._finished_table()
        QApplication.clipboard().setText(clipboard_text(self._state.live.reading, table))
        self._state.messages.mention("Copied.")

    def _copy_latex(self) -> None:
        self._state.live.catch_up()
        QApplication.clipboard().setText(as_latex(self._state.live.reading))
        self._state.messages.mention("Copied as LaTeX.")

    def _save(self) -> None:
        if not self._state.document.page.ink.is_picture:
            if path := ask_where_to_save(self, "Save the drawing", "drawing.png", "PNG picture"):
                self._state.files.save(path)
        elif path := ask_where_to_save(self, "Save the numbers", "numbers.xlsx", *FILE_TYPES):
            save_numbers(self._state, path, self._finished_table())
