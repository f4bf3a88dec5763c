"""Fits a page into the canvas and paints it. All but the stroke under way is kept as a ready-made picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from gui.widgets.ink_painting import PEN_WIDTH, paint_strokes, rect_of
from gui.widgets.theme import colours, faded, rgb_image, shaded
from network.ink.drawing import Drawing, Stroke
from network.ink.marks import Ink


class PageLayer:
    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self.ink: Ink = Drawing()
        self.is_own = True
        self.view = QTransform()  # from the page to the widget
        self._pixmap = QPixmap()
        self._painted_for: tuple[object, ...] = ()
        self._painted_strokes: tuple[Stroke, ...] = ()

    @property
    def is_picture(self) -> bool:
        return self.ink.is_picture

    @property
    def is_blank(self) -> bool:
        return self.is_own and not self.ink.strokes

    def grown_stroke(self, ink: Ink) -> QRectF | None:
        """Where to repaint, if `ink` differs from the one shown only in that its last stroke is longer."""
        old, new = self.ink.strokes, ink.strokes
        if not old or len(new) != len(old) or old[:-1] != new[:-1] or len(new[-1].points) != len(old[-1].points) + 1:
            return None
        return self.view.mapRect(rect_of(new[-1].box)).adjusted(0, 0, 1, 1)

    def show(self, ink: Ink, is_own: bool, may_refit: bool) -> None:
        """The view holds still under a moving pen."""
        self.ink, self.is_own = ink, is_own
        if may_refit or not is_own:
            self.view = self._fitted()

    def _fitted(self) -> QTransform:
        width, height, box = self._widget.width(), self._widget.height(), self.ink.box
        if self.is_own:  # it stays where it was drawn, unless the canvas has become too small
            scale = min(1, width / max(box.right, 1), height / max(box.bottom, 1))
            return QTransform() if scale == 1 else QTransform.fromScale(0.95 * scale, 0.95 * scale)
        share = 0.7 if self.ink.strokes else 0.98
        scale = share / (max(box.width / width, box.height / height) or 1)
        x, y = (width - scale * (box.left + box.right)) / 2, (height - scale * (box.top + box.bottom)) / 2
        return QTransform(scale, 0, 0, scale, x, y)

    def paint(self, painter: QPainter) -> None:
        widget, settled = self._widget, self.ink.strokes[:-1]
        theme, ratio = colours(widget), widget.devicePixelRatioF()
        conditions = (widget.size(), ratio, theme, self.view, None if self.is_own else self.ink)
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
        self._paint_strokes(painter, self.ink.strokes[-1:])

    def _paint_strokes(self, painter: QPainter, strokes: tuple[Stroke, ...]) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(self.view)
        width = PEN_WIDTH if self.is_own else PEN_WIDTH / self.view.m11()
        paint_strokes(painter, strokes, colours(self._widget).ink, width)
        painter.restore()

    def _paint_pixels(self, painter: QPainter) -> None:
        ink, theme, box = self.ink, colours(self._widget), self.ink.box
        target = self.view.mapRect(rect_of(box))
        if ink.rgb is not None:
            size = (target.size() * self._widget.devicePixelRatioF()).toSize()
            painter.drawImage(target, rgb_image(ink.rgb).scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
            if ink.part:
                outside = QPainterPath()
                outside.addRect(QRectF(self._widget.rect()))
                outside.addRect(self.view.mapRect(rect_of(ink.part)))
                painter.fillPath(outside, faded(theme.paper, 0.65))
        elif marks := ink.ready_marks():
            painter.drawImage(target, shaded(marks[0].frame, theme))
