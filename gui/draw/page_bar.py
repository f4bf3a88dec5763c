"""The strip under the canvas."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QWidget

from gui.state.document import Page
from gui.widgets.builders import label, named, row


class PageBar(QWidget):
    """Names a page that came from elsewhere, and steps through the rows of a table."""

    row_picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.caption = label(name="caption")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.rows = named(QSpinBox(prefix="Row ", minimum=1), "Row of the table")
        self.rows.setKeyboardTracking(False)
        self.rows.valueChanged.connect(lambda number: self.row_picked.emit(number - 1))
        layout = row(self.caption, self.rows, stretch=(1, 0))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.hide()

    def show_page(self, page: Page) -> None:
        self.setVisible(not page.is_own)
        if page.is_own:
            return
        truth = None if page.table is None else page.table[page.row].label
        self.caption.setText(page.caption + (f" · labelled {truth}" if truth else ""))
        self.rows.setVisible(page.table is not None and len(page.table) > 1)
        if page.table is not None:
            with QSignalBlocker(self.rows):
                self.rows.setPrefix("Page " if page.ink.is_picture else "Row ")
                self.rows.setMaximum(len(page.table))
                self.rows.setSuffix(f" of {len(page.table):,}")
                self.rows.setValue(page.row + 1)
