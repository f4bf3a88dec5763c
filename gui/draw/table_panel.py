"""Shows a photographed table as cells that the user can check, correct, copy and save."""

import csv
import io

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRectF, QSignalBlocker, QSizeF, Qt, Signal
from PySide6.QtGui import QAction, QBrush, QFont, QImage, QKeyEvent, QPainter, QTransform
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from gui.state.state import State
from gui.widgets.builders import button, column, counted, drop_down, named, row, sized, styled, text_block, tool
from gui.widgets.painted import CENTRED, ENTER, Painted, rect_around
from gui.widgets.panels import Panel
from gui.widgets.shading import paint_tile, rgb_image
from gui.widgets.theme import Font, follow_theme, font, theme, units
from gui.widgets.tile_list import Index
from network.ink.marks import Box
from network.reading.cells import cell_name
from network.reading.corrections import TypedCell
from network.reading.reading import CellReading
from network.reading.wording import as_sentence

TALLEST_ROW = 10
TALLEST_WORD = 3.5
NAME_WIDTH = 12
LONGEST_NUMBER = 12  # characters, that a column makes room for
PICTURE = Qt.ItemDataRole.UserRole
KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
MARGIN = 0.3  # round a word, of its height
LONGEST_PASTE = 100_000  # characters


class _CellDelegate(QStyledItemDelegate):
    """Paints a cell that has a picture, and hands on what is typed."""

    typed = Signal(int, int, str)  # also sent if the text is unchanged, which confirms it
    entered = Signal()

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.data(PICTURE) is not None:
            option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (image := index.data(PICTURE)) is not None:
            room = QRectF(option.rect).adjusted(3, 3, -3, -3)
            largest = QSizeF(room.width(), min(room.height(), units(TALLEST_WORD)))
            size = QSizeF(image.size()).scaled(largest, KEEP_SHAPE)
            pixels = (size * painter.device().devicePixelRatioF()).toSize()
            image = image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)  # a painter skips pixels
            painter.drawImage(rect_around(room.center().x(), room.center().y(), size.width(), size.height()), image)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        self.typed.emit(index.row(), index.column(), editor.property("text"))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Handle Enter at once. Qt would wait a moment, and a quick typist's next key would go into the same cell."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)
            self.entered.emit()
            return True
        return super().eventFilter(editor, event)


class TableEditor(QTableWidget):
    """Shows the cells, and emits what is typed into them."""

    typed = Signal(int, int, str)
    next_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        delegate = _CellDelegate(self)
        self.setItemDelegate(delegate)
        delegate.typed.connect(self.typed)
        delegate.entered.connect(self.next_wanted)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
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
    """Shows the part of the photo that the chosen cell was read from."""

    def __init__(self) -> None:
        super().__init__("The chosen cell's ink")
        self.image = QImage()

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        size = QSizeF(self.image.size()).scaled(QSizeF(self.size()), KEEP_SHAPE)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        paint_tile(painter, rect_around(size.width() / 2, self.height() / 2, size.width(), size.height()), self.image)


class TablePanel(Panel):
    """Shows one table, with a close-up of the chosen cell and buttons to check the doubtful ones."""

    cell_chosen = Signal(object)  # its Box

    def __init__(self, state: State, copy: QAction, save: QAction) -> None:
        super().__init__()
        self._state = state
        self.cells: list[list[CellReading]] = []
        self.editor = named(TableEditor(), "The table")
        self._title = text_block(1.25, role="title")
        self._advice = text_block(1, role="muted", name="table advice")
        self._which = drop_down("Which table")
        self._close_up = sized(CloseUp(), height=9)
        self._confirming = button(
            "It is right", self._confirm, hint="Keep this cell as it is. To correct it, just type."
        )
        self._next = button("Next to check", self._go_on, hint="Or press Enter in the table.")
        self._problem = text_block(1, role="doubt", name="cell problem")
        titles = column(self._title, self._advice, gap=0.25)
        head = row(titles, self._which, tool(copy), tool(save), stretch=(1,), gap=0.5)
        foot = row(self._close_up, self._confirming, self._next, stretch=(1,))
        self.set_parts(head, self.editor, foot, self._problem, None, stretch=(0, 100))
        self.editor.next_wanted.connect(self._go_on)
        self.editor.currentCellChanged.connect(self._show_cell)
        self.editor.typed.connect(self._type)
        self._which.activated.connect(self.refresh)
        state.files.fill_cells = self._paste
        follow_theme(self, self._fill)

    def refresh(self) -> None:
        tables = self._state.live.reading.cells
        if self._which.count() != len(tables):
            self._which.clear()
            self._which.addItems([f"Table {number + 1}" for number in range(len(tables))])
        self._which.setVisible(len(tables) > 1)
        earlier = self.cells
        self.cells = tables[self._which.currentIndex()] if tables else []
        if self.cells is not earlier and (self.cells or earlier):
            self._fill()
            if self.cells and (not earlier or earlier[0][0].box != self.cells[0][0].box):
                self.editor.setCurrentCell(*(self._doubtful() or [(0, 0)])[0])
            self._show_cell()

    def finish(self) -> int:
        """Take in what is still being typed, and return the number of the table that is shown."""
        if self.cells:
            self.editor.finish_typing()
        return max(0, self._which.currentIndex())

    def choose_at(self, point: tuple[float, float]) -> None:
        """Choose the cell that lies at a point of the photo."""
        for number, table in enumerate(self._state.live.reading.cells):
            for line, cells in enumerate(table):
                for place, cell in enumerate(cells):
                    if cell.box.left <= point[0] <= cell.box.right and cell.box.top <= point[1] <= cell.box.bottom:
                        self._which.setCurrentIndex(number)
                        self.refresh()
                        self.editor.setCurrentCell(line, place)
                        self.editor.setFocus()
                        return

    def _doubtful(self) -> list[tuple[int, int]]:
        """Return the row and column of each doubtful cell."""
        return [
            (line, place)
            for line, cells in enumerate(self.cells)
            for place, cell in enumerate(cells)
            if cell.is_doubtful
        ]

    def _summary(self, doubts: int) -> str:
        numbers = [cell for cells in self.cells for cell in cells if cell.has_digits]
        sure = f"{sum(not cell.is_doubtful for cell in numbers)} of {counted(len(numbers), 'number')} sure"
        return f"●  {sure}; {counted(doubts, 'cell')} to check" if doubts else f"{sure}, but look them over"

    def _picture_of(self, box: Box) -> QImage:
        ink = self._state.document.page.ink
        assert ink.rgb is not None
        left, top, right, bottom = (max(0, round(edge * ink.rgb.shape[1] / ink.box.width)) for edge in box)
        turn = QTransform().rotate(90 * self._state.live.reading.turns)
        return rgb_image(ink.rgb[top : bottom + 1, left : right + 1]).transformed(turn)

    def _fill(self) -> None:
        editor = self.editor
        columns = len(self.cells[0]) if self.cells else 0
        doubts = len(self._doubtful())
        self._title.setText(f"{counted(len(self.cells), 'row')}, {counted(columns, 'column')}")
        styled(self._advice, "doubt" if doubts else "muted").setText(self._summary(doubts))
        self._next.setVisible(bool(doubts))
        editor.verticalHeader().setMinimumSectionSize(units(3.5))
        editor.setMaximumHeight(units(TALLEST_ROW * len(self.cells) + 4))
        with QSignalBlocker(editor):
            editor.setRowCount(len(self.cells))
            editor.setColumnCount(columns)
            self._size_columns()
            editor.setHorizontalHeaderLabels([cell_name(0, place)[:-1] for place in range(columns)])
            for line, cells in enumerate(self.cells):
                for place, cell in enumerate(cells):
                    if (item := editor.item(line, place)) is None:
                        editor.setItem(line, place, item := QTableWidgetItem())
                    _style_item(item, cell)
                    item.setData(PICTURE, self._picture_of(_writing_in(cell)) if _is_shown_as_ink(cell) else None)

    def _size_columns(self) -> None:
        """Give each column of words room for a name, and let the others share the rest."""
        header = self.editor.horizontalHeader()
        numbers = [cell.text for cells in self.cells for cell in cells if cell.has_digits]
        longest = max(numbers, key=len, default="")[:LONGEST_NUMBER]
        header.setMinimumSectionSize(self.editor.fontMetrics().horizontalAdvance(longest) + units(2.5))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for place, cells in enumerate(zip(*self.cells, strict=True)):
            words = [cell for cell in cells if (cell.text or cell.is_doubtful) and not cell.has_digits]
            if len(words) > len(cells) / 2:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(place, units(NAME_WIDTH))

    def _show_cell(self) -> None:
        cell = self.cells[self.editor.currentRow()][self.editor.currentColumn()] if self.editor.currentItem() else None
        self._confirming.setVisible(cell is not None and cell.is_doubtful)
        if cell:
            self._close_up.show_image(self._picture_of(Box.around([cell.box, _writing_in(cell)])))
        self._problem.setText(_problem_of(cell) if cell and cell.is_doubtful else "")
        self.cell_chosen.emit(cell.box if cell else None)

    def _go_on(self) -> None:
        """Go to the next doubtful cell, or after the last one to the first."""
        self.editor.finish_typing()
        here = (self.editor.currentRow(), self.editor.currentColumn())
        places = self._doubtful()
        if places:
            self.editor.setCurrentCell(*next((each for each in places if each > here), places[0]))

    def _confirm(self) -> None:
        self.editor.finish_typing()
        self._type(self.editor.currentRow(), self.editor.currentColumn(), self.editor.currentItem().text())
        self._go_on()

    def _type(self, line: int, place: int, text: str) -> None:
        cell = self.cells[line][place] if self.cells else None  # the page may have gone while it was typed
        if cell and (text != cell.text or cell.is_doubtful):
            self._state.document.type_into([TypedCell(cell.box, text)])

    def _paste(self, text: str) -> bool:
        """Fill the cells from the chosen one on, in one step of Undo."""
        if not (self.isVisible() and self.cells):
            return False
        rows = [row or [""] for row in csv.reader(io.StringIO(text.rstrip("\r\n")[:LONGEST_PASTE], ""), "excel-tab")]
        top, left = self.editor.currentRow(), self.editor.currentColumn()
        room = [cells[left:] for cells in self.cells[top:]]
        width = max(map(len, rows))
        if len(rows) > len(room) or width > len(room[0]) or len(text) > LONGEST_PASTE:
            self._state.messages.tell(
                f"Nothing was pasted: that is {_shape(len(rows), width)}, "
                f"and from {cell_name(top, left)} on there is room for {_shape(len(room), len(room[0]))}."
            )
            return True
        self._state.document.type_into(
            TypedCell(cell.box, " ".join(own.split()))
            for cells, texts in zip(room, rows, strict=False)
            for cell, own in zip(cells, texts, strict=False)
        )
        return True


def _problem_of(cell: CellReading) -> str:
    if _is_shown_as_ink(cell):
        return f"This was not read. Type it, or it is saved as {cell.text or 'an empty cell'}"
    return as_sentence(cell.problem) if cell.problem else ""


def _is_shown_as_ink(cell: CellReading) -> bool:
    """Return whether a cell shows its picture: because it has words, or because it may not really be empty."""
    return set(cell.text) <= set("? ") and (bool(cell.text) or cell.is_doubtful)


def _writing_in(cell: CellReading) -> Box:
    """Return the box round a cell's writing, with a margin."""
    if cell.writing is None:
        return cell.box
    box = cell.writing
    margin = MARGIN * min(box.width, box.height)
    return Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)


def _shape(rows: int, columns: int) -> str:
    return f"{counted(rows, 'row')} by {counted(columns, 'column')}"


def _style_item(item: QTableWidgetItem, cell: CellReading) -> None:
    lettering = QFont(font(Font.STRONG if cell.is_doubtful else Font.BODY))
    lettering.setUnderline(cell.is_doubtful)
    item.setText(cell.text)
    item.setTextAlignment(CENTRED)
    item.setFont(lettering)
    item.setBackground(theme.colours.doubt_tint if cell.is_doubtful else QBrush())
    plain = theme.colours.positive if cell.is_typed else theme.colours.ink
    item.setForeground(theme.colours.doubt_text if cell.is_doubtful else plain)
    item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, "to check" if cell.is_doubtful else "")
