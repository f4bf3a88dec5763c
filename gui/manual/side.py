"""A page that stays beside the screens while a lesson is followed."""

from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from gui.manual.page import Page
from gui.widgets.builders import action, at_least, column, holding, row, tool
from gui.widgets.theme import PADDING, SMALLEST, look, units

NARROWEST, USUAL = 30, 46


class Side(QDockWidget):
    """It shows what a student should see: a lesson without its answers."""

    def __init__(self, window: QMainWindow, path: Path, back: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.page = at_least(Page("The page beside the window", path, PADDING, has_answers=False), NARROWEST, 0)
        close = tool(action(self, "close page", "Close the page", self.hide, icon="x", muted=True))
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.setTitleBarWidget(QWidget())
        self.setWidget(holding(column(row(back, None, close, margin=0.5), self.page, gap=0), "panel"))
        self.hide()
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)

    @property
    def _spare_width(self) -> int:
        """What the display has besides the width that every screen needs."""
        return self.screen().availableSize().width() - round(SMALLEST.width() * look.zoom) - units(1)

    @property
    def has_room(self) -> bool:
        return self._spare_width >= units(NARROWEST)

    def open(self) -> None:
        """Widen the window for it, as far as the display allows."""
        if self.isVisible():
            return
        window, display = self._window, self.screen().availableGeometry()
        width = min(max(self._spare_width, units(NARROWEST)), units(USUAL))
        if window.windowState() == Qt.WindowState.WindowNoState:
            frame = window.frameGeometry().width() - window.width()
            window.resize(min(window.width() + width, display.width() - frame), window.height())
            window.move(min(window.x(), display.right() + 1 - window.width() - frame), window.y())
        self.show()
        window.resizeDocks([self], [width], Qt.Orientation.Horizontal)
        if layout := window.layout():
            layout.activate()  # so that the page is scrolled at its final width

    def keep_clear_of(self, dialog: QWidget) -> None:
        """Move a dialog that would cover the page over the screens instead."""
        screens = self._window.centralWidget()
        if screens and self.isVisible() and dialog.frameGeometry().intersects(_on_the_display(self)):
            dialog.setGeometry(_on_the_display(screens))


def _on_the_display(widget: QWidget) -> QRect:
    return QRect(widget.mapToGlobal(QPoint()), widget.size())
