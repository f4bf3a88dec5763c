"""Which part of the page a canvas shows, how large, and which way up."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from gui.widgets.ink_painting import rect_of
from network.ink.marks import Box, Ink

SHEET = QRectF(120, 60, 380, 380)  # the part of a blank page that a small canvas shows
MOST_MAGNIFIED = 16


class Viewport:
    def __init__(self, is_small: bool) -> None:
        self._is_small = is_small
        self._room = QRectF()
        self.view = self._whole = QTransform()  # from the page to the widget

    @property
    def scale(self) -> float:
        return math.sqrt(self.view.determinant())

    def on_page(self, position: QPointF) -> tuple[float, float]:
        point = self.view.inverted()[0].map(position)
        return point.x(), point.y()

    def on_screen(self, box: Box) -> QRectF:
        return self.view.mapRect(rect_of(box))

    def holds(self, box: Box) -> bool:
        return self._room.adjusted(-1, -1, 1, 1).contains(self.on_screen(box).adjusted(0, 0, 0.01, 0.01))

    def fit(self, ink: Ink, is_own: bool, size: QSizeF, turns: int = 0) -> None:
        """What was drawn on the large canvas stays where it was drawn, while there is room."""
        self._room = QRectF(QPointF(), size)
        self.view = self._centred(SHEET, 1) if self._is_small else QTransform()
        if not is_own:
            self.view = self._centred(rect_of(ink.box), 0.96 if ink.is_picture else 0.72, turns)
        elif ink.strokes and (self._is_small or not self.holds(ink.box)):
            self.view = self._centred(rect_of(ink.box), 0.62 if self._is_small else 0.85, largest=1)
        self._whole = QTransform(self.view)

    def _centred(self, rect: QRectF, share: float, turns: int = 0, largest: float = 1e9) -> QTransform:
        turned = QTransform().rotate(90 * turns)
        rect = turned.mapRect(rect)
        needed = max(rect.width() / max(self._room.width(), 1), rect.height() / max(self._room.height(), 1))
        scale = min(share / (needed or 1), largest)
        shift = self._room.center() - rect.center() * scale
        return turned * QTransform(scale, 0, 0, scale, shift.x(), shift.y())

    def zoom(self, factor: float, at: QPointF, page: Box) -> None:
        least = math.sqrt(self._whole.determinant()) / self.scale
        factor = min(max(factor, least), MOST_MAGNIFIED * least)
        self.view = self.view * QTransform(factor, 0, 0, factor, at.x() * (1 - factor), at.y() * (1 - factor))
        self.pan(QPointF(), page)

    def pan(self, by: QPointF, page: Box) -> None:
        """No further than keeps the canvas as well covered as it is by the whole page."""
        rect, whole = self.on_screen(page).translated(by), self._whole.mapRect(rect_of(page))
        across = min(whole.left() - rect.left(), 0) + max(whole.right() - rect.right(), 0)
        down = min(whole.top() - rect.top(), 0) + max(whole.bottom() - rect.bottom(), 0)
        self.view = self.view * QTransform.fromTranslate(by.x() + across, by.y() + down)

    def bring_into_view(self, box: Box, page: Box) -> None:
        if not self.holds(box):
            self.pan(self._room.center() - self.on_screen(box).center(), page)
