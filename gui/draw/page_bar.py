"""The strip under a page that came from elsewhere: its name, its rows, and a picture's view."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSpinBox, QWidget

from gui.state.state import State
from gui.widgets.builders import action, named, row, text_block, tool
from gui.widgets.canvas import ZOOM_STEP, Canvas
from network.reading.reading import spoken


class PageBar(QWidget):
    def __init__(self, state: State, canvas: Canvas) -> None:
        super().__init__()
        self._document = state.document
        self._caption = text_block(1, role="small", name="caption")
        self._rows = named(QSpinBox(minimum=1), "Row of the table")
        self._rows.setKeyboardTracking(False)
        self._rows.valueChanged.connect(lambda number: state.document.go_to_row(number - 1))
        self._views = [
            action(self, "zoom out", "Zoom out", lambda: canvas.zoom(1 / ZOOM_STEP), ["Shift+Z"], "zoom-out"),
            action(self, "zoom in", "Zoom in", lambda: canvas.zoom(ZOOM_STEP), ["Z"], "zoom-in"),
            action(self, "fit", "Show all of it", canvas.fit, ["F"], "scan"),
            action(
                self, "turn", "Turn it", lambda: state.document.turn(state.live.reading.turns + 1), ["R"], "rotate-cw"
            ),
        ]
        for each in self._views:
            each.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        canvas.addActions(self._views)
        self.setLayout(row(self._caption, self._rows, *map(tool, self._views), stretch=(1,), gap=0.5))

    def refresh(self) -> None:
        page = self._document.page
        self.setVisible(not page.is_own)
        for each in self._views:
            each.setVisible(page.ink.is_picture)
        if page.is_own:
            return
        truth = None if page.table is None else page.table[page.row].label
        labelled = f", labelled {spoken(truth)}" if truth else ""
        self._caption.setText(page.caption + labelled + ". Draw on it, or erase." * (not page.ink.is_picture))
        self._rows.setVisible(page.table is not None and len(page.table) > 1)
        if page.table is not None:
            with QSignalBlocker(self._rows):
                self._rows.setPrefix("Page " * page.ink.is_picture)
                self._rows.setMaximum(len(page.table))
                self._rows.setSuffix(f" of {len(page.table):,}")
                self._rows.setValue(page.row + 1)
