"""A small canvas, with a button that clears it."""

from PySide6.QtGui import QAction

from gui.widgets.builders import column, row, tool
from gui.widgets.canvas import Canvas


def pad(name: str, hint: str, *actions: QAction) -> Canvas:
    canvas = Canvas(name, is_small=True)
    canvas.invite(hint)
    canvas.setLayout(column(row(None, *map(tool, actions), gap=0), None, margin=0.5))
    return canvas
