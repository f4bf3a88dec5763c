"""Defines the commands that act on the shared page, such as Undo, Clear and Open, for every canvas that shows it."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from gui.shared.canvas_connection import connect_canvas
from gui.shared.recent_menu import RecentMenu
from gui.state.state import State
from gui.widgets.builders import action
from gui.widgets.canvas import Canvas
from gui.widgets.dialogs import ask_for_files, confirm
from gui.widgets.keyboard import add_shortcuts


class PageActions(QObject):
    def __init__(self, state: State, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._window = window
        document = state.document
        files = state.files
        self.undo = action(window, "undo", "Undo", self._undo, QKeySequence.StandardKey.Undo, "undo-2")
        self.redo = action(window, "redo", "Redo", document.redo, QKeySequence.StandardKey.Redo, "redo-2")
        self.clear = action(window, "clear", "Clear the page", document.clear, ["Del"], "trash")
        self.delete = action(window, "delete mark", "Delete the chosen or last mark", self._delete, ["Backspace"])
        self.open = action(
            window, "open", "Open a picture or a file…", self._open, QKeySequence.StandardKey.Open, "folder-open"
        )
        self.example = action(window, "example", "Try an example", files.show_example, ["Ctrl+R"], "dices")
        self.paste = action(window, "paste", "Paste", self._paste, QKeySequence.StandardKey.Paste)
        self.discard = action(window, "discard corrections", "Discard this page's corrections", self._discard)
        self.forget = action(window, "forget pages", "Forget all pages and corrections…", self._forget)
        self.recent = RecentMenu(files, window)
        self._is_chosen = False
        self._last_taught: object = None
        self._page_when_taught: object = None
        state.handwriting.changed.connect(self._note_teaching)
        state.live.changed.connect(self._follow)
        state.keeper.restored.connect(self._follow)
        self._follow()

    def serve(self, canvas: Canvas) -> None:
        """Show the page on a canvas, and let that canvas and its keys change the page."""
        connect_canvas(canvas, self._state.document, self._state.live)
        canvas.addActions([self.undo, self.redo])
        add_shortcuts(canvas, self.clear, self.delete)

    def _note_teaching(self) -> None:
        if self._state.handwriting.last_taught is not self._last_taught:
            self._last_taught = self._state.handwriting.last_taught
            self._page_when_taught = self._state.document.page

    def _undo(self) -> None:
        """Undo the last step. If the page has not changed since a sample was taught, that teaching is the last step."""
        if self._state.handwriting.last_taught and self._page_when_taught is self._state.document.page:
            self._state.handwriting.undo()
            self._state.messages.mention("The model has forgotten that sample.")
        else:
            self._state.document.undo()

    def _follow(self) -> None:
        self.undo.setEnabled(self._state.document.can_undo)
        self.redo.setEnabled(self._state.document.can_redo)
        self.discard.setEnabled(bool(self._state.document.page.corrections))
        if self._is_chosen != self._state.live.is_chosen:  # with a mark chosen, Delete means that mark
            self._is_chosen = self._state.live.is_chosen
            delete_key = QKeySequence("Del")
            backspace = QKeySequence("Backspace")
            self.clear.setShortcuts([] if self._is_chosen else [delete_key])
            self.delete.setShortcuts([backspace, delete_key] if self._is_chosen else [backspace])

    def _delete(self) -> None:
        live = self._state.live
        if not live.is_chosen:  # the last mark may have gone already
            live.catch_up()
        if live.found and not live.reading.cells:
            mark = live.found if live.is_chosen else live.reading.found[-1]
            live.choose(None)
            self._state.document.delete(mark, live.reading.found)

    def _discard(self) -> None:
        self._state.document.discard_corrections()
        self._state.messages.mention("This page is now read without your corrections. Undo brings them back.")

    def _forget(self) -> None:
        question = "Forget this page, your corrections to every file, and the recent files? The files themselves stay."
        if confirm(self._window, question, "Forget them"):
            self._state.keeper.forget_all()

    def _open(self) -> None:
        if paths := ask_for_files(self._window, "Open"):
            self._state.files.open(*paths)

    def _paste(self) -> None:
        self._state.files.paste(QApplication.clipboard().mimeData())
