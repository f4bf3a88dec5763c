"""Fits a page into the canvas and paints it. All but the stroke under way is kept as a ready-made picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from gui.document import Page
from gui.ink_painting import PEN_WIDTH, paint_strokes, rect_of
from gui.theme import colours, faded, rgb_image, shaded
from network.ink.drawing import Drawing, Stroke
from network.ink.marks import SIDE, Box, Ink
from network.ink.picture import Picture


class PageLayer:
    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self.page = Page()
        self.view = QTransform()  # from the page to the widget
        self._pixmap = QPixmap()
        self._painted_for: tuple[object, ...] = ()
        self._painted_strokes: tuple[Stroke, ...] = ()

    @property
    def is_picture(self) -> bool:
        return isinstance(self.page.ink, Picture)

    @property
    def is_blank(self) -> bool:
        return self.page.is_own and not self._strokes

    @property
    def _strokes(self) -> tuple[Stroke, ...]:
        return self.page.ink.strokes if isinstance(self.page.ink, Drawing) else ()

    def grown_stroke(self, page: Page) -> QRectF | None:
        """Where to repaint, if `page` differs from the one shown only in that its last stroke is longer."""
        old, new = self._strokes, page.ink.strokes if isinstance(page.ink, Drawing) else ()
        if not old or len(new) != len(old) or old[:-1] != new[:-1] or len(new[-1].points) != len(old[-1].points) + 1:
            return None
        return self.view.mapRect(rect_of(new[-1].box)).adjusted(0, 0, 1, 1)

    def show(self, page: Page, may_refit: bool) -> None:
        """The view holds still under a moving pen."""
        self.page = page
        if may_refit or not page.is_own:
            self.view = self._fitted()

    def _fitted(self) -> QTransform:
        width, height, box = self._widget.width(), self._widget.height(), _extent(self.page.ink)
        if box is None:
            return QTransform()
        if self.page.is_own:  # it stays where it was drawn, unless the canvas has become too small
            scale = min(1, width / max(box.right, 1), height / max(box.bottom, 1))
            return QTransform() if scale == 1 else QTransform.fromScale(0.95 * scale, 0.95 * scale)
        share = 0.7 if self._strokes else 0.98
        scale = share / (max(box.width / width, box.height / height) or 1)
        x, y = (width - scale * (box.left + box.right)) / 2, (height - scale * (box.top + box.bottom)) / 2
        return QTransform(scale, 0, 0, scale, x, y)

    def paint(self, painter: QPainter) -> None:
        widget, settled = self._widget, self._strokes[:-1]
        theme, ratio = colours(widget), widget.devicePixelRatioF()
        conditions = (widget.size(), ratio, theme, self.view, None if self.page.is_own else self.page.ink)
        if conditions != self._painted_for or settled[: len(self._painted_strokes)] != self._painted_strokes:
            self._pixmap = QPixmap(widget.size() * ratio)
            self._pixmap.setDevicePixelRatio(ratio)
            self._pixmap.fill(theme.paper)
            self._painted_for, self._painted_strokes = conditions, ()
            with QPainter(self._pixmap) as ground:
                self._paint_pixels(ground)
        if added := settled[len(self._painted_strokes) :]:
            with QPainter(self._pixmap) as ground:
                self._paint_strokes(ground, added)
            self._painted_strokes = settled
        painter.drawPixmap(0, 0, self._pixmap)
        self._paint_strokes(painter, self._strokes[-1:])

    def _paint_strokes(self, painter: QPainter, strokes: tuple[Stroke, ...]) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(self.view)
        width = PEN_WIDTH if self.page.is_own else PEN_WIDTH / self.view.m11()
        paint_strokes(painter, strokes, colours(self._widget).ink, width)
        painter.restore()

    def _paint_pixels(self, painter: QPainter) -> None:
        ink, theme, box = self.page.ink, colours(self._widget), _extent(self.page.ink)
        if isinstance(ink, Drawing) or box is None:
            return
        target = self.view.mapRect(rect_of(box))
        if isinstance(ink, Picture):
            size = (target.size() * self._widget.devicePixelRatioF()).toSize()
            painter.drawImage(target, rgb_image(ink.rgb).scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
            if ink.part:
                outside = QPainterPath()
                outside.addRect(QRectF(self._widget.rect()))
                outside.addRect(self.view.mapRect(rect_of(ink.part)))
                painter.fillPath(outside, faded(theme.paper, 0.65))
        elif marks := ink.marks():
            painter.drawImage(target, shaded(marks[0].frame, theme))


def _extent(ink: Ink) -> Box | None:
    if isinstance(ink, Drawing):
        return Box.around(stroke.box for stroke in ink.strokes) if ink.strokes else None
    return ink.box if isinstance(ink, Picture) else Box(0, 0, SIDE, SIDE)
