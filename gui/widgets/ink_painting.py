"""Paints strokes, for the canvas and for a saved picture alike."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from network.ink.drawing import Stroke
from network.ink.marks import Box

# A path goes when its stroke goes, since each move of the pen or the eraser makes a new stroke.
_PATHS: WeakKeyDictionary[Stroke, QPainterPath] = WeakKeyDictionary()


def rect_of(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


def _path(stroke: Stroke) -> QPainterPath:
    """A curve through the middles of the stroke's segments, which hides the pointer's small jumps."""
    points = stroke.points.tolist()
    path = QPainterPath(QPointF(*points[0]))
    for (x, y), (next_x, next_y) in pairwise(points):
        path.quadTo(x, y, (x + next_x) / 2, (y + next_y) / 2)
    path.lineTo(*points[-1])
    return path


def paint_strokes(painter: QPainter, strokes: Iterable[Stroke], colour: QColor, width: float) -> None:
    painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for stroke in strokes:
        if stroke.box.size:
            if stroke not in _PATHS:
                _PATHS[stroke] = _path(stroke)
            painter.drawPath(_PATHS[stroke])
        else:
            painter.drawPoint(QPointF(stroke.box.left, stroke.box.top))


def picture_of_strokes(strokes: Sequence[Stroke]) -> QImage:
    """Black on white whatever the theme, with a pen in proportion to the writing so that loops stay open."""
    box = Box.around(stroke.box for stroke in strokes)
    tallest = max(max(stroke.box.height for stroke in strokes), box.size / 12, 1)
    scale, margin = min(200 / tallest, 1200 / (box.size or 1)), 50
    image = QImage(
        round(box.width * scale) + 2 * margin, round(box.height * scale) + 2 * margin, QImage.Format.Format_RGB32
    )
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(margin - box.left * scale, margin - box.top * scale)
        painter.scale(scale, scale)
        paint_strokes(painter, strokes, QColor("black"), tallest / 50)
    return image
