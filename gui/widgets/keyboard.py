"""Sets up the keyboard: the order of Tab, the shortcuts of a single widget, and the name of the Ctrl key."""

import sys
from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QComboBox, QWidget


def control_key() -> str:
    """Return the name of the key that Qt calls Ctrl. On macOS that is ⌘."""
    return "⌘" if sys.platform == "darwin" else "Ctrl"


def add_shortcuts(widget: QWidget, *actions: QAction) -> None:
    """Let the keys of some actions work only while the focus is on a widget, or on something inside it."""
    for each in actions:
        each.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        widget.addAction(each)


def put_in_tab_order(window: QWidget) -> None:
    """Make Tab follow the layout. By default, Qt follows the order in which the widgets were made."""
    for first, second in pairwise(_stops_in(window)):
        QWidget.setTabOrder(first, second)


def _stops_in(widget: QWidget) -> Iterator[QWidget]:
    """Yield the widgets at which Tab stops. This walks the children, since a layout's items can crash PySide."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    if not isinstance(widget, QAbstractItemView | QAbstractSpinBox | QComboBox):
        for child in widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if not child.isWindow():
                yield from _stops_in(child)
