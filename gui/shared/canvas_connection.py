"""Connects a canvas to a document: the pen changes the document, and the document's ink is shown on the canvas."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from gui.state.document import Document
from gui.state.live_reading import LiveReading
from gui.widgets.builders import column, row, tool
from gui.widgets.canvas import Canvas


def connect_canvas(canvas: Canvas, document: Document, live: LiveReading | None = None) -> None:
    """Let a canvas draw on a document. With `live`, a picture is also turned the way up in which it was read."""
    canvas.drawn.connect(document.draw_to)
    canvas.erased.connect(document.erase)
    canvas.lifted.connect(document.lift_pen)
    canvas.picture_drawn_over.connect(document.draw_over_picture)
    _CanvasUpdater(canvas, document, live)


class _CanvasUpdater(QObject):
    """Shows each change of the document on a canvas. A hidden canvas catches up when it is shown."""

    def __init__(self, canvas: Canvas, document: Document, live: LiveReading | None) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._document = document
        self._live = live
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


def small_canvas(name: str, hint: str, *actions: QAction) -> Canvas:
    """Return a small canvas with a button in its corner for each action."""
    canvas = Canvas(name, is_small=True)
    canvas.invite(hint)
    canvas.setLayout(column(row(None, *map(tool, actions), gap=0), None, margin=0.5))
    return canvas
