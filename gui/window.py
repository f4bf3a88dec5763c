"""The main window. It lays the parts out and connects them; the parts own the state."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMessageBox, QScrollArea, QWidget

from gui.actions import ABOUT, add_actions
from gui.draw.screen import DrawScreen
from gui.samples.exercise import Exercise
from gui.samples.gallery import Gallery, forget
from gui.state.files import can_take
from gui.state.state import State
from gui.widgets.builders import row
from gui.widgets.dialogs import ask_for_data, ask_where_to_save
from gui.widgets.model_chooser import ModelChooser
from gui.widgets.notice import Notice
from network.home import home
from network.models import library

if TYPE_CHECKING:
    from gui.studio import Studio


class MainWindow(QMainWindow):
    """Look inside and the studio are imported when first asked for, so that the window opens sooner."""

    def __init__(self, model: Path | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Inkling")
        self.setAcceptDrops(True)
        self.state = State(self)
        self._draw, self._actions = DrawScreen(self.state), add_actions(self, self._chooser())
        self._studio: Studio | None = None
        self._inside = QScrollArea(widgetResizable=True)  # it scrolls only on a very low screen
        self._inside.setFrameShape(QScrollArea.Shape.NoFrame)
        self._inside.hide()
        self._whole = row(self._draw, self._inside, stretch=(4, 5))
        self.setCentralWidget(centre := QWidget())
        centre.setLayout(self._whole)
        self._connect()
        self._restore(model)
        self._draw.canvas.setFocus()

    def _chooser(self) -> ModelChooser:
        answering = self.state.answering
        chooser = ModelChooser(answering.choices)
        chooser.picked.connect(answering.choose)
        chooser.opening.connect(answering.notice_library)
        answering.library_changed.connect(chooser.fill)
        return chooser

    def _connect(self) -> None:
        state = self.state
        effects: dict[str, Callable[[], object]] = {
            "open": self._ask_and_open,
            "example": state.files.show_example,
            "save": self._save,
            "quit": lambda: self._may_quit() and self.close(),
            "undo": state.document.undo,
            "redo": state.document.redo,
            "copy": lambda: QApplication.clipboard().setText("\n".join(map("\t".join, state.live.reading.spreadsheet))),
            "paste": lambda: state.files.take(QApplication.clipboard().mimeData()),
            "clear": state.document.clear,
            **{page: partial(self._open_studio, page) for page in ("train", "models", "evaluate")},
            "shipped": lambda: state.answering.choose(library.SHIPPED_PATH),
            "wrong": self._draw.teach_bar.take_focus,
            "exercise": lambda: _open(Exercise(state, self)),
            "gallery": lambda: _open(Gallery(state, self)),
            "forget": lambda: forget(state, self),
            "about": lambda: QMessageBox.about(self, "About Inkling", ABOUT),
        }
        for name, effect in effects.items():
            self._actions[name].triggered.connect(lambda _=False, effect=effect: effect())
        self._actions["eraser"].toggled.connect(self._draw.canvas.set_erasing)
        self._actions["inside"].toggled.connect(self._show_inside)
        state.messages.told.connect(self._tell)
        for signal in (self._draw.canvas.lifted, state.live.changed):
            signal.connect(self._enable_actions)
        self._enable_actions()

    def _enable_actions(self) -> None:
        document, actions, has_answer = self.state.document, self._actions, self.state.live.found is not None
        actions["undo"].setEnabled(document.can_undo)
        actions["redo"].setEnabled(document.can_redo)
        actions["save"].setEnabled(has_answer and bool(document.strokes))
        actions["copy"].setEnabled(has_answer)
        actions["shipped"].setVisible(self.state.answering.path != library.SHIPPED_PATH)
        actions["eraser"].setEnabled(bool(document.strokes))
        if not document.strokes and not self._draw.canvas.is_pressed:  # nothing to erase, so back to the pen
            actions["eraser"].setChecked(False)

    def _tell(self, text: str) -> None:
        """In the dialog that the user is looking at, if there is one."""
        dialogs = [each for each in self.findChildren(QDialog) if each.isVisible() and each.isActiveWindow()]
        notices = [notice for each in (*dialogs, self._draw) for notice in each.findChildren(Notice)]
        notices[0].tell(text)

    def _ask_and_open(self) -> None:
        if path := ask_for_data(self, "Open"):
            self.state.files.open(path)

    def _save(self) -> None:
        if path := ask_where_to_save(self, "Save the drawing", "drawing.png", "PNG picture"):
            self.state.files.save(path)

    def _show_inside(self, shown: bool) -> None:
        if self._inside.widget() is None:
            from gui.inside.panel import InsidePanel
            from gui.playground.xor_view import XorView

            panel = InsidePanel(self.state)
            panel.addTab(XorView(), "XOR")
            self._draw.panel.bars.picked.connect(panel.compare_with)
            self._inside.setWidget(panel)
            self._inside.setMinimumWidth(panel.minimumSizeHint().width() + 20)
        # Half way through the change the parts need more room than at either end, and the window would grow.
        self._whole.setEnabled(False)
        self._draw.set_narrow(shown)
        self._inside.setVisible(shown)
        self._whole.setEnabled(True)
        self._whole.update()

    def _open_studio(self, page: str) -> None:
        from gui.studio import Studio

        self._studio = self._studio or Studio(self.state, self._chooser(), self)
        self._studio.open_at(page)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():  # perhaps after another window
            self.state.handwriting.notice_changes()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if can_take(event.mimeData()):
            _accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.state.files.take_dropped(event.mimeData())
        _accept_as_copy(event)

    def _restore(self, model: Path | None) -> None:
        self._settings = QSettings(str(home() / "window.ini"), QSettings.Format.IniFormat)
        geometry, last = self._settings.value("geometry"), self._settings.value("model")
        if not isinstance(geometry, QByteArray) or not self.restoreGeometry(geometry):
            self.resize((self.screen().availableSize() - QSize(4, 30)).boundedTo(QSize(1020, 610)))
        if model or (isinstance(last, str) and os.path.isfile(last)):
            self.state.answering.choose(model or Path(str(last)))
        if not model and self._settings.value("handwriting") == "yes":
            self.state.handwriting.use(True)

    def shut_down(self) -> None:
        for dialog in self.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        self.state.shut_down()
        is_shipped = self.state.answering.path == library.SHIPPED_PATH  # whose path changes with each installation
        self._settings.setValue("geometry", self.saveGeometry())
        self._settings.setValue("model", "" if is_shipped else str(self.state.answering.path))
        self._settings.setValue("handwriting", "yes" if self.state.handwriting.is_used else "no")
        self._settings.sync()

    def _may_quit(self) -> bool:
        return self._studio is None or self._studio.may_close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and not self._may_quit():
            event.ignore()
        else:
            self.shut_down()


def _open(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def _accept_as_copy(event: QDropEvent) -> None:
    """Shift proposes a move, after which the file's source would delete it."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
