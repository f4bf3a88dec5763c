"""A photographed table as a grid, to be checked, corrected and taken away."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRectF, QSignalBlocker, QSizeF, Qt, Signal
from PySide6.QtGui import QAction, QBrush, QFont, QImage, QKeyEvent, QPainter, QTransform
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from gui.state.state import State
from gui.widgets.builders import button, choice, column, counted, named, row, sized, styled, text_block, tool
from gui.widgets.cards import Card
from gui.widgets.painted import CENTRED, ENTER, Painted, around
from gui.widgets.shading import paint_tile, rgb_image
from gui.widgets.theme import Text, follow_look, font, look, units
from gui.widgets.tile_list import Index
from network.ink.marks import Box, Ink
from network.reading.cells import cell_name
from network.reading.reading import CellReading

TALLEST_ROW = 10


class _Typist(QStyledItemDelegate):
    typed = Signal(int, int, str)  # also for what was there already, which vouches for it
    entered = Signal()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        self.typed.emit(index.row(), index.column(), editor.property("text"))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Qt would deal with Enter a moment later, when a quick typist's next key has gone into the same cell."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)
            self.entered.emit()
            return True
        return super().eventFilter(editor, event)


class Grid(QTableWidget):
    typed = Signal(int, int, str)
    next_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(typist := _Typist(self))
        typist.typed.connect(self.typed)
        typist.entered.connect(self.next_wanted)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def finish_typing(self) -> None:
        self.setFocus()  # an editor hands in its text when it loses the focus

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.next_wanted.emit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.currentItem():
            self.typed.emit(self.currentRow(), self.currentColumn(), "")
        else:
            super().keyPressEvent(event)


class CloseUp(Painted):
    def __init__(self) -> None:
        super().__init__("The chosen cell's ink")
        self.image = QImage()

    def show_part(self, ink: Ink, box: Box, turns: int) -> None:
        assert ink.rgb is not None
        left, top, right, bottom = (max(0, round(edge * ink.rgb.shape[1] / ink.box.width)) for edge in box)
        self.image = rgb_image(ink.rgb[top : bottom + 1, left : right + 1]).transformed(QTransform().rotate(90 * turns))
        self.update()

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        size = QSizeF(self.image.size()).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        paint_tile(painter, around(size.width() / 2, self.height() / 2, size.width(), size.height()), self.image)


class TableCard(Card):
    cell_chosen = Signal(object)  # its Box

    def __init__(self, state: State, copy: QAction, save: QAction) -> None:
        title, advice = text_block(1.25, role="title"), text_block(1, role="muted", name="table advice")
        which, grid, close_up = choice("Which table"), named(Grid(), "The table"), sized(CloseUp(), height=9)
        vouch = button("It is right", self._vouch, hint="Take this cell as it stands. To correct it, just type.")
        onwards = button("Next to check", self._go_on, hint="Or press Enter in the table.")
        head = row(column(title, advice, gap=0.25), which, tool(copy), tool(save), stretch=(1,), gap=0.5)
        super().__init__(head, grid, row(close_up, vouch, onwards, stretch=(1,)), None, stretch=(0, 100))
        self._state, self.grid, self._which, self._close_up = state, grid, which, close_up
        self._title, self._advice, self._vouching, self._onwards = title, advice, vouch, onwards
        self.cells: list[list[CellReading]] = []
        grid.next_wanted.connect(self._go_on)
        grid.currentCellChanged.connect(self._show_cell)
        grid.typed.connect(self._type)
        which.activated.connect(self.refresh)
        follow_look(self, self._fill)

    def refresh(self) -> None:
        tables = self._state.live.reading.cells
        if self._which.count() != len(tables):
            self._which.clear()
            self._which.addItems([f"Table {number + 1}" for number in range(len(tables))])
        self._which.setVisible(len(tables) > 1)
        earlier, self.cells = self.cells, tables[self._which.currentIndex()] if tables else []
        if self.cells is not earlier and (self.cells or earlier):
            self._fill()
            if self.cells and (not earlier or earlier[0][0].box != self.cells[0][0].box):
                self.grid.setCurrentCell(*(self._doubtful() or [(0, 0)])[0])
            self._show_cell()

    def choose_at(self, point: tuple[float, float]) -> None:
        for number, table in enumerate(self._state.live.reading.cells):
            for line, cells in enumerate(table):
                for place, cell in enumerate(cells):
                    if cell.box.left <= point[0] <= cell.box.right and cell.box.top <= point[1] <= cell.box.bottom:
                        self._which.setCurrentIndex(number)
                        self.refresh()
                        self.grid.setCurrentCell(line, place)
                        self.grid.setFocus()
                        return

    def _doubtful(self) -> list[tuple[int, int]]:
        return [
            (line, place)
            for line, cells in enumerate(self.cells)
            for place, cell in enumerate(cells)
            if cell.is_doubtful
        ]

    def _fill(self) -> None:
        grid, columns, doubts = self.grid, len(self.cells[0]) if self.cells else 0, len(self._doubtful())
        self._title.setText(f"{counted(len(self.cells), 'row')}, {counted(columns, 'column')}")
        advice = f"●  {counted(doubts, 'cell')} to check" if doubts else "No doubts left, but skim it for slips."
        styled(self._advice, "doubt" if doubts else "muted").setText(advice)
        self._onwards.setVisible(bool(doubts))
        longest = max((cell.text for cells in self.cells for cell in cells), key=len, default="")[:12]
        grid.horizontalHeader().setMinimumSectionSize(grid.fontMetrics().horizontalAdvance(longest) + units(2.5))
        grid.verticalHeader().setMinimumSectionSize(units(3.5))
        grid.setMaximumHeight(units(TALLEST_ROW * len(self.cells) + 4))
        with QSignalBlocker(grid):
            grid.setRowCount(len(self.cells))
            grid.setColumnCount(columns)
            grid.setHorizontalHeaderLabels([cell_name(0, place)[:-1] for place in range(columns)])
            for line, cells in enumerate(self.cells):
                for place, cell in enumerate(cells):
                    if (item := grid.item(line, place)) is None:
                        grid.setItem(line, place, item := QTableWidgetItem())
                    _dress(item, cell)

    def _show_cell(self) -> None:
        cell = self.cells[self.grid.currentRow()][self.grid.currentColumn()] if self.grid.currentItem() else None
        self._vouching.setVisible(cell is not None and cell.is_doubtful)
        if cell:
            self._close_up.show_part(self._state.document.page.ink, cell.box, self._state.live.reading.turns)
        self.cell_chosen.emit(cell.box if cell else None)

    def _go_on(self) -> None:
        self.grid.finish_typing()
        here, places = (self.grid.currentRow(), self.grid.currentColumn()), self._doubtful()
        if places:
            self.grid.setCurrentCell(*next((each for each in places if each > here), places[0]))

    def _vouch(self) -> None:
        self.grid.finish_typing()
        self._type(self.grid.currentRow(), self.grid.currentColumn(), self.grid.currentItem().text())
        self._go_on()

    def _type(self, line: int, place: int, text: str) -> None:
        cell = self.cells[line][place] if self.cells else None  # the page may have gone while it was typed
        if cell and (text != cell.text or cell.is_doubtful):
            self._state.document.type_into(cell.box, text)


def _dress(item: QTableWidgetItem, cell: CellReading) -> None:
    lettering = QFont(font(Text.STRONG if cell.is_doubtful else Text.BODY))
    lettering.setUnderline(cell.is_doubtful)
    item.setText(cell.text)
    item.setTextAlignment(CENTRED)
    item.setFont(lettering)
    item.setBackground(look.colours.doubt_tint if cell.is_doubtful else QBrush())
    item.setForeground(
        look.colours.doubt_text if cell.is_doubtful else look.colours.positive if cell.is_typed else look.colours.ink
    )
    item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, "to check" * cell.is_doubtful)
