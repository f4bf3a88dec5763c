"""The way that Tab takes."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMainWindow, QScrollArea, QWidget

from gui.widgets.painted import Painted


def put_in_tab_order(window: QWidget) -> None:
    """As the parts are laid out. Qt goes by when they were made."""
    for first, second in pairwise(_stops_in(window)):
        QWidget.setTabOrder(first, second)


def _stops_in(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    if isinstance(widget, QMainWindow | QScrollArea):
        inner = widget.centralWidget() if isinstance(widget, QMainWindow) else widget.widget()
        yield from _stops_in(inner) if inner else ()
    elif layout := widget.layout():
        yield from _stops_of(layout)
    elif isinstance(widget, Painted):  # what floats on it
        for child in widget.children():
            yield from _stops_in(child) if isinstance(child, QWidget) else ()


def _stops_of(layout: QLayout) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())):
        if item and (widget := item.widget()):
            yield from _stops_in(widget)
        elif item and (inner := item.layout()):
            yield from _stops_of(inner)
