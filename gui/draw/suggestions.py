"""Suggests things to try, for someone who has only just opened Inkling."""

import numpy as np
from PySide6.QtWidgets import QWidget

from gui.state.canvas_page import CanvasPage
from gui.state.state import State
from gui.widgets.builders import button, column, label
from gui.widgets.canvas import Canvas
from gui.widgets.painted import CENTRED
from network.ink.drawing import Drawing

_WIDTH, _HEIGHT = 520, 300  # of the page that these strokes are on
_OPEN_FOUR = [
    [(268, 54), (250, 58), (232, 76), (221, 104), (222, 130), (238, 144), (268, 146), (300, 140), (324, 132)],
    [(322, 56), (316, 100), (308, 150), (300, 200), (296, 236)],
]
A_SUM = [
    [(70, 112), (84, 96), (104, 94), (116, 108), (108, 132), (70, 180), (96, 179), (122, 178)],
    [(146, 140), (170, 139), (196, 138)],
    [(172, 114), (171, 140), (170, 166)],
    [(222, 98), (248, 97), (274, 95), (256, 136), (240, 182)],
    [(300, 126), (324, 125), (350, 125)],
    [(300, 152), (326, 152), (351, 151)],
]
EXPERIMENTS = {  # something to do to a lone digit
    "0": "Cross its middle, and watch the 8 grow.",
    "1": "Give it a roof, and watch the 7 grow.",
    "3": "Close its left side, and watch the 8 grow.",
    "4": "Close the top, and watch the 9 grow.",
    "5": "Close the loop, and watch the 6 grow.",
    "6": "Close the top, and watch the 8 grow.",
    "7": "Give it a foot, and watch the 2 grow.",
    "8": "Erase its left side, and watch the 3 grow.",
    "9": "Erase the top, and watch the 4 grow.",
}


class Suggestions(QWidget):
    def __init__(self, state: State, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._state = state
        self._for_digits = [
            button("Turn a 4 into a 9", lambda: self._put(_OPEN_FOUR)),
            button("Work out a sum", lambda: self._put(A_SUM)),
        ]
        self._example = button("", state.files.show_example)
        title = label("Something to try", "title")
        title.setAlignment(CENTRED)
        self.setLayout(column(None, title, *self._for_digits, self._example, None, gap=1.25, margin=1))

    def refresh(self) -> None:
        is_of_symbols = self._state.live.model.is_of_symbols
        for each in self._for_digits:
            each.setVisible(not is_of_symbols)
        self._example.setText("Read one of its samples" if is_of_symbols else "Read someone else's digit")

    def _put(self, strokes: list[list[tuple[int, int]]]) -> None:
        """Put strokes in the middle of the canvas, as if the user had drawn them."""
        scale = min(self._canvas.width() / _WIDTH, self._canvas.height() / _HEIGHT)
        middle = np.array(self._canvas.size().toTuple()) / 2
        placed = ((np.array(stroke) - (_WIDTH / 2, _HEIGHT / 2)) * scale + middle for stroke in strokes)
        self._state.document.show(CanvasPage(Drawing.of(placed)))
        self._canvas.setFocus()
