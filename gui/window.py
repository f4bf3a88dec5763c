"""The main window. It lays the parts out and connects them; the parts own the state."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QMainWindow, QScrollArea, QWidget

from gui.answer_panel import AnswerPanel
from gui.answerer import Answerer
from gui.background import Background
from gui.canvas import Canvas
from gui.commands import Commands
from gui.document import Document
from gui.files import Files, can_take
from gui.page_bar import Notice, PageBar
from gui.reader import Reader
from gui.teaching.controller import Teaching
from gui.widgets import column, row
from network import library

if TYPE_CHECKING:
    from gui.inside.panel import InsidePanel
    from gui.studio.dialog import Studio


class MainWindow(QMainWindow):
    def __init__(self, model: Path | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Inkling")
        self.setAcceptDrops(True)
        self.document, self.answerer = Document(self), Answerer(self)
        self.reader = Reader(self.document, self.answerer, self)
        self.files = Files(self.document, self)
        self.teaching = Teaching(self.answerer, self.reader, self)
        self.canvas, self.panel, self.page_bar, self.notice = Canvas(), AnswerPanel(), PageBar(), Notice()
        self.inside: InsidePanel | None = None  # these two are made when first asked for
        self.studio: Studio | None = None
        self.commands = Commands(self)

        drawing = column(self.canvas, self.page_bar, self.notice, self.teaching.bar, stretch=(1,))
        self._reading_side = row(drawing, self.panel, stretch=(1, 0))
        self._reading_side.setSpacing(12)
        self._inside_area = QScrollArea(widgetResizable=True)  # it scrolls only on a very low screen
        self._inside_area.setFrameShape(QScrollArea.Shape.NoFrame)
        self._inside_area.hide()
        self._whole = row(self._reading_side, self._inside_area, stretch=(4, 5))
        centre = QWidget()
        centre.setLayout(self._whole)
        self.setCentralWidget(centre)
        self.setTabOrder(self.canvas, self.page_bar.rows)
        self._connect()
        self._restore(model)
        self.canvas.setFocus()

    def _connect(self) -> None:
        self.canvas.drawn.connect(self.document.draw_to)
        self.canvas.erased.connect(self.document.erase)
        self.canvas.lifted.connect(self.document.end_gesture)
        self.canvas.digit_picked.connect(self.reader.select)
        self.canvas.part_picked.connect(self.files.pick_part)
        self.page_bar.row_picked.connect(self.document.go_to_row)
        self.teaching.bar.done.connect(self.canvas.setFocus)
        self.document.changed.connect(self._show_page)
        self.reader.changed.connect(self._show_reading)
        self.files.opened.connect(self.notice.hide)
        for part in (self.answerer, self.reader, self.files, self.teaching):
            part.failed.connect(self.notice.tell)

    def _show_page(self) -> None:
        self.canvas.show_page(self.document.page)
        self.page_bar.show_page(self.document.page)

    def _show_reading(self) -> None:
        reader = self.reader
        self.canvas.show_reading(reader.reading, reader.selected)
        self.panel.show_reading(reader.reading, reader.digit, reader.model, self.answerer.name)
        if not reader.digit and not self.document.page.is_own:
            self.panel.verdict.setText("Reading…" if reader.is_busy else "No writing found")

    def show_inside(self, shown: bool) -> None:
        if self.inside is None:
            from gui.inside.panel import InsidePanel

            self.inside = InsidePanel(self.reader)
            self.inside.failed.connect(self.notice.tell)
            self.panel.bars.picked.connect(self.inside.compare_with)
            self._inside_area.setWidget(self.inside)
            self._inside_area.setMinimumWidth(self.inside.minimumSizeHint().width() + 20)
        # Half way through the change the parts need more room than at either end, and the window would grow.
        self._whole.setEnabled(False)
        self.panel.set_wide(shown)
        self._reading_side.setDirection(QBoxLayout.Direction.TopToBottom if shown else QBoxLayout.Direction.LeftToRight)
        self._inside_area.setVisible(shown)
        self._whole.setEnabled(True)
        self._whole.update()

    def open_studio(self, page: str) -> None:
        if self.studio is None:
            from gui.studio.dialog import Studio

            self.studio = Studio(self.answerer, self.document, self.reader, self)
            self.studio.train.cut_short.connect(self.notice.tell)
        self.studio.open_at(page)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():  # perhaps after another window
            self.teaching.teacher.notice_changes()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if can_take(event.mimeData()):
            _accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take_dropped(event.mimeData())
        _accept_as_copy(event)

    def _restore(self, model: Path | None) -> None:
        self._settings = QSettings(str(library.home() / "window.ini"), QSettings.Format.IniFormat)
        geometry, last = self._settings.value("geometry"), self._settings.value("model")
        if not isinstance(geometry, QByteArray) or not self.restoreGeometry(geometry):
            self.resize((self.screen().availableSize() - QSize(4, 30)).boundedTo(QSize(1020, 610)))
        if model or (isinstance(last, str) and os.path.isfile(last)):
            self.answerer.choose(model or Path(str(last)))
        if not model and self._settings.value("handwriting") == "yes":
            self.teaching.teacher.set_enabled(True)
        self._show_reading()

    def shut_down(self) -> None:
        """Stop and await every thread. A run under way keeps its best epoch."""
        for dialog in self.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        for background in self.findChildren(Background):
            background.shut_down()
        is_shipped = self.answerer.path == library.SHIPPED_PATH  # whose path changes with each installation
        self._settings.setValue("geometry", self.saveGeometry())
        self._settings.setValue("model", "" if is_shipped else str(self.answerer.path))
        self._settings.setValue("handwriting", "yes" if self.teaching.teacher.is_enabled else "no")
        self._settings.sync()

    def quit(self) -> None:
        if self._may_quit():
            self.close()

    def _may_quit(self) -> bool:
        return self.studio is None or self.studio.may_close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and not self._may_quit():
            event.ignore()
        else:
            self.shut_down()


def _accept_as_copy(event: QDropEvent) -> None:
    """Shift proposes a move, after which the file's source would delete it."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
