"""Builds the rail, which is the column of buttons on the left that choose a screen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFrame

from gui.widgets.builders import column, container, row, tool


def rail(screens: Sequence[QAction], extras: Sequence[QAction]) -> QFrame:
    """Return a rail with a large button for each screen, and a small one for each extra at the bottom."""
    group = QActionGroup(screens[0])
    buttons = [tool(each, "rail") for each in screens]
    for each, button in zip(screens, buttons, strict=True):
        group.addAction(each)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    foot = (row(None, tool(each), None, gap=0) for each in extras)
    return container(column(column(*buttons, gap=0.75), None, *foot, gap=0.5, margin=0.75), "sidebar")
