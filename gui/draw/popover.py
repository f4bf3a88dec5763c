"""Provides a row of controls that floats on the canvas, beside the mark that it is about."""

from functools import reduce

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QFrame

from gui.widgets.builders import named, styled
from gui.widgets.canvas import Canvas
from gui.widgets.theme import GAP, units
from network.reading.found import Found


class Popover(QFrame):
    def __init__(self, canvas: Canvas, name: str) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        named(styled(self, "popover"), name)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        canvas.view_changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        raise NotImplementedError

    def put_away(self) -> None:
        if self.isVisible():
            self._canvas.setFocus()
        self.hide()

    def show_at(self, found: Found) -> None:
        """Go below, above or beside a mark or its line: where least of the mark, and then of the line, is covered."""
        self.show()
        self.adjustSize()
        gap = units(GAP)
        width, height = self.width(), self.height()
        room = QRectF(self._canvas.rect())
        mark = self._canvas.marks.box_of(found).united(self._canvas.marks.tag_of(found))
        parts = self._canvas.marks.places_in_line_of(found)
        line = reduce(QRectF.united, parts)
        centred = mark.center().x() - width / 2
        low = mark.bottom() - height
        corners = [
            (centred, mark.bottom() + gap),
            (centred, mark.top() - gap - height),
            (centred, line.bottom() + gap),
            (centred, line.top() - gap - height),
            (mark.right() + gap, low),
            (mark.left() - gap - width, low),
        ]
        rightmost = room.right() - gap - width
        lowest = room.bottom() - gap - height
        places = [QRectF(max(gap, min(x, rightmost)), max(gap, min(y, lowest)), width, height) for x, y in corners]
        best = min(places, key=lambda place: (_covered([mark], place), _covered(parts, place)))
        self.move(best.topLeft().toPoint())


def _covered(parts: list[QRectF], by: QRectF) -> float:
    """Return the area of some parts that lies under a rectangle."""
    return sum((part & by).width() * (part & by).height() for part in parts)
