"""The way that Tab takes."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QComboBox, QWidget


def put_in_tab_order(window: QWidget) -> None:
    """As the parts are laid out. Qt goes by when they were made."""
    for first, second in pairwise(_stops_in(window)):
        QWidget.setTabOrder(first, second)


def _stops_in(widget: QWidget) -> Iterator[QWidget]:
    """A layout adopts its widgets in their order. Its own items are unsafe to touch: PySide outlives them."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    if not isinstance(widget, QAbstractItemView | QAbstractSpinBox | QComboBox):
        for child in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            yield from () if child.isWindow() else _stops_in(child)
