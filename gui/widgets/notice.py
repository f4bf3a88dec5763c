"""Shows a message in a small box that floats over a window."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QWidget,
)

from gui.widgets.builders import action, announce, label, row, styled, tool
from gui.widgets.painted import Painted
from gui.widgets.theme import GAP, PADDING, units

PASSING_MS = 3_000
MS_A_LETTER = 40  # a problem stays this much longer for each letter, so that it can be read
WIDEST = 56
CONTROL_COST = 1000  # how much worse it is to cover a control or a warning than other words or a picture
EDGE_COST = 0.3  # the cost of lying across the edge of a widget
_CONTROLS = (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)
_USER_INPUT = (QEvent.Type.MouseButtonRelease, QEvent.Type.KeyPress, QEvent.Type.TouchEnd, QEvent.Type.Drop)


class Notice(QFrame):
    """Floats where it hides least, so that nothing moves under the pen and no control is covered."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent
        self.message = label(name="message", wrap=True)
        self.message.setIndent(units(GAP))
        dismiss = tool(action(self, "dismiss", "Dismiss", self.hide, icon="x"))
        styled(self, "popover").setLayout(row(self.message, dismiss, stretch=(1, 0), margin=0.75))
        self._is_passing = False
        self._reading_time = QTimer(self, singleShot=True)
        self._reading_time.timeout.connect(self._go_if_done)
        self._settling = QTimer(self, singleShot=True, interval=100)
        self._settling.timeout.connect(self._place)
        parent.installEventFilter(self)
        self.hide()

    def tell(self, text: str, is_a_problem: bool = True) -> None:
        """Show a message for long enough to be read. A problem then stays until the user's next click or key."""
        styled(self.message, "doubt" if is_a_problem else "").setText(text)
        self._is_passing = not is_a_problem
        self._reading_time.start(PASSING_MS + (MS_A_LETTER * len(text) if is_a_problem else 0))
        self.setVisible(bool(text))
        if text:
            self._place()
            self._settling.start()
            if handle := self.window().windowHandle():  # all input comes through it
                handle.installEventFilter(self)
            announce(self, text)

    def _go_if_done(self) -> None:
        if self._is_passing and not self._reading_time.isActive():
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.isHidden():
            return False
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and not self._settling.isActive():
            self._settling.start()
        elif event.type() in _USER_INPUT:
            self._is_passing = True
            self._go_if_done()
        return False

    def _place(self) -> None:
        """Try many positions, and move to the one that covers least."""
        margin = units(PADDING + GAP)
        in_sight = self._parent.visibleRegion().boundingRect()
        room = (self._parent.rect() if in_sight.isEmpty() else in_sight).adjusted(margin, margin, -margin, -margin)
        wanted = self.message.fontMetrics().horizontalAdvance(self.message.text()) + units(9)
        width = min(wanted, units(WIDEST), room.width())
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        lefts = np.linspace(room.left(), room.right() - width, 41)
        tops = np.linspace(room.top(), max(room.bottom() - height, room.top()), 61)
        costs = np.zeros((len(tops), len(lefts)))
        for rect, cost in self._in_the_way():
            across = np.minimum(lefts + width, rect.right()) - np.maximum(lefts, rect.left())
            down = np.minimum(tops + height, rect.bottom()) - np.maximum(tops, rect.top())
            covered = np.outer(down.clip(0), across.clip(0))
            is_across_edge = (covered > 0) & (covered < width * height - 1)
            costs += cost * covered / (rect.width() * rect.height()) + EDGE_COST * is_across_edge
        line, place = np.unravel_index(costs.round(6).argmin(), costs.shape)
        self.setGeometry(round(lefts[place]), round(tops[line]), width, height)
        self.raise_()

    def _in_the_way(self) -> Iterator[tuple[QRect, float]]:
        """Yield the place of each part that can be seen, and the cost of covering all of it."""
        gap = units(GAP)
        for part in self._parent.findChildren(QWidget):
            if part.isVisible() and part.window() is self.window() and not self.isAncestorOf(part):
                rect = QRect(part.mapTo(self._parent, QPoint()), part.size())
                if isinstance(part, _CONTROLS) or part.property("role") == "doubt":
                    yield rect.adjusted(-gap, -gap, gap, gap), CONTROL_COST
                elif not rect.isEmpty() and (isinstance(part, Painted | QAbstractItemView) or part.property("text")):
                    yield rect, 1
