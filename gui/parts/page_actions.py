"""What can be done to the shared page, on whichever canvas it is shown."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from gui.parts.recent_menu import RecentMenu
from gui.state.document import Document
from gui.state.live_reading import LiveReading
from gui.state.state import State
from gui.widgets.builders import action
from gui.widgets.canvas import Canvas
from gui.widgets.dialogs import ask_for_data, confirm

Key = QKeySequence.StandardKey


class PageActions(QObject):
    def __init__(self, state: State, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window, document, files = state, window, state.document, state.files
        self.undo = action(window, "undo", "Undo", self._undo, Key.Undo, "undo-2")
        self.redo = action(window, "redo", "Redo", document.redo, Key.Redo, "redo-2")
        self.clear = action(window, "clear", "Clear the page", document.clear, ["Del"], "trash")
        self.delete = action(window, "delete mark", "Delete the chosen or last mark", self._delete, ["Backspace"])
        self.open = action(window, "open", "Open a picture or a file…", self._open, Key.Open, "folder-open")
        self.example = action(window, "example", "Try an example", files.show_example, ["Ctrl+R"], "dices")
        self.paste = action(
            window, "paste", "Paste a picture", lambda: files.take(QApplication.clipboard().mimeData()), Key.Paste
        )
        self.discard = action(window, "discard corrections", "Discard this page's corrections", self._discard)
        self.forget = action(window, "forget pages", "Forget all pages and corrections…", self._forget)
        self.recent = RecentMenu(files, window)
        for each in (self.clear, self.delete):
            each.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._is_chosen = False
        self._taught_on: tuple[object, object] = None, None  # the last lesson, and the page as it was then
        state.handwriting.changed.connect(self._note_lesson)
        state.live.changed.connect(self._follow)
        state.keeper.restored.connect(self._follow)
        self._follow()

    def serve(self, canvas: Canvas) -> None:
        """Show the page on it, and let it change the page."""
        draw_on(canvas, self._state.document, self._state.live)
        canvas.addActions([self.undo, self.redo, self.clear, self.delete])

    def _note_lesson(self) -> None:
        if (lesson := self._state.handwriting.last_lesson) is not self._taught_on[0]:
            self._taught_on = lesson, self._state.document.page

    def _undo(self) -> None:
        """A lesson is the last step, until the page changes."""
        if self._state.handwriting.last_lesson and self._taught_on[1] is self._state.document.page:
            self._state.handwriting.undo()
            self._state.messages.mention("The lesson is taken back.")
        else:
            self._state.document.undo()

    def _follow(self) -> None:
        self.undo.setEnabled(self._state.document.can_undo)
        self.redo.setEnabled(self._state.document.can_redo)
        self.discard.setEnabled(bool(self._state.document.page.corrections))
        if self._is_chosen != self._state.live.is_chosen:  # with a mark chosen, Delete means that mark
            self._is_chosen = self._state.live.is_chosen
            self.clear.setShortcuts([QKeySequence("Del")] * (not self._is_chosen))
            self.delete.setShortcuts([QKeySequence("Backspace"), *[QKeySequence("Del")] * self._is_chosen])

    def _delete(self) -> None:
        live = self._state.live
        if live.found and not live.reading.cells:
            doomed = live.found if live.is_chosen else live.reading.found[-1]
            live.choose(None)
            self._state.document.delete(doomed, live.reading.found)

    def _discard(self) -> None:
        self._state.document.discard_corrections()
        self._state.messages.mention("It is read without your corrections. Undo brings them back.")

    def _forget(self) -> None:
        question = "Forget this page, your corrections to every file, and the recent files? The files themselves stay."
        if confirm(self._window, question, "Forget them"):
            self._state.keeper.forget_all()

    def _open(self) -> None:
        if path := ask_for_data(self._window, "Open"):
            self._state.files.open(path)


class _Link(QObject):
    """A canvas that cannot be seen catches up when it is shown."""

    def __init__(self, canvas: Canvas, document: Document, live: LiveReading | None) -> None:
        super().__init__(canvas)
        self._canvas, self._document, self._live = canvas, document, live
        document.changed.connect(self._show)
        canvas.appearing.connect(self._show)
        if live:
            live.changed.connect(self._turn)

    def _show(self) -> None:
        if self._canvas.isVisible():
            self._canvas.show_ink(self._document.page.ink, self._document.page.is_own)
            self._turn()

    def _turn(self) -> None:
        if self._live and self._canvas.isVisible():
            self._canvas.turn_as_read(self._live.reading)


def draw_on(canvas: Canvas, document: Document, live: LiveReading | None = None) -> None:
    _Link(canvas, document, live)
    canvas.drawn.connect(document.draw_to)
    canvas.erased.connect(document.erase)
    canvas.lifted.connect(document.lift_pen)
    canvas.picture_drawn_over.connect(document.draw_over_picture)
