"""Paints a page on its card. All but the stroke under way is kept as a ready-made picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from gui.widgets.cards import paint_card
from gui.widgets.ink_painting import paint_strokes, rect_of
from gui.widgets.shading import paint_tile, rgb_image, shaded
from gui.widgets.theme import ROUNDING, faded, look, units
from gui.widgets.viewport import Viewport
from network.arrays import Bytes
from network.ink.drawing import Drawing, Stroke
from network.ink.marks import Box, Ink


class PageLayer:
    def __init__(self, widget: QWidget, viewport: Viewport, pen_width: float) -> None:
        self._widget, self._viewport, self.pen_width = widget, viewport, pen_width
        self.ink: Ink = Drawing()
        self._pixmap = QPixmap()
        self._painted_for: tuple[object, ...] = ()
        self._painted_strokes: tuple[Stroke, ...] = ()
        self._photo: Bytes | None = None
        self._halvings: list[QImage] = []

    @property
    def is_pixels(self) -> bool:
        return not self.ink.strokes and not isinstance(self.ink, Drawing)

    def grown_tip(self, ink: Ink) -> QRectF | None:
        """Where to repaint, if `ink` differs from the one shown only in that its last stroke is longer."""
        old, new = self.ink.strokes, ink.strokes
        if not old or len(new) != len(old) or old[:-1] != new[:-1] or len(new[-1].points) != len(old[-1].points) + 1:
            return None
        tip, room = new[-1].points[-4:], self.pen_width
        box = Box(*tip.min(axis=0).tolist(), *tip.max(axis=0).tolist())
        return self._viewport.on_screen(box).adjusted(-room, -room, room, room)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        widget, settled, ratio = self._widget, self.ink.strokes[:-1], self._widget.devicePixelRatioF()
        view, pixels = QTransform(self._viewport.view), self.ink if self.is_pixels else None
        conditions = (widget.size(), ratio, look.colours, look.zoom, view, pixels)
        if conditions != self._painted_for or settled[: len(self._painted_strokes)] != self._painted_strokes:
            self._pixmap = QPixmap(widget.size() * ratio)
            self._pixmap.setDevicePixelRatio(ratio)
            is_opaque = widget.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
            self._pixmap.fill(look.colours.ground if is_opaque else Qt.GlobalColor.transparent)
            self._painted_for, self._painted_strokes = conditions, ()
            with QPainter(self._pixmap) as ground:
                ground.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_card(ground, QRectF(widget.rect()), QRectF(widget.rect()))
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
        painter.setTransform(self._viewport.view, combine=True)
        paint_strokes(painter, strokes, look.colours.ink, self.pen_width / self._viewport.scale)
        painter.restore()

    def _paint_pixels(self, painter: QPainter) -> None:
        ink = self.ink
        if ink.rgb is not None:
            inside = QPainterPath()
            inside.addRoundedRect(QRectF(self._widget.rect()).adjusted(1, 1, -1, -1), units(ROUNDING), units(ROUNDING))
            painter.setClipPath(inside)
            painter.setTransform(self._viewport.view)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(rect_of(ink.box), self._photo_for(ink.rgb, ink.box.width * self._viewport.scale))
            if ink.part:
                outside = QPainterPath()
                outside.addRect(rect_of(ink.box))
                outside.addRect(rect_of(ink.part))
                painter.fillPath(outside, faded(look.colours.paper, 0.65))
        elif self.is_pixels:
            paint_tile(painter, self._viewport.on_screen(ink.box), shaded(ink.frame))

    def _photo_for(self, rgb: Bytes, width: float) -> QImage:
        """Halved until it is near the size wanted, since a painter shrinks fine lines to speckle."""
        if rgb is not self._photo:
            self._photo, self._halvings = rgb, [rgb_image(rgb).convertToFormat(QImage.Format.Format_RGB32)]
        width *= self._widget.devicePixelRatioF()
        while (last := self._halvings[-1]).width() > max(2 * width, 2):
            self._halvings.append(last.scaledToWidth(last.width() // 2, Qt.TransformationMode.SmoothTransformation))
        return next(each for each in self._halvings if each.width() <= max(2 * width, 2))
