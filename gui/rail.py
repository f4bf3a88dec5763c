"""The strip on the left that chooses a screen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFrame

from gui.widgets.builders import column, holding, row, tool


def rail(screens: Sequence[QAction], extras: Sequence[QAction]) -> QFrame:
    group, buttons = QActionGroup(screens[0]), [tool(each, "rail") for each in screens]
    for each, button in zip(screens, buttons, strict=True):
        group.addAction(each)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    foot = (row(None, tool(each), None, gap=0) for each in extras)
    return holding(column(column(*buttons, gap=0.75), None, *foot, gap=0.5, margin=0.75), "panel")
